"""The deck and the cards on the table in the middle, and a pile with its shield at each seat."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    box,
    fan,
    mark,
    pile,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import (
    VALUES,
)
from app.rules.skattomostro.proteggimostro.position import LATER_DEALS, ProteggiMostroPosition


def layout(game: ProteggiMostroPosition) -> Json:
    stock = box(
        pile(game.deck, "deck"),
        spot("deals"),
        pile(game.spent, "spent", style="uncounted"),
        style="stock",
    )
    return table(
        centre=[stock, row(game.table, "table", slots=len(VALUES), style="bare")],
        seats=[
            [
                fan(game.hands[seat]),
                box(
                    pile(game.piles[seat], "pile", style="hoard"),
                    pile(game.shields[seat], "shield", style="shield bare optional"),
                    style="tower",
                ),
            ]
            for seat in game.seats
        ],
    )


def pieces(game: ProteggiMostroPosition) -> Iterator[Piece]:
    if deals := len(game.deck) // (LATER_DEALS * game.players):
        yield badge("deals_left", "deals", say("deals_left", n=deals))
    else:
        yield badge("deals_left", "deals", "last_deal", style="alert")
    if game.table:
        yield mark(game.table.top, "highlight", label="newest")
    guarded = "guarded_but_for_swap" if game.options["swap_past_shield"] else "guarded"
    for cards, shield in zip(game.piles, game.shields, strict=True):
        if shield:
            yield mark(cards, "guarded", label=guarded)
