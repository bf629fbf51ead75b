"""How the cloth is drawn, with the series being sought."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    board,
    mark,
    pile,
    say,
    spot,
    table,
)
from app.rules.skattomostro.spazzatavola.position import (
    MOST_EMPTY_TURNS,
    TABLE,
    SweepPosition,
    about_series,
    by_colour,
)

WARN_AFTER_EMPTY_TURNS = 20


def layout(game: SweepPosition) -> Json:
    return table(
        centre=[board("cloth", TABLE.places(), cards=game.grid, cell=5 / 7), spot("status")],
        seats=[[pile(cards, "collected")] for cards in game.collected],
        seating="strip",
    )


def pieces(game: SweepPosition) -> Iterator[Piece]:
    state = game.state
    if pair := state.pair:
        family = pair[0].family
        art, style = (f"sym-{family}", family) if by_colour(pair) else ("", "light")
        yield badge("series", "status", about_series("series", pair), art=art, style=style)
    for card in game.grid:
        if card.shown:
            if card.at in state.at_fault:
                yield mark(card, "at-fault")
            elif pair:
                yield mark(card, "in-series", label="in_series")
    if WARN_AFTER_EMPTY_TURNS <= state.empty_turns < MOST_EMPTY_TURNS:
        turns_left = say("turns_left", n=MOST_EMPTY_TURNS - state.empty_turns)
        yield badge("turns_left", "status", turns_left, style="alert")
