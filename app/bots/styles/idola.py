"""Idola: conquer, steal what can conquer, and leave on top only the numbers that suit us."""

from collections.abc import Iterable
from typing import Any

from app.bots.turn import Turn
from app.rules.engine import Card, Face
from app.rules.skattomostro.idola import COLOURS, Idola

CONQUEST = 10

HORIZON = 14
COST = 1.5


def choose(turn: Turn[Idola]) -> Any:
    game, seat = turn.game, turn.seat
    tops = game.open_positions()

    def ready(card: Card, faces: Iterable[Face | None]) -> bool:
        return any(face and face.value == card.face.value for face in faces)

    def outlook(faces: list[Face | None]) -> float:
        """Who could conquer on these top cards. Every rival moves before we do."""
        return sum(
            1 if player == seat else -4
            for player, cards in enumerate(game.rows)
            for card in cards
            if card.face.family == COLOURS[player] and ready(card, faces)
        )

    def loot(card: Card) -> float:
        owner = game.owners.get(card.face.family)
        if owner == seat:
            return 3 + ready(card, tops.values())
        return 2 + 3 * ready(card, tops.values()) if owner == card.zone.owner else -1

    def worth(answer: Any) -> float:
        if not isinstance(answer, tuple):
            return outlook([*tops.values()]) + 0.5
        card, position = answer
        rest = [top for at, top in tops.items() if at != position]
        owner = game.owners.get(card.face.family)
        if owner is not None:
            return outlook(rest) + (CONQUEST if owner == seat else -CONQUEST)
        below = tops[position]
        steals = below and below.family == card.face.family and not game.state.drawn and game.deck
        spoils = [loot(each) for rival in game.others(seat) for each in game.rows[rival] if steals]
        return outlook([*rest, card.face]) + max([0, *spoils])

    if turn.prompt == "steal_or_draw":
        return turn.best(lambda answer: loot(answer) if isinstance(answer, Card) else 0)
    return turn.best(worth)


def evaluate(game: Idola) -> list[float]:
    """The challenges won, and the share of this one that the positions held come to."""
    state, scores = game.state, game.scores()
    at_stake = sum(game.values[len(state.winners) :][:1])
    return [
        score + at_stake * held / game.target
        for score, held in zip(scores, game.held(), strict=True)
    ]
