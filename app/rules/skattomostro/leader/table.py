"""Leader's table: the trick in the middle, and a pile of won cards at each seat."""

from collections.abc import Iterator
from functools import cache

from app.rules.engine import (
    Json,
    Piece,
    badge,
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
from app.rules.skattomostro.leader.position import LeaderPosition, winning_card


def layout(game: LeaderPosition) -> Json:
    stock = box(
        pile(game.leader_card, "leader_card", style="crosswise bare optional"),
        pile(game.deck, "deck"),
    )
    return table(
        top=[spot("status")],
        centre=[
            box(stock, spot("last_trick"), style="stock"),
            row(game.trick, "trick", slots=game.players, style="bare by-seat"),
        ],
        seats=[
            [fan(game.hands[seat]), pile(game.won[seat], "won", browse=True)] for seat in game.seats
        ],
    )


@cache
def trumps_badge(family: str) -> Piece:
    trumps = say("trumps", family=family)
    return badge("trumps", "status", trumps, art=f"sym-{family}", style=family)


def pieces(game: LeaderPosition) -> Iterator[Piece]:
    state = game.state
    yield trumps_badge(state.trumps)
    if len(game.trick) > 1:
        yield mark(winning_card(game.trick, game.state.trumps), "highlight", label="winning")
    if state.last_trick:
        faces = " ".join([face.id for face in state.last_trick])
        yield badge("last", "last_trick", "last_trick", art=faces)
    if game.target:
        yield badge("deal", "status", say("deal_to", n=state.deal, target=game.target))
        for seat, total in enumerate(state.totals):
            if game.teams:
                team = game.teams[seat]
                score = say("team_total", team=team + 1, n=total)
                yield badge(f"total{seat}", seat, score, style="light" if team else "")
            else:
                yield counter(f"total{seat}", seat, total, "point" if total == 1 else "points")
