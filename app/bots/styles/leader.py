"""Leader: win the tricks that hold points, cheaply, and give nothing away in the others."""

from app.bots.turn import Turn
from app.rules.engine import Card
from app.rules.skattomostro.leader import Leader, winning_card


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
