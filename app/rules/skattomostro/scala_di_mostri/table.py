"""A ladder for each colour, with a rung for each Monster, and the piles beside them."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    board,
    box,
    counter,
    fan,
    only,
    pile,
    place,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import (
    BASE,
    FAMILIES,
    VALUES,
)
from app.rules.skattomostro.scala_di_mostri.position import (
    RUNGS,
    TRIOS_TO_ADD,
    TRIOS_TO_TAKE,
    ScalaDiMostriPosition,
)


def layout(game: ScalaDiMostriPosition) -> Json:
    rungs = [
        place(
            rung,
            FAMILIES.index(face.family),
            len(VALUES) - face.value,
            style=f"{face.family} rung-{face.value}",
            label=say("rung", card=face),
            art=f"sym-{face.family}",
            caption=str(face.value),
        )
        for face, rung in RUNGS.items()
    ]
    piles = box(
        spot("status"),
        pile(game.deck, "deck"),
        pile(game.discards, "discards"),
        style="piles",
        down=True,
    )
    return table(
        centre=[box(board("ladders", rungs, cards=game.runs, cell=0.76), piles)],
        seats=[[fan(hand)] for hand in game.hands],
        seating="strip",
    )


def pieces(game: ScalaDiMostriPosition) -> Iterator[Piece]:
    state = game.state
    this_round = min(state.turns_played // game.players + 1, game.most_rounds)
    yield counter("round", "status", f"{this_round}/{game.most_rounds}", "round", style="stacked")
    if state.just_drawn:
        drawn = game.hands[state.turn].top
        yield badge("new", drawn, "new", label="new_card", style="light", to=only(state.turn))
    for seat, trios in enumerate(state.trios):
        yield counter(f"trios{seat}", seat, trios, say("trios", n=trios))
        if trios >= TRIOS_TO_TAKE:
            art = f"fig-{BASE.id}"
            yield badge(f"takes{seat}", seat, art=art, label="may_take", style="light right")
        if trios >= TRIOS_TO_ADD:
            yield badge(f"adds{seat}", seat, "plus_one", label="may_add", style="light right")
