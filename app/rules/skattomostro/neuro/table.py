"""How the piles and the grids are drawn, with a mark on each tris."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    board,
    box,
    counter,
    pile,
    place,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.neuro.lines import (
    GRID,
    LINES,
    has_colour_tris,
    line_points,
    points,
)
from app.rules.skattomostro.neuro.position import POINTS_TO_PLAY_ON, NeuroPosition


def layout(game: NeuroPosition) -> Json:
    piles = box(
        pile(game.deck, "deck"),
        pile(game.drawn, "drawn", style="bare optional"),
        pile(game.discards, "discards"),
        spot("status"),
        style="bench",
    )
    seats = [seat_layout(game, seat) for seat in game.seats]
    return table(centre=[piles], seats=seats, seating="strip")


def seat_layout(game: NeuroPosition, seat: int) -> list[Node]:
    places = [
        place(at, *GRID.points[square], label=say("cell", name=square))
        for at, square in zip(game.places[seat], GRID.squares, strict=True)
    ]
    brain = board(f"brain{seat}", places, cards=game.grids[seat], style="tiles")
    return [brain] if game.alone else [brain, row(game.skattos[seat], "swaps", style="bare")]


def pieces(game: NeuroPosition) -> Iterator[Piece]:
    yield badge("draws", "status", game.countdown(), style="light")
    to_be_checked = game.alone and len(game.discards) <= len(game.deck)
    if to_be_checked and points(game.faces(0)) < POINTS_TO_PLAY_ON:
        yield badge("needed", "status", say("points_needed", n=POINTS_TO_PLAY_ON), style="light")
    for seat in game.seats:
        faces = game.faces(seat)
        yield counter(f"points{seat}", seat, points(faces), "points", art="sym-orange")
        if not has_colour_tris(faces):
            yield badge(f"warning{seat}", seat, "no_colour", style="alert")
        for (a, _, c), worth in zip(LINES, line_points(faces), strict=True):
            if worth:
                ends = GRID.squares[a], GRID.squares[c]
                name, label = "-".join(ends), say("tris_between", one=ends[0], other=ends[1])
                yield counter(f"{name}-{seat}", f"brain{seat}", worth, label, style=name)
