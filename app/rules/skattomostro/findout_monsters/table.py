"""The maze round its two lawns, with the dice and powers at the seats."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    board,
    counter,
    mark,
    pawn,
    place,
    row,
    say,
    table,
)
from app.rules.skattomostro.deck import monster
from app.rules.skattomostro.dice import dice_spot
from app.rules.skattomostro.findout_monsters.position import (
    GUARDIANS,
    MAZE,
    MOST_ROUNDS,
    OUTSIDE,
    PRISON,
    SUSPECTS,
    FindOutMonstersPosition,
)


def layout(game: FindOutMonstersPosition) -> Json:
    places = [*courtyards(), *MAZE.places(den_place)]
    maze = board("labyrinth", places, cards=game.maze, links=MAZE.links, style="tiles tokens")
    seats = [
        [dice_spot(seat), row(game.powers[seat], "powers", style="bare powers")]
        for seat in game.seats
    ]
    return table(centre=[maze], seats=seats, seating="strip")


def pieces(game: FindOutMonstersPosition) -> Iterator[Piece]:
    state = game.state
    for seat, dice in enumerate(state.dice):
        yield dice.emblem(seat)
        yield from dice.pieces(seat)
        name, art = say("that_player", seat=seat), f"fig-{monster(dice.family, 6).id}"
        at = state.places[seat]
        yield pawn(f"pawn{seat}", at, name, art=art, owner=seat, style=dice.family)
    if state.looking:
        yield mark(state.looking, "looking", label="being_looked_at")
    if state.guesses is None:
        found = f"{len(game.guardians_found())}/{len(GUARDIANS)}"
        yield counter("guardians", "north", found, "guardians", art="fig-yellow-3")
        current = min(state.turns // game.players + 1, MOST_ROUNDS)
        yield badge("round", "south", say("round", n=current, last=MOST_ROUNDS))
        return
    for face in SUSPECTS:
        yard = "north" if face.value <= 3 else "south"
        yield badge(
            face.id, yard, art=face.id, label=say("suspect", card=face), style="suspect plain"
        )
    for seat, face in enumerate(state.guesses):
        yield counter(f"guess{seat}", seat, face.value, "guessed", art="sym-black", style="black")


#: How far apart the columns are drawn, in cells.
STRETCH = 1.28


def den_place(square: str, x: float, y: float) -> Node:
    if square == PRISON:
        return place(square, x * STRETCH, y, style="prison", label="prison")
    return place(square, x * STRETCH, y, style="den", label=say("den", square=square))


def courtyards() -> Iterator[Node]:
    """The two lawns inside the maze, and a gate before each entrance."""
    for id, y in (("north", 1), ("south", 4)):
        yield place(id, 1, y, style="yard", label="courtyard", size=(4 * STRETCH - 1, 2))
    for id, top in (("top-gate", -0.4), (OUTSIDE, 7)):
        yield place(id, 2 * STRETCH - 1, top, style="gate blank", label="entrance", size=(3, 0.4))
