"""How the groups are drawn, each pair with what it is waiting for."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    Zone,
    badge,
    box,
    fan,
    pile,
    row,
    say,
    table,
)
from app.rules.skattomostro.amigos.position import AmigosPosition
from app.rules.skattomostro.shared import one_colour

TEAM_SIGNS = ("pink", "blue", "yellow", "green")


def layout(game: AmigosPosition) -> Json:
    stock = box(pile(game.deck, "deck"), pile(game.reserve, "reserve"), down=True, style="stock")
    groups = box(
        *(row(group, "group", style="group bare") for group in game.groups),
        row(game.triple, "triple", style="bare optional"),
        style="groups",
    )
    return table(
        centre=[box(stock, groups, style="party")],
        seats=[[fan(game.hands[seat]), pile(game.won[seat], "won")] for seat in game.seats],
    )


def pieces(game: AmigosPosition) -> Iterator[Piece]:
    for group in game.groups:
        if len(group) == 2:
            yield pair_tag(group)
    if (last := game.state.last_triple) is not None:
        yield badge("last", game.won[last], art="sym-orange", label="last_triple", style="plain")
    for seat, team in enumerate(game.teams or ()):
        sign = TEAM_SIGNS[team]
        label = say("team", family=sign)
        yield badge(f"team{seat}", seat, art=f"sym-{sign}", label=label, style=f"team {sign}")


def pair_tag(pair: Zone) -> Piece:
    """What the pair is waiting for."""
    id, face = f"{pair.id}-tag", pair.top.face
    if one_colour(pair):
        label = say("colour_pair", family=face.family)
        return badge(id, pair, art=f"sym-{face.family}", label=label, style=face.family)
    label = say("number_pair", value=face.value)
    return badge(id, pair, say("digit", value=face.value), label=label, style="light")
