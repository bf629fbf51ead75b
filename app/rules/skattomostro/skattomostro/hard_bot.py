"""sKattoMostro!, played well: save the Ladro for a rival's last photo, and make Flashes count.

The numbers were fitted to matches against the normal bot, at tables of two and of five.
"""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    BASE,
    CATTURAMOSTRI,
    COPIES,
    DOPPIO,
    FLASH,
    LADRODIRULLINI,
    MONSTER,
    MOSTRODISPETTO,
    SCATTOMOSSO,
    SELFIE,
    SKATTO,
    ZOOM,
)
from app.rules.skattomostro.skattomostro import bot
from app.rules.skattomostro.skattomostro.rules import Skattomostro

#: What each sKatto! adds to the worth of a photo, and what it is worth to waste it.
PHOTO = {BASE: 0, DOPPIO: 6, FLASH: -2, SELFIE: 2}
WASTED = {BASE: -7, DOPPIO: -6, FLASH: -9.5, SELFIE: -6, ZOOM: 2.5}
#: What taking the shortest film is worth, by its length, besides the photos that it saves.
STOLEN_FILM = {1: 15, 2: 3.5, 3: -3.5}


def choose(turn: Turn[Skattomostro]) -> Any:
    match turn.prompt:
        case "play_card" | "snap_or_play" | "pair_or_play":
            return turn.best(Outlook(turn.game, turn.seat).worth)
        case "choose_flash":
            return Outlook(turn.game, turn.seat).photo() > 5.8
        case "claim_flash" if Outlook(turn.game, turn.seat).photo() < -2.4:
            return turn.answers[-1]
        case "echo_film" if Outlook(turn.game, turn.seat).photo() < -0.5:
            return turn.answers[-1]
    return bot.choose(turn)


class Outlook:
    """How the race stands for one seat."""

    def __init__(self, game: Skattomostro, seat: int) -> None:
        self.game, self.seat = game, seat
        self.hand = game.hands[seat].faces
        self.families = [face.family for face in self.hand]
        self.family = max(game.free_families(), key=self.families.count)
        self.film = len(game.films[seat])
        films = [len(game.films[rival]) for rival in game.others(seat)]
        self.shortest, self.longest = min(films), max(films)

    def worth(self, play: Card | list[tuple[Card, Card]]) -> float:
        if not isinstance(play, Card):
            return 5.5 - 4 * (LADRODIRULLINI in self.hand)
        face = play.face
        if face.kind == MONSTER:
            return self.monster(face)
        if face.kind != SKATTO:
            return self.special(face)
        if not self.game.monster_on_top():
            return WASTED[face]
        return -5.5 if face is ZOOM else self.photo() + PHOTO[face]

    def photo(self) -> float:
        """A film that is far the shortest only tempts a Ladro, and a weak family cannot win."""
        weak = self.families.count(self.family) < 2
        if self.film == 1:
            return 15 - weak
        seen = [*self.hand, *self.game.discards.faces].count(LADRODIRULLINI)
        tempting = (self.shortest - self.film >= 2) * (COPIES[LADRODIRULLINI] - seen)
        return 6 + 5.4 * (self.film == 2) - 3 * weak - 1.1 * tempting

    def monster(self, face: Face) -> float:
        """It lets the next player take a photo, unless our own Flash gets there first."""
        game = self.game
        after = game.after(self.seat, game.state.direction)
        return (
            1.5
            + 6 * (FLASH in self.hand)
            - 10 * (len(game.films[after]) == 1)
            - 0.5 * (len(game.hands[after]) - 4)
            - 3.5 * (self.families.count(face.family) > 1)
            - (3 - self.film / 3) * (face.family == self.family)
            - 0.3 * face.value
        )

    def special(self, face: Face) -> float:
        if face is LADRODIRULLINI:
            gain = self.film - self.shortest
            return -7 + 1.6 * gain + (gain > 0) * STOLEN_FILM.get(self.shortest, 0)
        if face is MOSTRODISPETTO:
            return 3.3 + 2.6 * (self.shortest <= 2)
        if face is SCATTOMOSSO:
            return -1.4 + 0.6 * self.longest - 10 * (self.longest == 1)
        if face is ALBUMDEIRICORDI:
            found = any(card.face.family == self.family for card in self.game.discards)
            return 1.5 + 4.2 * found - 0.3 * self.film
        return 2.3 if face is CATTURAMOSTRI else 3.2
