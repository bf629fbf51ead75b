"""Three piles in the middle, and at each seat a hand and its own button for the call."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    box,
    fan,
    only,
    pile,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import (
    FLASH,
)
from app.rules.skattomostro.mostro.position import (
    MostroPosition,
    lock_name,
)
from app.rules.skattomostro.shared import (
    direction_arrows,
)


def call_id(seat: int) -> str:
    return f"call{seat}"


def layout(game: MostroPosition) -> Json:
    piles = box(
        pile(game.monsters, "monsters", style="uncounted"),
        pile(game.deck, "deck"),
        pile(game.actions, "actions", style="uncounted"),
        style="piles",
    )
    seats = [seat_layout(game, seat) for seat in game.seats]
    return table(centre=[spot("direction"), piles], seats=seats)


def seat_layout(game: MostroPosition, seat: int) -> list[Node]:
    bell = box(spot(f"bell{seat}"), private=True)
    return [fan(game.hands[seat]), *([] if game.options["auto_call"] else [bell])]


def pieces(game: MostroPosition) -> Iterator[Piece]:
    state = game.state
    yield direction_arrows("direction", state.direction)
    if state.penalty:
        yield badge("penalty", game.deck, say("plus", n=state.penalty), style="alert large")
    if lock := state.lock:
        only_this = say("only", what=lock_name(lock.on))
        if isinstance(lock.on, str):
            sign, style = f"sym-{lock.on}", lock.on
            yield badge("lock", game.monsters, art=sign, label=only_this, style=style)
        else:
            digit = lock_name(lock.on)
            yield badge("lock", game.monsters, digit, label=only_this, style="light")
        yield badge("locker", lock.owner, FLASH.id, label="lock_owner", style="light")
    for seat, hand in enumerate(game.hands):
        if not game.options["auto_call"]:
            style = "call unlit"
            yield badge(call_id(seat), f"bell{seat}", "mostro", style=style, to=only(seat))
        if state.barred[seat]:
            yield badge(f"barred{seat}", seat, "missed_call", label="barred")
        elif len(hand) == 1 and seat != state.turn:
            yield badge(f"last{seat}", seat, "last_card", style="alert")
