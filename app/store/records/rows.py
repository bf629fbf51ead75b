"""What a table hands over when a match ends."""

from typing import Any, Literal, TypedDict

Ending = Literal["played_out", "resigned", "abandoned"]


class MatchRow(TypedDict):
    id: str
    table_id: int
    first_entry: int
    last_entry: int
    game: str
    options: dict[str, bool | int]
    rules_version: int
    started_at: int
    finished_at: int
    moves: int
    ending: Ending
    unrated: bool
    result: dict[str, Any]


class SeatRow(TypedDict):
    seat: int
    player_id: str | None
    bot: str | None
    bot_name: str | None
    avatar: int
    turn_order: int
    team: int | None
    rank: int
    score: int
    won: bool
    taken_over: bool
    hinted: bool
    resigned: bool
    unopened: bool
    excused: bool
    no_gain: bool
