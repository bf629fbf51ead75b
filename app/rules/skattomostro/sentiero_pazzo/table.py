"""The path folded to fit a phone, with the pawns and where each die would take them."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    board,
    mark,
    only,
    pawn,
    place,
    say,
    spot,
    table,
)
from app.rules.skattomostro.boards import Board
from app.rules.skattomostro.deck import monster
from app.rules.skattomostro.dice import dice_spot
from app.rules.skattomostro.sentiero_pazzo.path import MOST_ROUNDS, TOP, name
from app.rules.skattomostro.sentiero_pazzo.position import SentieroPazzoPosition

WARN_ROUNDS_LEFT = 20


def layout(game: SentieroPazzoPosition) -> Json:
    places = stones(game.path)
    path = board("path", places, cards=game.track, links=game.path.links, style="tiles tokens")
    seats = [[dice_spot(seat)] for seat in game.seats]
    return table(top=[spot("status")], centre=[path], seats=seats, seating="strip")


def pieces(game: SentieroPazzoPosition) -> Iterator[Piece]:
    state = game.state
    for seat, walker in enumerate(state.walkers):
        family, value = walker.dice.family, walker.value
        art = f"fig-{monster(family, value).id}"
        at, style = name(walker.square), f"{family} caged" if walker.caged else family
        label = say("caged_pawn" if walker.caged else "that_player", seat=seat)
        yield pawn(f"pawn{seat}", at, label, art=art, owner=seat, number=value, style=style)
        yield pawn(f"rank{seat}", seat, "pawn_reached", art=art, number=value, style=family)
        if walker.owed and value < TOP:
            owed = say("owed", n=walker.owed)
            yield badge(f"owed{seat}", seat, owed, label="upgrade_owed", style="light owed")
        yield from walker.dice.pieces(seat)
    yield mark(name(game.start), "start", label="start")
    yield mark(name(game.goal), "finish", label="finish")
    if state.direction < 0:
        yield mark("path", "reversed", label="turned_round")
    if state.choosing is not None:
        yield from signposts(game, state.choosing)
    played = state.turns // game.players
    words = say("round", n=min(played + 1, MOST_ROUNDS), last=MOST_ROUNDS)
    style = "alert" if MOST_ROUNDS - played <= WARN_ROUNDS_LEFT else ""
    yield badge("round", "status", words, style=style)


def signposts(game: SentieroPazzoPosition, seat: int) -> Iterator[Piece]:
    """Each open die's number, on the square where it would land."""
    walker = game.state.walkers[seat]
    for die in walker.dice.open:
        route = game.route(seat, walker.square, die.value)
        if len(route) == die.value:
            text, style = say("number", n=die.value), f"signpost {die.family}"
            yield badge(f"by{die.value}", name(route[-1]), text, style=style, to=only(seat))


def stones(path: Board) -> Iterator[Node]:
    """The squares, with room between the rows. Each says which way the next one lies."""
    points = list(path.points.values())
    across = 1 if len(points) > 32 else 1.5
    for square, (x, y) in enumerate(points):
        next_x, next_y = points[min(square + 1, len(points) - 1)]
        way = "north" if next_y < y else "east" if next_x > x else "west" if next_x < x else ""
        label = say("square", n=square)
        yield place(name(square), x * across, y * 1.16, style=f"stone {way}", label=label)
