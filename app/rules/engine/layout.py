"""A game's table as data: where its zones and boards go. The page draws it and knows no rules.

A `style` is one or more words that the game's theme can hang CSS on. A `label` is a text key.
A `back` is the symbol for a zone's face-down cards, where it is not the deck's usual one.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from app.rules.engine.cards import Zone
from app.rules.engine.events import Json
from app.rules.engine.text import Text, as_text

Node = Json


def seat_id(seat: int) -> str:
    return f"seat{seat}"


def compact(**fields: object) -> Json:
    """The fields that say something. Zero does."""
    return {
        name: value
        for name, value in fields.items()
        if value or (value == 0 and value is not False)
    }


def table(
    *,
    centre: Sequence[Node],
    seats: Iterable[Sequence[Node]],
    top: Sequence[Node] = (),
    seating: Literal["round", "strip"] = "round",
) -> Json:
    """The whole layout, which stays the same for the match.

    `top` is a strip for the score, clock or round. `seats` has each seat's things. Rivals sit
    `round` a felt table, or in a `strip` that leaves the room to a board.
    """
    return {
        "seating": seating,
        "top": list(top),
        "centre": list(centre),
        "seats": [list(nodes) for nodes in seats],
    }


def fan(zone: Zone, *, style: str = "", back: str = "") -> Node:
    """A hand: large along the bottom for its holder, small at their seat for the others."""
    return compact(kind="fan", id=zone.id, style=style, back=back)


def pile(zone: Zone, label: str, *, style: str = "", browse: bool = False, back: str = "") -> Node:
    """The top card and a count. With `browse`, whoever sees its cards can spread them out."""
    return compact(kind="pile", id=zone.id, label=label, style=style, browse=browse, back=back)


def row(
    zone: Zone,
    label: str,
    *,
    style: str = "",
    slots: int | None = None,
    down: bool = False,
    back: str = "",
) -> Node:
    """Cards side by side, or `down` the screen, overlapping when they must.

    With `slots`, a card's `at` picks one of that many outlines, whose ids are `zone:0`, `zone:1`…
    """
    return compact(
        kind="row", id=zone.id, label=label, style=style, slots=slots, down=down, back=back
    )


def slot_id(zone: Zone, slot: int) -> str:
    return f"{zone.id}:{slot}"


def spot(id: str, *, style: str = "") -> Node:
    """Room for pieces, which line up in it."""
    return compact(kind="spot", id=id, style=style)


def box(*children: Node, style: str = "", down: bool = False, private: bool = False) -> Node:
    """Nodes in a line, across or `down`. At a seat, a `private` box is drawn for it alone."""
    return compact(kind="box", children=list(children), style=style, down=down, private=private)


def place(
    id: str,
    x: float,
    y: float,
    *,
    style: str = "",
    label: str | Text | None = None,
    art: str = "",
    caption: str = "",
    holds: Node | None = None,
    size: tuple[float, float] | None = None,
) -> Node:
    """A square of a board, `x` cells across and `y` down, one cell large unless `size` says.

    `label` names it for a screen reader, in place of its id. `art` and `caption` (a number or
    letter, never a word) are printed on it. It can hold a pile or row of its own.
    """
    return compact(
        id=id,
        x=x,
        y=y,
        style=style,
        label=label and as_text(label),
        art=art,
        caption=caption,
        holds=holds,
        size=size and list(size),
    )


def board(
    id: str,
    places: Iterable[Node] = (),
    *,
    cards: Zone | None = None,
    links: Iterable[tuple[str, str]] = (),
    style: str = "",
    cell: float = 1,
    grows: bool = False,
    upside_down_for: Iterable[int] = (),
    turns: bool = False,
) -> Node:
    """A grid, path or graph, drawn as large as there is room for.

    Each of `cards` lies on the place named by its `at`. `links` are drawn between places.
    `cell` is a cell's width over its height. Draw it for an upright phone: if it `turns`, a wide
    screen shows it on its side. A board that `grows` has no edge and can be panned and zoomed:
    its places are named `x,y`, and exist wherever a card lies or an option points.
    """
    return compact(
        kind="board",
        id=id,
        places=list(places),
        cards=None if cards is None else cards.id,
        links=[list(link) for link in links],
        style=style,
        cell=cell,
        grows=grows,
        upside_down_for=list(upside_down_for),
        turns=turns,
    )


def nodes_of(layout: Json, seat: int | None) -> Iterator[Node]:
    """Every node that is drawn for a viewer."""
    pending = [*layout["top"], *layout["centre"]]
    for owner, nodes in enumerate(layout["seats"]):
        pending += [node for node in nodes if owner == seat or not node.get("private")]
    while pending:
        node = pending.pop()
        yield node
        pending += node.get("children", [])
        pending += [place["holds"] for place in node.get("places", []) if "holds" in place]


def targets_of(view: Mapping[str, Any]) -> list[str]:
    """The id of everything on a viewer's table: seats, pieces, nodes, places, slots and cards."""
    layout = view["layout"]
    ids = [seat_id(seat) for seat in range(len(layout["seats"]))] + list(view["pieces"])
    for node in nodes_of(layout, view["seat"]):
        ids += [node["id"]] if "id" in node else []
        ids += [place["id"] for place in node.get("places", [])]
        ids += [f"{node['id']}:{slot}" for slot in range(node.get("slots", 0))]
        if zone := view["zones"].get(node.get("cards") or node.get("id")):
            ids += zone["cards"]
    return ids
