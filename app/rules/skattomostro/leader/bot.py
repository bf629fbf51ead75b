"""Leader: win the tricks that hold points, cheaply, and give nothing away in the others."""

from collections import defaultdict
from itertools import accumulate
from math import prod
from operator import mul

from app.rules.engine import Card, Turn
from app.rules.skattomostro.deck import FAMILIES, MONSTERS
from app.rules.skattomostro.leader.rules import WHOLE_FAMILY_POINTS, Leader, winning_card

ROUNDS = 3
COST = 0.7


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

    def worth(card: Card) -> float:
        played = [*trick, card]
        winner = winning_card(played, trumps)
        ours = winner is card or winner.at in partners
        if len(played) == game.players:
            chance = float(ours)
        else:
            chance = ours * (0.5 + 0.04 * winner.face.value + 0.25 * (winner.face.family == trumps))
        return (2 * chance - 1) * sum(map(points, played)) - strength(card)

    best: Card = turn.best(worth)
    return best


def round_of(game: Leader) -> int:
    """It changes with every trick."""
    return sum(map(len, game.won))


def evaluate(game: Leader) -> list[float]:
    """The points that each side can expect, from the chance that each card ends in each pile."""
    trumps, fair = game.state.trumps, 1 / game.players
    worths = []
    for seat in game.seats:
        chances: defaultdict[str, list[float]] = defaultdict(lambda: [fair] * 6)
        for owner in game.seats:
            for card in game.won[owner]:
                chances[card.face.family][card.face.value - 1] = owner == seat
            for card in game.hands[owner]:
                face = card.face
                keeps = 0.75 + face.value / 24 if face.family == trumps else 0.35 + face.value / 20
                chances[face.family][face.value - 1] = (
                    keeps if owner == seat else (1 - keeps) / (game.players - 1)
                )
        worth = sum(accumulate(chances[trumps], mul))
        for family in map(chances.__getitem__, FAMILIES):
            worth += family[0] + 0.25 * family[5] + 0.05 * sum(family)
            worth += WHOLE_FAMILY_POINTS * prod(family) ** 0.75
        worths.append(worth + 2 * fair * prospects(game, seat))
    return [
        game.state.totals[seat] + sum(worths[each] for each in game.side_of(seat))
        for seat in game.seats
    ]


def prospects(game: Leader, seat: int) -> float:
    """Whoever leads takes most tricks, and a trump takes the lead. Fitted to matches of two."""
    to_come = len(game.deck) / len(MONSTERS)
    ours = {card.face.family for card in game.won[seat]}
    theirs = {card.face.family for rival in game.others(seat) for card in game.won[rival]}
    worth = 3.5 * to_come * (game.state.to_lead == seat)
    worth += 0.65 * len(ours - theirs - {game.state.trumps}) * bool(game.deck)
    for face in game.hands[seat].faces:
        if face.family == game.state.trumps:
            worth += 1.7 + 5.6 * to_come
        else:
            worth += 0.1 * face.value - 0.9 * (face.value == 1)
    return worth
