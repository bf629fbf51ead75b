"""How the court and the scoreboard are drawn, and what is tapped for a play."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Option,
    Piece,
    badge,
    board,
    box,
    counter,
    fan,
    mark,
    pawn,
    pile,
    place,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import MONSTER, PRENDITEMPO
from app.rules.skattomostro.match_day.court import COLOURS, COOL, COURT, NAME_OF, SIDES, WARM
from app.rules.skattomostro.match_day.position import CourtPlay, TennisPosition

#: Where the ball ends up after a mishit, and after a winner against each side.
NET = "net"
BEHIND = ("lane-yellow", "lane-green")

#: In cells. The theme paints the court's lines to match.
MARGIN, LANE, NET_DEPTH = 0.7, 0.5, 0.3


def option(play: CourtPlay) -> Option:
    face = play.card.face
    if play.kind == "mishit":
        return Option(
            play, [play.card], "mishit", style="secondary", confirm=True, then="mishit_warning"
        )
    if play.kind == "shot" and face.kind != MONSTER and face is not PRENDITEMPO:
        return Option(play, [play.card, play.square], then="aim")
    return Option(play, [play.card])


def layout(game: TennisPosition) -> Json:
    places = [*COURT.places(square, left=MARGIN, top=LANE), *surroundings(game)]
    court = board(
        "court", places, style="court", cell=1.6, upside_down_for=game.members[COOL], turns=True
    )
    return table(
        top=[box(spot("score0"), spot("score1"), style="scoreboard")],
        centre=[court],
        seats=[[fan(hand)] for hand in game.hands],
        seating="strip",
    )


def square(id: str, x: float, y: float) -> Node:
    name = NAME_OF[id]
    y += NET_DEPTH * (name.family in COLOURS[WARM])
    style, art, label = f"square {name.family}", f"sym-{name.family}", say("square", card=name)
    return place(id, x, y, style=style, label=label, art=art, caption=str(name.value))


def surroundings(game: TennisPosition) -> Iterator[Node]:
    """The net, the umpire, the colours behind each baseline, and each side's two piles."""
    yield place(NET, MARGIN, LANE + 3, style="net", label="net", size=(3, NET_DEPTH))
    yield place(
        "umpire",
        MARGIN + 3.1,
        LANE + 2.65,
        style="blank umpire",
        label="umpire",
        art="fig-yellow-4",
        size=(MARGIN - 0.1, 1),
    )
    far_end, margins = LANE + 6 + NET_DEPTH, (0, MARGIN + 3)
    for side, y, figure in ((WARM, far_end, 6), (COOL, 0, 1)):
        for x, colour in enumerate(COLOURS[side]):
            art, style = f"fig-{colour}-{figure} sym-{colour}", f"lane {colour}"
            yield place(
                f"lane-{colour}",
                MARGIN + x,
                y,
                style=style,
                label=say("lane", family=colour),
                art=art,
                size=(1, LANE),
            )
        middle = far_end - 2 if side == WARM else LANE + 1
        piles = {
            "deck": pile(game.decks[side], "deck"),
            "discards": pile(game.discards[side], "discards", style="uncounted", browse=True),
        }
        for (name, node), left in zip(
            piles.items(), margins[:: 1 if side == WARM else -1], strict=True
        ):
            yield place(
                f"by-{name}{side}",
                left,
                middle,
                style="blank bench",
                label=name,
                holds=node,
                size=(MARGIN, 1),
            )


def pieces(game: TennisPosition) -> Iterator[Piece]:
    state = game.state
    for seat, at in enumerate(state.pawns):
        yield pawn(f"pawn{seat}", at, say("that_player", seat=seat), owner=seat, style="player")
    yield pawn("ball", state.ball or state.pawns[game.members[state.side][0]], "ball", style="ball")
    if state.ball in NAME_OF:
        yield mark(state.ball, "bounce", label="ball")
    for side in SIDES:
        at, seats = f"score{side}", game.members[side]
        for seat in seats:
            name = say("that_player", seat=seat)
            yield badge(f"name{seat}", at, label=name, owner=seat, style="plain name")
        yield badge(f"sets{side}", at, say("sets_won", n=game.sets_won(side)), style="plain sets")
        yield counter(f"points{side}", at, state.points[side], "points", style="light points")
    if game.teams:
        yield badge(
            "swap_right", f"score{state.swap_right}", "swap_sign", label="may_swap", style="swap"
        )
