"""A vault of sixteen stacks, with the piles beside it and each Jolly at its seat."""

from collections import Counter
from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    board,
    box,
    counter,
    fan,
    mark,
    pile,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.colpo_gobbo.position import GRID, ROUNDS_TO_WIN, ColpoGobboPosition


def layout(game: ColpoGobboPosition) -> Json:
    side = box(
        spot("status"),
        pile(game.deck, "deck"),
        pile(game.passed, "to_place", style="uncounted"),
        pile(game.discards, "discards", style="uncounted", browse=True),
        down=True,
        style="loot",
    )
    vault = board("vault", GRID.places(), cards=game.grid, cell=0.76)
    return table(
        centre=[box(vault, side)],
        seats=[
            [fan(hand), row(jolly, "jolly", style="jolly")]
            for hand, jolly in zip(game.hands, game.jollies, strict=True)
        ],
        seating="strip",
    )


def pieces(game: ColpoGobboPosition) -> Iterator[Piece]:
    state = game.state
    yield badge("round", "status", say("round_number", n=state.round))
    for seat, score in enumerate(game.scores()):
        won = f"{score}/{ROUNDS_TO_WIN}"
        yield counter(f"won{seat}", seat, won, "rounds_won", art="sym-orange")
    for cell, height in Counter(str(card.at) for card in game.grid).items():
        if height > 1:
            yield counter(f"height-{cell}", cell, f"×{height}", "cards", style="height")
    for cell, seat in state.seeders.items():
        label = say("hid_card", seat=seat)
        yield badge(f"seeder-{cell}", cell, label=label, owner=seat, style="seeder plain")
    for cell in state.winning:
        yield mark(cell, "winning")
