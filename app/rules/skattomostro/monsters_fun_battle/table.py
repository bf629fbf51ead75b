"""A ring with a side for each duellist, and the prize between them."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    box,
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
from app.rules.skattomostro.monsters_fun_battle.duel import strength
from app.rules.skattomostro.monsters_fun_battle.position import MonstersFunBattlePosition

#: What tells one reserve from the other, since their backs are alike.
EMBLEMS = {"monsters": "fig-green-2", "boosts": "fig-skatto-base"}


def layout(game: MonstersFunBattlePosition) -> Json:
    pairing = box(
        pile(game.pairings, "pairings", style="uncounted"),
        pile(game.pairing, "pairings", style="bare"),
        style="pairing",
    )
    discards = box(
        pile(game.monsters.discards, "discards", style="bare"),
        pile(game.boosts.discards, "discards", style="bare"),
        style="discards",
    )
    middle = box(
        *([pairing] if game.players > 2 else []),
        pile(game.prizes, "prizes"),
        pile(game.prize, "prize", style="bare"),
        spot("doubling"),
        discards,
        style="ringside",
    )
    attack = row(game.attack, "attack", style="side bare")
    defence = row(game.defence, "defence", style="side bare")
    return table(
        centre=[attack, middle, defence], seats=[seat_layout(game, seat) for seat in game.seats]
    )


def seat_layout(game: MonstersFunBattlePosition, seat: int) -> list[Node]:
    return [
        fan(game.monsters.hands[seat]),
        fan(game.boosts.hands[seat]),
        pile(game.monsters.reserves[seat], "monsters_reserve", style="reserve"),
        pile(game.boosts.reserves[seat], "boosts_reserve", style="reserve"),
        pile(game.won[seat], "prizes", style="trophies", browse=True),
    ]


def pieces(game: MonstersFunBattlePosition) -> Iterator[Piece]:
    state = game.state
    yield mark(game.attack, "nearest", to=only(state.challenger))
    if family := state.doubled:
        label = say("doubles", family=family)
        style = f"{family} stacked"
        yield badge(
            "doubled", "doubling", "times_two", art=f"sym-{family}", label=label, style=style
        )
    for seat in game.seats:
        if seat in (state.challenger, state.opponent):
            yield from duellist(game, seat)
        elif state.opponent is not None and game.prize:
            yield mark(seat, "watching")
        yield from emblems(game, seat)


def duellist(game: MonstersFunBattlePosition, seat: int) -> Iterator[Piece]:
    side, doubled = game.side(seat), game.state.doubled
    total = strength(side.faces, doubled)
    label = say("strength", seat=seat, n=total)
    yield pawn(f"duellist{seat}", side, label, owner=seat, number=total)
    for card in side:
        if card.face.family == doubled:
            yield badge(f"twice{card.serial}", card, "times_two", style=card.face.family)


def emblems(game: MonstersFunBattlePosition, seat: int) -> Iterator[Piece]:
    """With a warning when refilling the hand would empty a reserve."""
    for supply in game.monsters, game.boosts:
        reserve = supply.reserves[seat]
        art, label = EMBLEMS[supply.kind], f"{supply.kind}_reserve"
        yield badge(f"emblem_{reserve.id}", reserve, art=art, label=label, style="plain emblem")
        if game.prizes and len(supply.hands[seat]) + len(reserve) <= supply.hand_size:
            yield badge(f"low_{reserve.id}", reserve, "warning", label="running_out", style="alert")
