"""The piles, the pot, and a staircase of combinations that each player's bank stands on."""

from collections.abc import Iterator

from app.rules.engine import (
    EVERYONE,
    Json,
    Piece,
    badge,
    box,
    counter,
    fan,
    mark,
    only,
    pawn,
    pile,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.elimination import out_signs, still_in
from app.rules.skattomostro.spaccafamiglie.combinations import LADDER
from app.rules.skattomostro.spaccafamiglie.position import SpaccafamigliePosition


def layout(game: SpaccafamigliePosition) -> Json:
    piles = box(
        pile(game.head, "head", style="uncounted"),
        pile(game.deck, "deck"),
        pile(game.discards, "discards", style="uncounted"),
        pile(game.thrown, "thrown", style="bare optional"),
        spot("pot"),
        style="piles",
    )
    stairs = box(*[spot(name, style="stair") for name in LADDER], style="stairs")
    return table(
        top=[spot("status")],
        centre=[piles, stairs, spot("legend")],
        seats=[
            [fan(hand), row(bank, "bank", slots=3, style="bank")]
            for hand, bank in zip(game.hands, game.banks, strict=True)
        ],
    )


def pieces(game: SpaccafamigliePosition) -> Iterator[Piece]:
    state = game.state
    yield badge("deal", "status", say("deal_of", n=state.deal, deals=game.options["deals"]))
    yield counter("pot_tokens", "pot", state.pot, "pot", style="plain stacked")
    symbol = f"sym-{game.head.top.face.family}"
    yield badge("stairs_caption", "legend", "stairs", style="plain")
    for stair, name in zip(LADDER, game.rung_names, strict=True):
        art = symbol if name.startswith("head") else ""
        yield badge(f"sign_{stair}", stair, f"like_{name}", art=art, label=name, style="plain sign")
    for seat, tokens in enumerate(state.tokens):
        yield counter(f"tokens{seat}", seat, tokens, "tokens", style="purse")
    yield from out_signs(state.out)
    for seat in still_in(game, state.out, 0):
        yield from player_pieces(game, seat)


def player_pieces(game: SpaccafamigliePosition, seat: int) -> Iterator[Piece]:
    state, bank = game.state, game.banks[seat]
    name = game.combination_name(seat)
    withdrawn = seat in state.withdrawn
    yield pawn(
        f"climber{seat}",
        LADDER[game.combination(seat).rung],
        say("has", seat=seat, combination=name),
        owner=seat,
        style="faint" if withdrawn else "",
        to=EVERYONE if state.showdown else only(seat),
    )
    if withdrawn:
        yield badge(f"stake{seat}", bank, "withdrawn", style="stake")
    elif seat in state.stakes:
        yield badge(f"stake{seat}", bank, say("stake", n=state.stakes[seat]), style="stake alert")
    if not state.showdown:
        yield badge(
            f"worth{seat}", "status", say("yours", combination=name), style="light", to=only(seat)
        )
        yield from (mark(card, "turned", label="turned") for card in bank if card.face_up)
