"""Monster Lands: join up our own families, scatter the others, and hem in a rival's Land."""

from functools import cache
from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.deck import PRENDITEMPO
from app.rules.skattomostro.monster_lands.rules import DONE, MonsterLands
from app.rules.skattomostro.monster_lands.tiles import WHOLE_LAND, beside, family_points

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

    def gain(card: Card, cell: str) -> int:
        family = card.face.family
        after = {at: face for at, face in tiles.items() if at != card.at} | {cell: card.face}
        return family_points(family, after) - points_now(family) if family else 0

    def placing(answer: tuple[Card, str]) -> dict[str, float]:
        card, cell = answer
        family = card.face.family
        weight = stake.get(family, UNCLAIMED)
        near = [tiles[at] for at in beside(cell) if at in tiles]
        hemmed = [stake.get(face.family, 0) for face in near if face.family != family]
        room = 4 - len(near) + (PRENDITEMPO in near)
        return {
            "hint_grow" if weight > 0 else "hint_apart": weight * gain(card, cell),
            "hint_room" if weight > 0 else "hint_no_room": weight * 0.4 * room,
            "hint_hem_in": 0.6 * hemmed.count(-1),
            "hint_out_of_the_way": -0.6 * hemmed.count(1),
        }

    if turn.prompt == "relocate":
        move = turn.best(lambda it: 0 if it is DONE else gain(*it) - 0.1 * it[0].face.value)
        if move is DONE:
            return turn.because(DONE, "hint_no_gain")
        return turn.because(move, "hint_gain", n=gain(*move))
    answer = turn.best(lambda each: sum(placing(each).values()))
    if not turn.explaining:
        return answer
    same_card = [each for each in turn.answers if each[0] is answer[0]]
    return turn.because(answer, turn.deciding(answer, placing, same_card))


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
