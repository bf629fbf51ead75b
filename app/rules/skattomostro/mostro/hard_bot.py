"""Mostro!, played well: leave a Monster that few can follow, and save attacks for a last card.

The weights were fitted to matches against the normal bot, at tables of two, three and five.
"""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import (
    BASE,
    DOPPIO,
    FLASH,
    LADRODIRULLINI,
    MONSTER,
    MOSTRODISPETTO,
    SELFIE,
    ZOOM,
    alike,
)
from app.rules.skattomostro.mostro import bot
from app.rules.skattomostro.mostro.rules import CALL, Mostro

#: For drawing a penalty that could be cancelled, or keeping a card that could be played.
PASS = -5
#: For a Monster: each unseen one that could follow it, and each action card if it is one of two.
FOLLOWER, LAST_BUT_ONE = -0.2, 1.5
#: For our last Monster while other cards remain, and for each Ladro that could then swap them.
LAST_MONSTER, WITH_LADRO = -8, 5
#: For the Ladro: playing it, each card that it saves, and taking a hand of one card.
SWAP, SAVED, LAST_CARD_TAKEN = -5, 2.3, 6
#: For another action card: each Monster in hand, and hitting a rival who is about to go out.
HELD, STOPS = -1, 6.5
#: For a Flash, and for a Selfie between two and among more.
LOCK, SELFIE_OF_TWO, SELFIE_OF_MANY = -4.5, -2.4, 1.6
#: For what a Flash allows: a Monster of ours, each unseen one, and a number rather than a colour.
ALLOWS_OURS, ALLOWS_UNSEEN, NUMBER = 7, -0.8, 5


def choose(turn: Turn[Mostro]) -> Any:
    if CALL in turn.answers or turn.prompt in ("choose_to_draw", "choose_to_swap"):
        return bot.choose(turn)
    shedding = Shedding(turn.game, turn.seat)
    return turn.best(shedding.locking if turn.prompt == "choose_lock" else shedding.playing)


class Shedding:
    """One seat's hand, and the Monsters that are still to come."""

    def __init__(self, game: Mostro, seat: int) -> None:
        self.players, self.hand = game.players, game.hands[seat].faces
        self.monsters = [face for face in self.hand if face.kind == MONSTER]
        rivals = [game.hands[rival] for rival in game.others(seat, game.state.direction)]
        self.next_holds, self.fewest = len(rivals[0]), min(map(len, rivals))
        # It knows which cards these are between them, though not where each one is.
        unseen = (card.face for zone in (game.deck, *rivals) for card in zone)
        self.unseen = [face for face in unseen if face.kind == MONSTER]

    def playing(self, answer: object) -> float:
        if not isinstance(answer, Card):
            return PASS
        if answer.face.kind == MONSTER:
            return self.monster(answer.face)
        if answer.face is LADRODIRULLINI:
            saved = max(-3, min(3, len(self.hand) - 1 - self.fewest))
            return SWAP + SAVED * saved + LAST_CARD_TAKEN * (self.fewest == 1)
        return HELD * min(5, len(self.monsters)) + self.action(answer.face)

    def monster(self, face: Face) -> float:
        worth = FOLLOWER * sum(alike(face, other) for other in self.unseen)
        actions = len(self.hand) - len(self.monsters)
        if len(self.monsters) == 1 and actions:
            return worth + LAST_MONSTER + WITH_LADRO * self.hand.count(LADRODIRULLINI)
        return worth + LAST_BUT_ONE * actions * (len(self.monsters) == 2)

    def action(self, face: Face) -> float:
        if face is SELFIE:
            return SELFIE_OF_TWO if self.players == 2 else SELFIE_OF_MANY
        if face in (ZOOM, MOSTRODISPETTO):
            return STOPS * (self.fewest == 1)
        stops = face in (BASE, DOPPIO, FLASH) and self.next_holds == 1
        return STOPS * stops + LOCK * (face is FLASH)

    def locking(self, on: str | int) -> float:
        def allowed(faces: list[Face]) -> int:
            return sum(on in (face.family, face.value) for face in faces)

        worth = ALLOWS_OURS * bool(allowed(self.monsters)) + ALLOWS_UNSEEN * allowed(self.unseen)
        return worth + NUMBER * isinstance(on, int)
