"""A tournament as the API and its socket give it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from app.store.tournaments.snapshot import EntrantStatus

#: `brief` has only your own table, and the top of the standings. `live` adds what tables are doing.
Detail = Literal["brief", "full", "live"]
#: `between` rounds, all tables are done and the next round has not begun.
Stage = Literal["entering", "playing", "between", "finished"]


@dataclass(frozen=True, slots=True)
class RoundSeat:
    """A bot has no `player`. Someone erased, or private to you, has neither that nor a `name`."""

    player: str | None
    name: str
    avatar: int
    bot: bool
    team: int | None
    rank: int | None
    points: float | None
    #: They never opened the table, which puts them last whatever the match's record says.
    absent: bool = False


@dataclass(frozen=True, slots=True)
class RoundTable:
    number: int
    #: Null if someone at it is private to you.
    code: str | None
    #: Its id among the records, once it is there.
    match: str | None
    #: A `void` table has ended with no result, and gives no points.
    status: Literal["playing", "finished", "void"]
    corrected: bool
    #: The ids of its people.
    players: list[str]
    #: In order of play, with the bots.
    seats: list[RoundSeat]


@dataclass(frozen=True, slots=True)
class TableActivity:
    """What an unfinished table is doing. The lists hold seats."""

    number: int
    moves: int
    #: A guess from how long this game usually takes, from 0 to under 1.
    progress: float
    awaited: list[int]
    away: list[int]
    #: People for whom a bot is playing.
    stand_ins: list[int]
    #: A fault in the game's code has stopped it.
    halted: bool


@dataclass(frozen=True, slots=True)
class StandingRow:
    """Someone who is private to you has no `player` and no `name`."""

    player: str | None
    name: str
    avatar: int
    status: EntrantStatus
    rank: int
    points: float
    played: int
    #: First places: the first tie-break.
    wins: int
    #: The average points of the rivals met: the second.
    opponents: float
    #: The points of each round so far, or null for one with no result.
    rounds: list[float | None]


@dataclass(frozen=True, slots=True)
class NamedPlayer:
    player: str | None
    name: str


@dataclass(frozen=True, slots=True)
class YourPart:
    organiser: bool
    #: Null if you have not entered.
    status: EntrantStatus | None
    #: The number of your table in this round.
    table: int | None


@dataclass(slots=True)
class TournamentView:
    id: str
    code: str
    name: str
    club: str | None
    stage: Stage
    #: The last round that has begun, from 1. It is 0 before the first.
    round: int
    rounds: int
    table_size: int
    games: list[str]
    options: list[dict[str, bool | int]]
    slow: bool
    round_minutes: int
    chat: bool
    hints: bool
    locked: bool
    paused: bool
    #: When bots finish the round. A pause puts it off.
    ends_at: datetime | None
    #: The milliseconds that are left until then.
    ends_in: int | None
    #: How many will be seated in the next round, and how many tables this one waits for.
    entrants: int
    unfinished: int
    you: YourPart
    organisers: list[NamedPlayer]
    tables: list[RoundTable]
    standings: list[StandingRow]
    #: Only for an organiser.
    removed: list[NamedPlayer]
    invite: str = ""
    #: Only for an organiser: the projector's page, which shows every name to whoever opens it.
    screen: str | None = None
    activity: list[TableActivity] | None = None
