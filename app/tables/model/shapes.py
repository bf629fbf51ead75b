"""The table's part of what a viewer is sent. The API and the page take their types from it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from app.rules.engine.shapes import Json, MatchNews, MatchView, Op, TextView
from app.tables.model.conduct import Showed
from app.tables.model.loan import Stage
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


class UndoView(TypedDict):
    id: int
    seat: int
    showed: Showed
    #: Whether agreeing would make a rated match unrated.
    rated: bool
    refused_by: int | None


class LeaverView(TypedDict):
    seat: int
    name: str
    avatar: int


class LoanView(TypedDict):
    seat: int
    #: Who asked for it. Their name is shown only while they ask or play.
    player: str
    name: str | None
    stage: Stage
    #: The seats whose yes it waits for.
    missing: list[int]
    #: Whether granting it keeps anyone's rating from rising.
    rated: bool


class RoundView(TypedDict):
    """A table's place in its tournament."""

    code: str
    round: int
    number: int
    #: The milliseconds until bots finish the match, while the round's clock runs.
    ends_in: int | None
    finishing: bool
    #: The seats of those who have dropped out, or were removed.
    left: list[int]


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
    undo: UndoView | None
    #: For each of `abandon`, `again` and `undo` that is open, the seats that it waits for.
    missing: dict[str, list[int]]
    #: The people who were dealt into this match, and have left the table since.
    left: list[LeaverView]
    loans: list[LoanView]
    #: The seats that bots and clocks wait for, while they read how the game is won.
    reading: list[int]
    #: The milliseconds that are left of a match's agreed time.
    ends_in: int | None
    tournament: RoundView | None


class View(MatchView):
    table: TableView
    #: The host removed this viewer from their seat.
    removed: NotRequired[bool]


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
