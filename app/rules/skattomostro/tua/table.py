"""The pairs in the middle, and below them the backs of the hand that is being taken from."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    box,
    fan,
    mark,
    only,
    pawn,
    pile,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import MOSTRODISPETTO
from app.rules.skattomostro.elimination import out_signs, still_in
from app.rules.skattomostro.tua.position import TuaPosition

#: The backs that are held out. Whichever is tapped, the card is drawn by lot.
BACKS = [f"back{index}" for index in range(16)]
CULPRIT = f"fig-{MOSTRODISPETTO.id}"


def layout(game: TuaPosition) -> Json:
    piles = box(
        spot("arrow"),
        pile(game.pairs, "pairs", style="bare", browse=True),
        pile(game.deck, "deck", style="bare optional"),
        style="piles",
    )
    return table(
        top=[spot("status")],
        centre=[piles, spot("offer")],
        seats=[[fan(hand)] for hand in game.hands],
    )


def pieces(game: TuaPosition) -> Iterator[Piece]:
    state = game.state
    rounds = game.players - 1
    this_round = len(state.out) + any(game.hands)
    yield badge(
        "round",
        "status",
        say("round_of", n=this_round, rounds=rounds),
        art=CULPRIT,
        style="light",
    )
    yield from out_signs(state.out)
    for seat in still_in(game, state.out, 0):
        if not game.hands[seat]:
            yield badge(f"safe{seat}", seat, "safe", style="light")
    if not any(game.hands):
        yield pawn("culprit", "offer", MOSTRODISPETTO.id, art=CULPRIT, style="culprit")
        yield pawn(
            "loser",
            "offer",
            say("that_player", seat=state.out[-1]),
            owner=state.out[-1],
            style="loser",
        )
    if state.offering is not None:
        yield from held_out(game, state.offering)


def held_out(game: TuaPosition, rival: int) -> Iterator[Piece]:
    seat = game.state.turn
    taking = say("is_taking", taker=seat, seat=rival)
    yield badge("giver", "arrow", label=taking, owner=rival, style="plain giver")
    yield badge("taker", "arrow", label=taking, owner=seat, style="plain taker")
    for back in BACKS[: len(game.hands[rival])]:
        yield pawn(back, "offer", "face_down_card", art="back", style="held")
    if game.state.just_taken:
        yield mark(game.hands[seat].top, "highlight", label="new_card", to=only(seat))
