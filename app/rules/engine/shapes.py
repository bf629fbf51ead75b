"""What a viewer is sent, as types. They are plain dicts, which go straight to the encoder.

The page's own types are written from these: see scripts/page-types.
"""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from app.rules.engine.result import Line, Result
from app.rules.engine.text import Text

Json = dict[str, Any]
#: Data that is made from a typed value and then only passed on is annotated with that type.
TextView = Annotated[Text, "Text"]
ResultView = Annotated[Json, Result]
LineView = Annotated[Json, Line]


class CardView(TypedDict):
    id: str
    #: None if the viewer may not see it.
    face: str | None
    at: NotRequired[int | str]
    up: NotRequired[bool]
    #: In a replay with every card open: the table could not see this one.
    secret: NotRequired[bool]


class ZoneView(TypedDict):
    cards: dict[str, CardView]
    count: NotRequired[int]


class PieceView(TypedDict):
    kind: Literal["pawn", "counter", "badge", "mark"]
    at: str
    style: NotRequired[str]
    art: NotRequired[str]
    text: NotRequired[TextView]
    label: NotRequired[TextView]
    number: NotRequired[int | str]
    owner: NotRequired[int]


class PlaceView(TypedDict):
    id: str
    x: float
    y: float
    size: NotRequired[tuple[float, float]]
    style: NotRequired[str]
    label: NotRequired[TextView]
    art: NotRequired[str]
    caption: NotRequired[str]
    holds: NotRequired["LayoutNodeView"]


class LayoutNodeView(TypedDict, total=False):
    kind: Literal["fan", "pile", "row", "spot", "box", "board"]
    id: str
    style: str
    label: str
    back: str
    browse: bool
    slots: int
    down: bool
    private: bool
    children: list["LayoutNodeView"]
    places: list[PlaceView]
    cards: str
    links: list[tuple[str, str]]
    cell: float
    grows: bool
    turns: bool
    upside_down_for: list[int]


class LayoutView(TypedDict):
    seating: Literal["round", "strip"]
    top: list[LayoutNodeView]
    centre: list[LayoutNodeView]
    seats: list[list[LayoutNodeView]]


class OptionView(TypedDict):
    id: str
    taps: list[str]
    label: str
    args: NotRequired[Json]
    art: NotRequired[str]
    style: NotRequired[str]
    confirm: NotRequired[bool]
    any_order: NotRequired[bool]
    then: NotRequired[TextView]


class FieldView(TypedDict):
    label: str
    max: int
    samples: list[str]


class FormView(TypedDict):
    option: str
    fields: list[FieldView]


class PromptView(TypedDict):
    id: str
    say: TextView
    options: list[OptionView]
    optional: bool
    text: NotRequired[FormView]
    closes_in: NotRequired[int]
    back: NotRequired[bool]
    bot_in: NotRequired[int]


class WaitingView(TypedDict):
    seats: list[int]
    due_next: NotRequired[int]
    say: NotRequired[TextView]
    closes_in: NotRequired[int]
    bot_in: NotRequired[int]


class MatchView(TypedDict):
    seat: int | None
    layout: LayoutView | None
    zones: dict[str, ZoneView]
    pieces: dict[str, PieceView]
    waiting: WaitingView | None
    prompt: PromptView | None
    result: ResultView | None


class Op(TypedDict):
    """An operation of RFC 6902."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: NotRequired[Any]


# What a patch tells of, for animation and the log. `from` is a keyword, hence the calls.

MoveNews = TypedDict(
    "MoveNews",
    {
        "type": Literal["move"],
        "from": str,
        "to": str,
        "was": NotRequired[str],
        "id": NotRequired[str],
        "face": NotRequired[str | None],
    },
)
ShuffleNews = TypedDict("ShuffleNews", {"type": Literal["shuffle"], "zone": str, "from": list[str]})


class TurnNews(TypedDict):
    type: Literal["turn"]
    zone: str
    was: NotRequired[str]
    id: NotRequired[str]
    face: NotRequired[str | None]


class WalkNews(TypedDict):
    type: Literal["walk"]
    piece: str
    route: list[str]


class SaidNews(TypedDict):
    type: Literal["log", "shout"]
    text: TextView


class ReportNews(TypedDict):
    type: Literal["report"]
    text: TextView
    sheet: list[LineView]


MatchNews = MoveNews | ShuffleNews | TurnNews | WalkNews | SaidNews | ReportNews
