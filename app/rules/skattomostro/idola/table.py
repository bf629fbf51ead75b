"""The ring round the prize, and each player's open row."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    board,
    box,
    counter,
    mark,
    pile,
    place,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.idola.position import PRIZES, RING, IdolaPosition


def layout(game: IdolaPosition) -> Json:
    places = [
        place(at, x, y, style="plinth", label=at, holds=pile(game.ring[at], at))
        for at, (x, y) in RING.items()
    ]
    idol = place("idol", 1, 1, style="idol", label="prize", holds=pile(game.prizes, "prize"))
    side = box(spot("status"), pile(game.deck, "deck"), down=True, style="steps")
    return table(
        centre=[box(board("temple", [*places, idol], cell=0.82), side)],
        seats=[
            [pile(marker, "family", style="marker bare", browse=True), row(cards, "row")]
            for marker, cards in zip(game.markers, game.rows, strict=True)
        ],
        seating="strip",
    )


def pieces(game: IdolaPosition) -> Iterator[Piece]:
    state, challenges = game.state, len(game.values)
    number = min(len(state.winners) + 1, challenges)
    yield badge("challenge", "status", say("challenge", n=number, of=challenges))
    if game.prizes:
        yield badge("worth", "status", say("worth", n=game.values[number - 1]), style="light")
    if state.play_off:
        yield badge("play_off", "status", "play_off", style="alert")
    if state.drawn and (drawn := game.rows[state.to_play].find(state.drawn)):
        yield mark(drawn, "highlight", label="just_drawn")
    for seat, (held, score) in enumerate(zip(game.held(), game.scores(), strict=True)):
        family, progress = game.families[seat], f"{held}/{game.target}"
        art = f"sym-{family}"
        yield counter(f"held{seat}", seat, progress, "positions", art=art, style=family)
        yield counter(f"score{seat}", seat, score, "points", art=f"fig-{PRIZES[0].id}")
    for position, seat in game.conquerors().items():
        label = say("held_by", seat=seat)
        yield mark(position, f"held-{game.families[seat]}")
        yield badge(f"flag{position}", position, label=label, owner=seat, style="plain")
