"""Monster Lands: join up our own families, scatter the others, and hem in a rival's Land."""

from functools import cache
from typing import Any

from app.rules.engine import Turn
from app.rules.skattomostro.deck import PRENDITEMPO
from app.rules.skattomostro.monster_lands.rules import (
    DONE,
    WHOLE_LAND,
    MonsterLands,
    beside,
    family_points,
)

#: How much a family's points matter to us, while it may be a rival's secret.
UNCLAIMED = -0.3

HORIZON = 4
COST = 4
ROOM = 0.3


def choose(turn: Turn[MonsterLands]) -> Any:
    game, tiles = turn.game, turn.game.tiles()
    stake = {banner.top.face.family: -1.0 for banner in game.banners}
    stake |= dict.fromkeys(game.families(turn.seat), 1.0)

    points_now = cache(lambda family: family_points(family, tiles))

    def worth(answer: Any) -> float:
        if answer is DONE:
            return 0
        card, cell = answer
        family = card.face.family
        after = {at: face for at, face in tiles.items() if at != card.at} | {cell: card.face}
        gain = family_points(family, after) - points_now(family) if family else 0
        if card.zone is game.map:
            return float(gain - 0.1 * card.face.value)
        near = [tiles[at] for at in beside(cell) if at in tiles]
        hemmed = sum(stake.get(face.family, 0) for face in near if face.family != family)
        room = 4 - len(near) + (PRENDITEMPO in near)
        return float(stake.get(family, UNCLAIMED) * (gain + 0.4 * room) - 0.6 * hemmed)

    return turn.best(worth)


def evaluate(game: MonsterLands) -> list[float]:
    """The points, and what may come of free cells beside a family that has cards to come."""
    tiles = game.tiles()
    worths: list[float] = [*game.scores()]
    for seat in game.seats:
        worths[seat] += 0.5 * len(game.skattos[seat])
        for family in game.families(seat):
            cells = [at for at, face in tiles.items() if face.family == family]
            free = {near for at in cells for near in beside(at) if near not in tiles}
            worths[seat] += ROOM * min(len(free), 4) * (WHOLE_LAND - len(cells)) * bool(game.deck)
    return worths
