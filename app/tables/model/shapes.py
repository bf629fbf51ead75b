"""The table's part of what a viewer is sent. The API and the page take their types from it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from app.rules.engine.shapes import Json, MatchNews, MatchView, Op, TextView
from app.tables.model.settings import TableSettings

Status = Literal["lobby", "playing", "finished", "halted"]


class OccupantView(TypedDict):
    name: str
    avatar: int
    player: str | None
    bot: str | None
    guardian: str | None
    present: bool
    wins: int


class TableView(TypedDict):
    code: str
    game: str
    options: dict[str, bool | int]
    status: Status
    host: int | None
    match: str | None
    seats: list[OccupantView | None]
    played: int
    teams: list[int] | None
    house: Annotated[Json, TableSettings]
    spectators: int
    paused: int | None
    stand_ins: list[int]
    resigned: list[int]
    abandon: list[int]
    again: list[int]
    #: The seats that bots and clocks wait for, while they read how the game is won.
    reading: list[int]
    #: The milliseconds that are left of a match's agreed time.
    ends_in: int | None


class View(MatchView):
    table: TableView


class ChatNews(TypedDict):
    type: Literal["chat"]
    player: str | None
    name: str
    text: NotRequired[str | None]
    reaction: NotRequired[str]


class HintNews(TypedDict):
    type: Literal["hint"]
    prompt: str
    option: str
    why: TextView


class WhyNews(TypedDict):
    type: Literal["why"]
    prompt: str
    tap: str
    text: TextView


News = MatchNews | ChatNews | HintNews | WhyNews


class StateFrame(TypedDict):
    type: Literal["state"]
    seq: int
    view: View
    log: Sequence[News]


class PatchFrame(TypedDict):
    type: Literal["patch"]
    seq: int
    ops: Sequence[Op]
    events: Sequence[News]
