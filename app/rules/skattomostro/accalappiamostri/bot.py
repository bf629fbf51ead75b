"""AccalappiaMostri: try every order of the hand, and keep action cards for a run that pays."""

from collections.abc import Iterator
from math import inf
from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.accalappiamostri.position import (
    LOCKS,
    PREY,
    SIXES_TO_WIN,
    STEALS,
    TAKES,
    AccalappiaMostriPosition,
    bonus_of,
    can_be_top,
    colour_changes,
    playable,
)
from app.rules.skattomostro.deck import CATTURAMOSTRI, MONSTER, MOSTRODISPETTO, PRENDITEMPO

COST = 2.4

#: What each part of a run's worth is for.
REASONS = (
    "hint_wins", "hint_catches", "hint_steals", "hint_takes_six", "hint_locks", "hint_takes_card",
    "hint_fresh_cards",
)  # fmt: skip


def choose(turn: Turn[AccalappiaMostriPosition]) -> Any:
    game, seat = turn.game, turn.seat
    hand, caught = game.hands[seat], game.caught
    if turn.prompt == "choose_hand":
        return turn.because(turn.best(lambda rival: len(caught[rival])), "hint_leader")
    if turn.prompt.startswith("choose_"):
        return _choose_six(turn)

    wanted = {card.face.family for card in hand if card.face.value == PREY}
    to_steal = len(game.unlocked(game.others(seat)))
    to_lock = len(game.unlocked([seat]))
    planned_from = len(game.state.run)

    def parting_with(face: Face) -> float:
        """Fresh cards may be 6s, so an idle Monster is better gone."""
        if face.kind == MONSTER:
            return -0.5 if face.family in wanted else 0.4
        return 0.3 if face is PRENDITEMPO else -0.6

    def gains(run: list[Face]) -> tuple[float, ...]:
        """What stopping after this run is worth, in the order of `REASONS`."""
        bonus = bonus_of(run)
        sixes = sum(face.value == PREY for face in run[planned_from:])
        steal = bonus == STEALS and to_steal > 0
        return (
            100 * (len(caught[seat]) + sixes + steal >= SIXES_TO_WIN),
            10 * sixes,
            14 * steal,
            7 * min(run.count(CATTURAMOSTRI), to_steal - steal),
            5 * (bonus == LOCKS and to_lock + sixes > 0 and not game.forfeits_lock(seat, run)),
            0.5 * (bonus == TAKES),
            sum(map(parting_with, run)),
        )

    def best_gains(answer: Card | tuple[Card, ...] | None) -> tuple[float, ...]:
        if answer is None:
            return gains(game.state.run)
        if isinstance(answer, Card):
            ways = runs(answer, hand, game.matched.top.face, game.state.run)
            return max(map(gains, ways), key=sum)
        return (0,) * (len(REASONS) - 1) + (sum(parting_with(card.face) for card in answer),)

    answer = turn.best(lambda each: sum(best_gains(each)))
    if turn.explaining:
        why = turn.deciding(answer, lambda each: dict(zip(REASONS, best_gains(each), strict=True)))
        keeps = answer is None and why == "hint_fresh_cards"
        turn.because(answer, "hint_keep_cards" if keeps else why)
    return answer


def runs(card: Card, held: list[Card], top: Face, run: list[Face]) -> Iterator[list[Face]]:
    """Every run that can come of playing this card next."""
    face = card.face
    held, run = [other for other in held if other is not card], [*run, face]
    top = face if can_be_top(face) else top
    forced = colour_changes(held, top) if face is MOSTRODISPETTO else []
    if not forced:
        yield run
    for following in forced or playable(held, top):
        yield from runs(following, held, top, run)


def _choose_six(turn: Turn[AccalappiaMostriPosition]) -> Card:
    colours = {card.face.family for card in turn.game.hands[turn.seat]}
    six: Card = turn.best(lambda six: (len(six.zone), six.face.family in colours))
    if any(len(other.zone) < len(six.zone) for other in turn.answers):
        return turn.because(six, "hint_leader")
    matters = turn.prompt == "choose_six_for_hand" and six.face.family in colours
    return turn.because(six, "hint_can_catch" if matters else "hint_equal")


def least_budget(game: AccalappiaMostriPosition) -> float:
    """Among more than two, playouts are so long and options so many that no budget is enough."""
    return inf if game.players > 2 else 0
