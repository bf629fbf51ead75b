"""Spaccafamiglie: move the best three cards into the bank, rob when allowed, and bet on a three."""

from functools import lru_cache
from itertools import combinations
from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import BASE
from app.rules.skattomostro.spaccafamiglie.combinations import (
    HEAD_RUN_OF_TWO,
    THREE,
    Combination,
    best_combination,
)
from app.rules.skattomostro.spaccafamiglie.rules import HIGHEST_BET, WITHDRAW, Spaccafamiglie

#: The least combination with which to accept each bet. A bet of 1 comes back as the consolation.
WORTH_ACCEPTING = {1: 0, 2: HEAD_RUN_OF_TWO, 3: THREE}

#: By the turns that a seat has had: its bank is about as good as the best of so many cards.
CHOSEN_FROM = (3, 5, 6, 7, 7, 7, 8)

COST = 2


def choose(turn: Turn[Spaccafamiglie]) -> Any:
    game, seat = turn.game, turn.seat
    match turn.prompt:
        case "answer_bet":
            return answer_bet(turn)
        case "choose_bet":
            if game.combination(seat).rung >= THREE:
                return turn.because(max(turn.answers), "hint_bet_high")
            return turn.because(min(turn.answers), "hint_bet_low")
        case "fill_gap":
            head, kept = game.head.top.face.family, game.banks[seat].faces
            card = turn.best(lambda it: best_combination([*kept, it.face], head, game.any_order))
            return turn.because(card, "hint_best_refill")
        case "discard" | "discard_or_close" | "discard_from_hand":
            return discard(turn)
    return get_card(turn)


def answer_bet(turn: Turn[Spaccafamiglie]) -> Any:
    bet = turn.text["n"]
    if turn.game.combination(turn.seat).rung < WORTH_ACCEPTING[bet]:
        return turn.because(WITHDRAW, "hint_too_weak", n=bet)
    return turn.because(True, "hint_free_bet" if bet == 1 else "hint_strong_enough")


def get_card(turn: Turn[Spaccafamiglie]) -> Any:
    game = turn.game
    if game.discards and (prices := [answer for answer in turn.answers if type(answer) is tuple]):
        wanted = game.discards.top
        worth, cards = best_three(turn, wanted)
        prices = [price for price in prices if price[0] in cards]
        if worth.rung >= THREE and wanted in cards and prices:
            name = game.rung_names[worth.rung]
            return turn.because(prices[0], "hint_completes", card=wanted, combination=name)
    if loot := [answer for answer in turn.answers if isinstance(answer, Card)]:
        card = turn.best(lambda card: card.face_up, loot)
        return turn.because(card, "hint_steal_turned" if card.face_up else "hint_steal")
    return turn.because(game.deck, "hint_draw")


def discard(turn: Turn[Spaccafamiglie]) -> Any:
    game, seat = turn.game, turn.seat
    now = game.combination(seat)
    bets = [answer for answer in turn.answers if isinstance(answer, int)]
    if bets and now.rung >= THREE:
        return turn.because(max(bets), "hint_close")
    worth, wanted = best_three(turn)
    head = game.head.top.face.family
    mine = [card.face for card in (*game.banks[seat], *game.monsters_held(seat))]

    def terms(answer: Card | tuple[Card, Card]) -> dict[str, float]:
        old, new = answer if isinstance(answer, tuple) else (answer, None)
        return {
            "hint_improves_bank": 10 * (worth > now and new in wanted),
            "hint_not_needed": -20 * (old in wanted),
            "hint_fits_least": -sum(linked(old.face, other, game.any_order) for other in mine),
            "hint_lets_you_steal": (old.face.family == head) / 2,
        }

    return turn.weigh(terms, [answer for answer in turn.answers if not isinstance(answer, int)])


def best_three(turn: Turn[Spaccafamiglie], *extra: Card) -> tuple[Combination, tuple[Card, ...]]:
    """The best bank that the seat could build. Among equals, the one that it has comes first."""
    game, seat = turn.game, turn.seat
    head = game.head.top.face.family
    fixed = [card for card in game.banks[seat] if card.face_up]
    loose = [*game.face_down(seat), *game.monsters_held(seat), *extra]
    banks = [(*fixed, *cards) for cards in combinations(loose, 3 - len(fixed))]
    worths = [
        worth_of(frozenset([a.face, b.face, c.face]), head, game.any_order) for a, b, c in banks
    ]
    return max(worths), banks[worths.index(max(worths))]


@lru_cache(20_000)
def worth_of(bank: frozenset[Face], head: str, any_order: bool = False) -> Combination:
    return best_combination([*bank], head, any_order)


def linked(one: Face, other: Face, any_order: bool = False) -> bool:
    gap = abs(one.value - other.value)
    return (any_order or gap <= 2) if one.family == other.family else gap == 0


def suspect(turn: Turn[Spaccafamiglie]) -> None:
    """A rival banks the best of the cards that came by, and bets high only on a three."""
    game, state = turn.game, turn.game.state
    head, any_order = game.head.top.face.family, game.any_order
    for rival in game.others(turn.seat):
        bank = game.banks[rival]
        unseen = [card for card in bank if not turn.knows(card)]
        seen = [card.face for card in bank if turn.knows(card)]
        pool = [*unseen, *game.hands[rival], *game.deck]
        pool = [card for card in pool if not turn.knows(card) and card.face is not BASE]
        drawn = len(game.discards) // game.players
        if not unseen or not drawn:
            continue
        is_sure = state.stakes.get(rival) == HIGHEST_BET
        faces = [card.face for card in pool]
        for size in range(CHOSEN_FROM[min(drawn, len(CHOSEN_FROM) - 1)], 16):
            best = max(
                combinations(faces[:size], len(unseen)),
                key=lambda chosen: worth_of(frozenset([*seen, *chosen]), head, any_order),
            )
            if not is_sure or worth_of(frozenset([*seen, *best]), head, any_order).rung >= THREE:
                break
        for card, face in zip(pool, [*best, *(f for f in faces if f not in best)], strict=True):
            card.face = face


def round_of(game: Spaccafamiglie) -> int:
    return game.state.deal


def evaluate(game: Spaccafamiglie) -> list[int]:
    return game.state.tokens
