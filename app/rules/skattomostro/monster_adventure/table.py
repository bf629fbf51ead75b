"""The forest, drawn upright, with the clock, the yellows and the film in its clearings."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    Zone,
    badge,
    board,
    counter,
    mark,
    pawn,
    place,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import BASE, DOPPIO, LADRODIRULLINI, monster
from app.rules.skattomostro.dice import dice_spot
from app.rules.skattomostro.monster_adventure.forest import CLOCK, FOREST, YELLOWS
from app.rules.skattomostro.monster_adventure.position import Expedition

#: How far apart the columns are drawn, in cells.
STRETCH = 1.85
#: A clearing or spot with the id of a zone is where that zone's cards fly.
CLEARINGS = {"clock": (0, 1), "delivered": (1, 1), "supply": (0, 6), "prisoners": (1, 6)}


def layout(game: Expedition) -> Json:
    forest = board(
        "wood", places(), cards=game.forest, links=FOREST.links, style="tiles tokens", turns=True
    )
    seats = [[dice_spot(seat), spot(game.film[seat].id, style="film")] for seat in game.seats]
    return table(centre=[forest], seats=seats, seating="strip")


def places() -> Iterator[Node]:
    for id, (side, y) in CLEARINGS.items():
        size = (2 * STRETCH - 1, 4)
        yield place(id, 1 + side * 2 * STRETCH, y, style="clearing", label=f"{id}_name", size=size)
    for square, (along, across) in FOREST.points.items():
        label = say("square", square=square)
        yield place(square, (4 - across) * STRETCH, along, style="trail", label=label)


def pieces(game: Expedition) -> Iterator[Piece]:
    state = game.state
    yield from team(game)
    for thief, square in enumerate(state.thieves):
        style = "thief active" if thief == state.active else "thief"
        art, loot = f"fig-{LADRODIRULLINI.id}", len(game.loot[thief]) or None
        label = "laden_thief" if loot else "thief"
        yield pawn(f"thief{thief}", square, label, art=art, number=loot, style=style)
    yield mark(state.start, "start", label="start")
    yield mark(state.den, "den", label="den")
    for square in state.peeked:
        yield mark(square, "peeked", label="still_covered")
    yield from clearings(game)


def team(game: Expedition) -> Iterator[Piece]:
    for seat, explorer in enumerate(game.state.explorers):
        family, carried = explorer.dice.family, len(game.carried[seat]) or None
        yield pawn(
            f"pawn{seat}",
            explorer.square or "prisoners",
            say("that_player" if explorer.free else "needs_rescue", seat=seat),
            art=f"fig-{monster(family, 6).id}",
            owner=seat,
            number=carried,
            style=family if explorer.free else f"{family} caged",
        )
        style = f"roof {family}" if explorer.free else f"roof {family} calling"
        yield badge(f"house{seat}", explorer.house, label=say("house", seat=seat), style=style)
        yield explorer.dice.emblem(seat)
        yield from explorer.dice.pieces(seat)
        yield from film(game.film[seat])


def clearings(game: Expedition) -> Iterator[Piece]:
    state = game.state
    for id in CLEARINGS:
        yield badge(f"{id}-sign", id, f"{id}_name", style="sign")
    gone = len(CLOCK) - state.clock
    for index, face in enumerate(CLOCK[gone:]):
        covered = index < state.ticks
        art, label = ("back", "clock_covered") if covered else (face.id, "clock_open")
        yield badge(f"clock{gone + index}", "clock", art=art, label=label, style="hour plain")
    for index in range(len(YELLOWS)):
        safe = index < len(game.delivered)
        art = f"fig-{game.delivered[index].face.id}" if safe else "sym-yellow"
        label, style = ("yellow_safe", "nest") if safe else ("yellow_missing", "nest empty")
        yield badge(f"nest{index}", game.delivered, art=art, label=label, style=style)
    yield from film(game.supply)


def film(zone: Zone) -> Iterator[Piece]:
    for kind in (BASE, DOPPIO):
        count = zone.faces.count(kind)
        yield counter(
            f"{zone.id}-{kind.id}",
            zone,
            count,
            say("roll", card=kind),
            art=f"fig-{kind.id}",
            style="roll",
        )
