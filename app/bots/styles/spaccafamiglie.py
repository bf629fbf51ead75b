"""Spaccafamiglie: move the best three cards into the bank, rob when allowed, and bet on a three."""

from itertools import combinations
from typing import Any

from app.bots.turn import Turn
from app.rules.engine import Card, Face
from app.rules.skattomostro.spaccafamiglie.combinations import (
    HEAD_RUN_OF_TWO,
    THREE,
    Combination,
    best_combination,
)
from app.rules.skattomostro.spaccafamiglie.rules import WITHDRAW, Spaccafamiglie

#: The least combination with which to accept each bet. A bet of 1 comes back as the consolation.
WORTH_ACCEPTING = {1: 0, 2: HEAD_RUN_OF_TWO, 3: THREE}

HORIZON = 24
COST = 2.5


def choose(turn: Turn[Spaccafamiglie]) -> Any:
    game, seat = turn.game, turn.seat
    head, bank = game.head.top.face.family, game.banks[seat]
    match turn.prompt:
        case "answer_bet":
            return game.combination(seat).rung >= WORTH_ACCEPTING[turn.text["n"]] or WITHDRAW
        case "choose_bet":
            return (max if game.combination(seat).rung >= THREE else min)(turn.answers)
        case "fill_gap":
            return turn.best(lambda card: best_combination([*bank.faces, card.face], head))
        case "discard":
            return discard(turn)
    if game.discards and (prices := [answer for answer in turn.answers if type(answer) is tuple]):
        wanted = game.discards.top
        worth, cards = best_three(turn, wanted)
        prices = [price for price in prices if price[0] in cards]
        if worth.rung >= THREE and wanted in cards and prices:
            return prices[0]
    loot = [answer for answer in turn.answers if isinstance(answer, Card)]
    return turn.best(lambda card: card.face_up, loot) if loot else game.deck


def discard(turn: Turn[Spaccafamiglie]) -> Any:
    game, seat = turn.game, turn.seat
    now = game.combination(seat)
    bets = [answer for answer in turn.answers if isinstance(answer, int)]
    if bets and now.rung >= THREE:
        return max(bets)
    worth, wanted = best_three(turn)
    head = game.head.top.face.family
    mine = [card.face for card in (*game.banks[seat], *game.monsters_held(seat))]

    def merit(answer: int | Card | tuple[Card, Card]) -> float:
        if isinstance(answer, int):
            return -99
        old, new = answer if isinstance(answer, tuple) else (answer, None)
        improves = worth > now and new in wanted
        links = sum(linked(old.face, other) for other in mine)
        return 10 * improves - 20 * (old in wanted) - links + (old.face.family == head) / 2

    return turn.best(merit)


def best_three(turn: Turn[Spaccafamiglie], *extra: Card) -> tuple[Combination, tuple[Card, ...]]:
    """The best bank that the seat could build. Among equals, the one that it has comes first."""
    game, seat = turn.game, turn.seat
    head = game.head.top.face.family
    fixed = [card for card in game.banks[seat] if card.face_up]
    loose = [*game.face_down(seat), *game.monsters_held(seat), *extra]
    banks = [(*fixed, *cards) for cards in combinations(loose, 3 - len(fixed))]
    worths = [best_combination([card.face for card in cards], head) for cards in banks]
    return max(worths), banks[worths.index(max(worths))]


def linked(one: Face, other: Face) -> bool:
    gap = abs(one.value - other.value)
    return gap <= 2 if one.family == other.family else gap == 0


def evaluate(game: Spaccafamiglie) -> list[int]:
    return game.state.tokens
