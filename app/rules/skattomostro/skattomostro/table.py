"""The cage, deck and discards in the middle, and a hand and a film at each seat."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    box,
    fan,
    pawn,
    pile,
    say,
    spot,
    table,
)
from app.rules.skattomostro.shared import (
    direction_arrows,
)
from app.rules.skattomostro.skattomostro.position import SkattomostroPosition


def layout(game: SkattomostroPosition) -> Json:
    piles = box(
        pile(game.cage, "cage", style="cage uncounted"),
        pile(game.deck, "deck"),
        pile(game.discards, "discards", style="uncounted", browse=True),
        style="piles",
    )
    return table(
        centre=[spot("direction"), piles],
        seats=[
            [fan(game.hands[seat]), pile(game.films[seat], "film", style="film")]
            for seat in game.seats
        ],
    )


def pieces(game: SkattomostroPosition) -> Iterator[Piece]:
    yield direction_arrows("direction", game.state.direction)
    if game.cage:
        face = game.cage.top.face
        ban, symbol = say("banned", family=face.family), f"sym-{face.family}"
        yield pawn("prisoner", game.cage, say("prisoner", card=face), art=f"fig-{face.id}")
        yield badge("ban", game.cage, "excluded", art=symbol, label=ban, style=face.family)
    if game.state.called:
        yield badge("last_deck", game.deck, "last_deck", style="alert")
    for seat, film in enumerate(game.films):
        if len(film) == 1:
            yield badge(f"last{seat}", seat, "last_skatto", style="alert")
