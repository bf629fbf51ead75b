"""How the pitch and the scoreboard are drawn."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    board,
    box,
    counter,
    fan,
    only,
    pawn,
    pile,
    place,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.skatto_in_campo.pitch import (
    CORNER_CARD,
    GOAL_CARD,
    GROUND,
    KITS,
    LINE_UP,
    NUMBER,
    PITCH,
)
from app.rules.skattomostro.skatto_in_campo.position import CampoPosition

LAST_TURNS = 3
#: What the cards of a goal are called, and how, for their owner. The third is the keeper.
SIGNS = {GOAL_CARD: ("goal_sign", "alert sign"), CORNER_CARD: ("corner_sign", "light sign")}


def layout(game: CampoPosition) -> Json:
    nets = [
        place(
            f"net{seat}",
            1,
            y,
            style="net",
            label=say("goal_of", kit=KITS[seat]),
            size=(3, 1),
            holds=row(game.goal_cards[seat], "goal_cards", slots=3),
        )
        for seat, y in enumerate((8, 0))
    ]
    deck, discards = pile(game.deck, "deck"), pile(game.discards, "discards", browse=True)
    benches = [
        place("by-deck", 0, 8, style="blank bench", label="deck", holds=deck),
        place("by-discards", 4, 0, style="blank bench", label="discards", holds=discards),
        place("dugout0", 4, 8, style="blank dugout", label="dugout"),
        place("dugout1", 0, 0, style="blank dugout", label="dugout"),
    ]
    places = [*nets, *benches, *GROUND.places(square)]
    return table(
        top=[box(spot("score0"), spot("score1"), spot("clock"), style="scoreboard")],
        centre=[board("pitch", places, style="pitch", cell=1.5, upside_down_for=[1], turns=True)],
        seats=[[fan(hand)] for hand in game.hands],
        seating="strip",
    )


def square(id: str, x: float, y: float) -> Node:
    style = "turf" if id in PITCH.points else "mouth"
    return place(id, x, y, style=style, label=say(style, square=id))


def pieces(game: CampoPosition) -> Iterator[Piece]:
    state = game.state
    for seat, kit in enumerate(KITS):
        for id in LINE_UP[seat]:
            art = f"fig-{id}"
            if id in state.places:
                style = f"player {kit}" + " next" * (id == state.stepping)
                yield pawn(
                    id, state.places[id], id, art=art, owner=seat, number=NUMBER[id], style=style
                )
            elif id in state.injured:
                label = say("out_injured", card=id, n=state.injured[id])
                yield pawn(
                    id, f"dugout{seat}", label, art=art, number=state.injured[id], style="hurt"
                )
            elif id in state.sent_off:
                yield pawn(id, f"dugout{seat}", say("out_for_good", card=id), art=art, style="off")
        figure = f"fig-{kit}-6"
        yield badge(
            f"kit{seat}", seat, art=f"fig-{kit}-6", label=say("team", kit=kit), style=f"kit {kit}"
        )
        yield counter(
            f"goals{seat}",
            f"score{seat}",
            state.goals[seat],
            say("goals_of", kit=kit),
            art=figure,
            style="plain",
        )
        for card in game.goal_cards[seat]:
            sign, style = SIGNS.get(card.face, ("keeper_sign", "light sign"))
            yield badge(f"{sign}{seat}", card, sign, style=style, to=only(seat))
    yield pawn("ball", state.ball, "ball", style="ball")
    for at, face in state.seen.items():
        yield badge(
            f"seen-{at}",
            at,
            art=f"fig-{face.id}",
            label=say("last_seen", card=face),
            style="light seen",
        )
    left = (game.turns_left + 1) // 2
    if game.match_seconds and left > LAST_TURNS:
        return
    yield badge(
        "turns",
        "clock",
        say("turns_left", n=left),
        style="alert" if left <= LAST_TURNS else "plain",
    )
