"""How the map and the families are drawn."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    all_but,
    board,
    box,
    counter,
    mark,
    only,
    pile,
    row,
    table,
)
from app.rules.skattomostro.boards import DIAGONAL, STRAIGHT
from app.rules.skattomostro.monster_lands.position import LandsPosition
from app.rules.skattomostro.monster_lands.tiles import (
    beside,
    family_points,
)


def layout(game: LandsPosition) -> Json:
    dock = box(pile(game.deck, "deck"), pile(game.drawn, "drawn", style="bare"), style="jetty")
    return table(
        centre=[board("lands", cards=game.map, style="tiles", grows=True), dock],
        seats=[
            [
                row(game.banners[seat], "open_family", style="family"),
                row(game.secrets[seat], "secret_family", style="family"),
                pile(game.skattos[seat], "skatto-base", style="purse"),
                row(game.held[seat], "held", style="held"),
            ]
            for seat in game.seats
        ],
        seating="strip",
    )


def pieces(game: LandsPosition) -> Iterator[Piece]:
    tiles = game.tiles()
    for seat, score in enumerate(game.scores()):
        families = game.families(seat)
        if game.secrets[seat].top.face_up:
            yield counter(f"score{seat}", seat, score, "points")
        else:
            known = f"{family_points(families[0], tiles)}+?"
            yield counter(f"own{seat}", seat, score, "points", to=only(seat))
            yield counter(f"known{seat}", seat, known, "points", to=all_but(seat))
    if game.state.judging:
        for cell in (game.state.judging, *beside(game.state.judging, STRAIGHT + DIAGONAL)):
            yield mark(cell, "judged")
        return
    if game.state.movers:
        moving = game.families(game.state.movers[0])
        for cell, face in tiles.items():
            if face.family not in moving:
                yield mark(cell, "resting")
    yield mark(game.map.top, "highlight", label="latest")
