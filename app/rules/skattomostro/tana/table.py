"""The field with its dens along two edges, and the card that was drawn."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    board,
    box,
    counter,
    mark,
    only,
    pawn,
    pile,
    place,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import alike
from app.rules.skattomostro.tana.position import (
    BLOCKER,
    CARD_OF,
    COLOURS,
    DEN,
    FIELD,
    MOST_TURNS,
    NUMBERS,
    PAWNS,
    TanaPosition,
    side,
)


def layout(game: TanaPosition) -> Json:
    places = [*FIELD.places(path, left=1, top=1), *dens()]
    drawn = pile(game.drawn, "drawn", style="uncounted", browse=True)
    cards = box(pile(game.deck, "deck"), drawn, spot("status"), style="stump")
    return table(
        centre=[board("wood", places), cards],
        seats=[[] for _ in game.seats],
        seating="strip",
    )


def pieces(game: TanaPosition) -> Iterator[Piece]:
    state = game.state
    for face in (*NUMBERS, *COLOURS, BLOCKER):
        at = state.places[face.id]
        style = "summoned" if face in state.called else ""
        number = face.value if face in NUMBERS else None
        label = say("blocker" if face is BLOCKER else "monster_pawn", card=face)
        yield pawn(face.id, at, label, art=f"fig-{face.id}", number=number, style=style)
    if state.card:
        for square, name in CARD_OF.items():
            if alike(state.card, name):
                yield mark(square, "crossing" if name is state.card else "in-line")
    for seat in game.seats:
        figures = [f"fig-{face.id}" for face in PAWNS[seat % 2]]
        score = f"{game.home(seat)}/{len(figures)}"
        yield counter(f"home{seat}", seat, score, f"{side(seat)}_home", art=figures[0])
        yield badge(f"side{seat}", seat, "yours", art=" ".join(figures), to=only(seat))
    if 0 < (turns_left := MOST_TURNS - state.turns) <= WARN_TURNS_LEFT:
        yield badge("turns_left", "status", say("turns_left", n=turns_left), style="alert")


WARN_TURNS_LEFT = 30


def path(square: str, x: float, y: float) -> Node:
    name = CARD_OF[square]
    style, art, label = f"path {name.family}", f"sym-{name.family}", say("square", card=name)
    return place(square, x, y, style=style, label=label, art=art, caption=str(name.value))


def dens() -> Iterator[Node]:
    """The Numbers' dens along the top, and the Colours' down the left."""
    for x, face in enumerate(NUMBERS, 1):
        label = say("number_den", n=face.value)
        yield place(DEN[face], x, 0, style="den red", label=label, caption=str(face.value))
    for y, face in enumerate(COLOURS, 1):
        family, label = face.family, say("colour_den", family=face.family)
        yield place(DEN[face], 0, y, style=f"den {family}", label=label, art=f"sym-{family}")
