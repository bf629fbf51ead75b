"""AccalappiaMostri: try every order of the hand, and keep action cards for a run that pays."""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.accalappiamostri.rules import (
    LOCKS,
    PREY,
    SIXES_TO_WIN,
    STEALS,
    TAKES,
    AccalappiaMostri,
    bonus_of,
    can_be_top,
    colour_changes,
    playable,
)
from app.rules.skattomostro.deck import CATTURAMOSTRI, MONSTER, MOSTRODISPETTO, PRENDITEMPO

COST = 1.3


def choose(turn: Turn[AccalappiaMostri]) -> Any:
    game, seat = turn.game, turn.seat
    hand, caught = game.hands[seat], game.caught
    if turn.prompt == "choose_hand":
        return turn.best(lambda rival: len(caught[rival]))
    if turn.prompt.startswith("choose_"):
        colours = {card.face.family for card in hand}
        return turn.best(lambda six: (len(six.zone), six.face.family in colours))

    wanted = {card.face.family for card in hand if card.face.value == PREY}
    to_steal = len(game.unlocked(game.others(seat)))
    to_lock = len(game.unlocked([seat]))
    planned_from = len(game.state.run)

    def parting_with(face: Face) -> float:
        """Fresh cards may be 6s, so an idle Monster is better gone."""
        if face.kind == MONSTER:
            return -0.5 if face.family in wanted else 0.4
        return 0.3 if face is PRENDITEMPO else -0.6

    def stopping(run: list[Face]) -> float:
        bonus = bonus_of(run)
        sixes = sum(face.value == PREY for face in run[planned_from:])
        steal = bonus == STEALS and to_steal > 0
        return (
            100 * (len(caught[seat]) + sixes + steal >= SIXES_TO_WIN)
            + 10 * sixes
            + 14 * steal
            + 7 * min(run.count(CATTURAMOSTRI), to_steal - steal)
            + 5 * (bonus == LOCKS and to_lock + sixes > 0)
            + 0.5 * (bonus == TAKES)
            + sum(map(parting_with, run))
        )

    def playing(card: Card, held: list[Card], top: Face, run: list[Face]) -> float:
        """The best that can come of playing this card next."""
        face = card.face
        held, run = [other for other in held if other is not card], [*run, face]
        top = face if can_be_top(face) else top
        if face is MOSTRODISPETTO and (changes := colour_changes(held, top)):
            return max(playing(each, held, top, run) for each in changes)
        return max([stopping(run), *(playing(c, held, top, run) for c in playable(held, top))])

    def worth(answer: Card | tuple[Card, ...] | None) -> float:
        if answer is None:
            return stopping(game.state.run)
        if isinstance(answer, Card):
            return playing(answer, hand, game.matched.top.face, game.state.run)
        return sum(parting_with(card.face) for card in answer)

    return turn.best(worth)
