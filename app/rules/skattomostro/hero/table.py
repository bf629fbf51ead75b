"""The bridge folded to fit a phone, between the targets and the two decks."""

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
    pawn,
    pile,
    place,
    row,
    say,
    slot_id,
    table,
)
from app.rules.skattomostro.boards import snake
from app.rules.skattomostro.hero.position import (
    DECOYS,
    FAR_BANK,
    SCATTOMOSSO_SQUARE,
    SELFIES,
    SQUARES,
    HeroPosition,
    plank,
)


def layout(game: HeroPosition) -> Json:
    bank = place(plank(FAR_BANK), 0, 0, style="bank", label="far_bank", size=(FOLD, 0.6))
    bridge = board("bridge", [bank, *BRIDGE.places(planks, top=0.6)], style="bridge", cell=1.15)
    decks = box(
        box(pile(game.die, "die"), pile(game.rolled, "rolled", style="bare"), style="dice"),
        box(
            pile(game.collapse, "collapse"),
            pile(game.collapsed, "collapsed", style="bare"),
            style="cracks",
        ),
        style="decks",
    )
    targets = row(game.targets, "targets", slots=DECOYS[game.players] + 1, style="bare targets")
    return table(centre=[targets, bridge, decks], seats=[[] for _ in game.seats], seating="strip")


def pieces(game: HeroPosition) -> Iterator[Piece]:
    state = game.state
    for square in state.gone:
        yield mark(plank(square), "gone", label="hole")
    for seat, racer in enumerate(state.racers):
        family, whose = racer.family, say("that_player", seat=seat)
        figure = f"fig-{family}-6"
        if not racer.done:
            style = "falling" if racer.square in state.gone else "halted" * racer.halted
            at = plank(racer.square)
            yield pawn(f"pawn{seat}", at, whose, art=figure, owner=seat, style=style)
        yield badge(
            f"family{seat}",
            seat,
            art=f"sym-{family}",
            label=say("colour", family=family),
            style=family,
        )
        if held := len(game.flashes[seat]):
            yield counter(f"held{seat}", seat, held, "flashes", art="fig-skatto-flash")
        if seat == state.hero:
            yield badge("hero", seat, "hero", style="light")
        elif racer.crosses_free and not racer.done:
            yield badge(f"free{seat}", seat, "free_jump", style="light")
    for slot, owner in enumerate(state.claims):
        if owner is not None:
            art, whose = f"fig-{state.racers[owner].family}-6", say("that_player", seat=owner)
            yield pawn(f"claim{slot}", slot_id(game.targets, slot), whose, art=art, owner=owner)


#: The squares in each row of the drawing.
FOLD = 5


BRIDGE = snake([plank(square) for square in SQUARES], FOLD)
SIGNS = dict.fromkeys(SELFIES, "fig-skatto-selfie") | {SCATTOMOSSO_SQUARE: "fig-scattomosso"}


def planks(id: str, x: float, y: float) -> Node:
    square = BRIDGE.squares.index(id) + 1
    art = SIGNS.get(square, "")
    fold, along = divmod(square - 1, FOLD)
    style = "plank bend" if along == FOLD - 1 else "plank leftwards" if fold % 2 else "plank"
    style += " selfie" * (square in SELFIES)
    return place(id, x, y, style=style, label=say("square", n=square), art=art, caption=str(square))
