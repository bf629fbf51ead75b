"""Leader: win the tricks that hold points, cheaply, and give nothing away in the others."""

from collections import defaultdict
from itertools import accumulate
from math import prod
from operator import mul

from app.rules.engine import Card, Turn
from app.rules.skattomostro.deck import FAMILIES, MONSTERS, monsters
from app.rules.skattomostro.leader.position import winning_card
from app.rules.skattomostro.leader.rules import WHOLE_FAMILY_POINTS, Leader

ROUNDS = 3
COST = 2
#: With so few cards in the deck, a playout goes on to the end of the deal.
ENDGAME = 5
#: Between two, while the deck has more cards than this, a smaller search does more harm than good.
MIDGAME, MIDGAME_BUDGET = 7, 5_000
FAMILY = {family: monsters([family]) for family in FAMILIES}
#: What a card's worth is made of: the cards played so far, itself, and what it could win later.
ON_TABLE, OWN_CARD, KEPT = "on_table", "own_card", "kept"


def choose(turn: Turn[Leader]) -> Card:
    game, trick = turn.game, turn.game.trick
    trumps = game.state.trumps
    partners = game.side_of(turn.seat)
    takers: dict[str, set[int]] = {}
    for seat, won in enumerate(game.won):
        for card in filter(turn.knows, won):
            takers.setdefault(card.face.family, set()).add(seat)

    def points(card: Card) -> float:
        """What it is worth to whoever takes it."""
        face = card.face
        run = max(0, 4 - face.value) * 0.6 if face.family == trumps else 0
        family_intact = len(takers.get(face.family, ())) < 2
        return 0.1 + (face.value == 1) + run + 0.2 * (face.value == 6) + 0.7 * family_intact

    def strength(card: Card) -> float:
        """What it could still win, if it is kept."""
        return 0.06 * card.face.value + (card.face.family == trumps)

    def odds(card: Card) -> float:
        """From 1, if the trick is sure to be ours with this card, to -1 if it is lost."""
        winner = winning_card([*trick, card], trumps)
        if winner is not card and winner.at not in partners:
            return -1
        if len(trick) + 1 == game.players:
            return 1
        return 0.08 * winner.face.value + 0.5 * (winner.face.family == trumps)

    def terms(card: Card) -> dict[str, float]:
        return {
            ON_TABLE: odds(card) * on_table,
            OWN_CARD: odds(card) * points(card),
            KEPT: -strength(card),
        }

    on_table = sum(map(points, trick))
    cards = leaving_partner_the_trick(turn) or turn.answers
    best: Card = turn.best(
        lambda card: odds(card) * (on_table + points(card)) - strength(card), cards
    )
    if not turn.explaining:
        return best
    if len(cards) == 1:
        return turn.because(best, "hint_partner_has_it")
    return turn.because(best, reason_for(turn, best, turn.deciding(best, terms, cards)))


def leaving_partner_the_trick(turn: Turn[Leader]) -> list[Card]:
    """If a partner is sure of the trick: the cards that leave it so, or score by taking it."""
    game, trick, trumps = turn.game, turn.game.trick, turn.game.state.trumps
    if not game.teams or len(trick) + 1 < game.players:
        return []
    if winning_card(trick, trumps).at not in game.side_of(turn.seat):
        return []
    next_in_run = (trumps, game.leader_run(game.won[turn.seat].faces) + 1)
    return [
        card
        for card in turn.answers
        if winning_card([*trick, card], trumps) is not card
        or card.face.value == 1
        or (card.face.family, card.face.value) == next_in_run
    ]


def reason_for(turn: Turn[Leader], card: Card, term: str) -> str:
    """The term that decided, put into words for the way that this trick is going."""
    game, trick, trumps = turn.game, turn.game.trick, turn.game.state.trumps
    is_trump, is_one = card.face.family == trumps, card.face.value == 1
    if term not in (ON_TABLE, OWN_CARD, KEPT):
        return term
    if not trick:
        return "hint_lead_spare" if term == KEPT else "hint_lead_likely"
    winner = winning_card([*trick, card], trumps)
    if winner is card:
        if term == KEPT:
            return "hint_wins_cheaply"
        if term == ON_TABLE:
            has_one = any(face.value == 1 for face in trick.faces)
            return "hint_takes_one" if has_one else "hint_trumps" if is_trump else "hint_beats"
        if is_one:
            return "hint_banks_one"
        return "hint_banks_trump" if is_trump and card.face.value < 4 else "hint_banks_card"
    if winner.at in game.side_of(turn.seat):
        if term == OWN_CARD:
            return "hint_one_to_partner" if is_one else "hint_card_to_partner"
        return "hint_partner_has_it"
    if any(winning_card([*trick, other], trumps) is other for other in turn.answers):
        return "hint_not_worth_it"
    return "hint_cannot_win_keep" if term == KEPT else "hint_cannot_win"


def round_of(game: Leader) -> int:
    """It changes with every trick but the last few, so that those are played to the end."""
    return max(len(game.deck), ENDGAME)


def least_budget(game: Leader) -> float:
    return MIDGAME_BUDGET if game.players == 2 and len(game.deck) > MIDGAME else 0


def evaluate(game: Leader) -> list[float]:
    """The points that each side can expect, from the chance that each card ends in each pile."""
    trumps, fair = game.state.trumps, 1 / game.players
    worths = []
    for seat in game.seats:
        chances: defaultdict[str, list[float]] = defaultdict(lambda: [fair] * 6)
        for owner in game.seats:
            for card in game.won[owner]:
                chances[card.face.family][card.face.value - 1] = owner == seat
            plain = 0.5 if owner == game.state.to_lead else 0.2
            for card in game.hands[owner]:
                face = card.face
                keeps = 0.75 + face.value / 24 if face.family == trumps else plain + face.value / 20
                chances[face.family][face.value - 1] = (
                    keeps if owner == seat else (1 - keeps) / (game.players - 1)
                )
        worth = sum(accumulate(chances[trumps], mul))
        for name in FAMILIES:
            family = chances[name]
            # Whoever has begun a family goes after the rest, so it is likelier than by chance.
            whole = 0.4 * prod(family) if name == trumps else prod(family) ** (1 - fair)
            worth += 1.1 * family[0] + 0.3 * family[5] + WHOLE_FAMILY_POINTS * whole
        worths.append(worth + 2 * fair * prospects(game, seat))
    return [
        game.state.totals[seat] + sum(worths[each] for each in game.side_of(seat))
        for seat in game.seats
    ]


def prospects(game: Leader, seat: int) -> float:
    """Whoever leads takes most tricks, and a trump takes the lead. Fitted to matches of two."""
    hand, trumps = game.hands[seat].faces, game.state.trumps
    if not hand:
        return 0
    to_come = len(game.deck) / len(MONSTERS)
    if game.state.to_lead == seat:
        worth = 1.4 * to_come - 0.4 - 0.4 * (len(game.deck) == game.players - 1)
    else:
        worth = any(face.family == trumps for face in hand)
    taken = {card.face for won in game.won for card in won}
    for face in hand:
        if face.family == trumps:
            worth += 1.2 + 4.3 * to_come - 0.08 * face.value
        else:
            higher = sum(each not in taken for each in FAMILY[face.family][face.value :])
            worth -= 0.4 * higher + 0.03 * face.value + 0.5 * (face.value == 1)
    return worth
