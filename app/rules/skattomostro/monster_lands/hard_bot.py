"""Monster Lands, played well: guess the rivals' secrets, and plan the moves after the count.

The weights were fitted to matches against the normal bot, at tables of two and of four.
"""

from collections.abc import Iterator
from math import exp
from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.boards import DIAGONAL, STRAIGHT
from app.rules.skattomostro.deck import FAMILIES, PRENDITEMPO
from app.rules.skattomostro.monster_lands.rules import DONE, MonsterLands
from app.rules.skattomostro.monster_lands.tiles import (
    WHOLE_LAND,
    Tiles,
    beside,
    family_points,
    land_points,
    lands,
)

#: The log odds that a family is a rival's secret: for each card that was joined, and each Land.
JOINED, SCATTERED = 2.5, -0.7
#: In points, for a family: each point that a card to come could add, or moving a stray card;
#: each free cell for each card to come; and each card that lies next to a Prenditempo.
TO_COME, BY_MOVING, ROOM, NEAR_PRENDITEMPO = 0.24, 0.33, 0.22, 1.1
#: In points, what it costs to spend a sKatto!.
PRICE = 1.5
MOVES_AHEAD = 3


def choose(turn: Turn[MonsterLands]) -> Any:
    game, tiles = turn.game, turn.game.tiles()
    if turn.prompt == "relocate":
        return relocation(turn, tiles)
    stake = stakes(game, turn.seat, tiles)
    now = {family: promise(family, tiles) for family in FAMILIES}

    def worth(answer: tuple[Card, str]) -> float:
        card, cell = answer
        after = tiles | {cell: card.face}
        touched = {after[at].family for at in (cell, *beside(cell)) if at in after}
        around = [tiles[at] for at in beside(cell, STRAIGHT + DIAGONAL) if at in tiles]
        if card.face is PRENDITEMPO:
            near = sum(stake.get(face.family, 0) for face in around)
        else:
            near = stake[card.face.family] * around.count(PRENDITEMPO)
        gains = (stake[it] * (promise(it, after) - now[it]) for it in FAMILIES if it in touched)
        return sum(gains) + NEAR_PRENDITEMPO * near

    return turn.best(worth)


def stakes(game: MonsterLands, seat: int, tiles: Tiles) -> dict[str, float]:
    """What each family's points are to us. Only its owner would have joined up a secret one."""
    ours, rivals = game.families(seat), game.players - 1
    theirs = [game.banners[rival].top.face.family for rival in game.others(seat)]
    odds = {
        family: exp(sum(JOINED * (len(land) - 1) + SCATTERED for land in lands(family, tiles)))
        for family in FAMILIES
        if family not in (*ours, *theirs)
    }
    guesses = {it: -min(1 / rivals, odds[it] / sum(odds.values())) for it in odds}
    return guesses | dict.fromkeys(theirs, -1 / rivals) | dict.fromkeys(ours, 1.0)


def promise(family: str, tiles: Tiles) -> float:
    """A family's points, and what the free cells beside it may add."""
    own = {cell: face for cell, face in tiles.items() if face.family == family}
    land_at = {cell: land_of(cell, own) for cell in own}
    values = {land: [own[cell].value for cell in land] for land in land_at.values()}
    to_come = set(range(1, WHOLE_LAND + 1)) - {face.value for face in own.values()}
    free = free_beside(own, tiles)
    by_new, by_moving = [], 0.0
    for cell in free:
        joined = {land_at[at] for at in beside(cell) if at in own}
        merged = [value for land in joined for value in values[land]]
        before = sum(land_points(values[land]) for land in joined)
        if to_come:
            outcomes = [land_points([*merged, value]) for value in to_come]
            by_new.append(sum(outcomes) / len(to_come) - before)
        for stray in (values[land] for land in values if len(land) == 1 and land not in joined):
            by_moving = max(by_moving, land_points(merged + stray) - before - PRICE * stray[0])
    return (
        sum(map(land_points, values.values()))
        + TO_COME * sum(sorted(by_new)[-2:])
        + BY_MOVING * by_moving
        + ROOM * len(to_come) * min(len(free), 4)
    )


def land_of(cell: str, own: Tiles) -> frozenset[str]:
    land = [cell]
    for at in land:
        land += [near for near in beside(at) if near in own and near not in land]
    return frozenset(land)


def free_beside(own: Tiles, tiles: Tiles) -> list[str]:
    return list(dict.fromkeys(at for cell in own for at in beside(cell) if at not in tiles))


def relocation(turn: Turn[MonsterLands], tiles: dict[str, Face]) -> Any:
    """The first of the moves that gain most together, for the sKatto! cards that we have."""
    game, families = turn.game, turn.game.families(turn.seat)

    def gain(tiles: Tiles, source: str, target: str, purse: int, ahead: int) -> float:
        face = tiles[source]
        after = {at: each for at, each in tiles.items() if at != source} | {target: face}
        points = family_points(face.family, after) - family_points(face.family, tiles)
        # Only the first move may be one that gains nothing, to prepare the next.
        if points < (ahead < MOVES_AHEAD):
            return -1
        purse -= face.value
        moves = joining_moves(after, families, purse) if ahead > 1 else ()
        return points - 0.01 + max([0, *(gain(after, *move, purse, ahead - 1) for move in moves)])

    purse = len(game.skattos[turn.seat])
    gains = {
        move: gain(tiles, *move, purse, MOVES_AHEAD)
        for move in joining_moves(tiles, families, purse)
    }
    return turn.best(lambda it: 0 if it is DONE else gains.get((it[0].at, it[1]), -1))


def joining_moves(tiles: Tiles, families: tuple[str, str], purse: int) -> Iterator[tuple[str, str]]:
    """From which cell to which a card that we can pay for could go, to lie beside its own."""
    for family in families:
        own = {cell: face for cell, face in tiles.items() if face.family == family}
        for source in (cell for cell in own if own[cell].value <= purse):
            others = {cell: face for cell, face in own.items() if cell != source}
            yield from ((source, target) for target in free_beside(others, tiles))
