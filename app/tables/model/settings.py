"""How the host wants the table run, whatever the game. It can change in mid-match."""

from typing import Literal

from msgspec import Struct

Pace = Literal["brisk", "normal", "relaxed"]

#: By how much each pace stretches windows and pauses, and the time that a bot takes.
STRETCH: dict[Pace, tuple[float, float]] = {
    "brisk": (0.75, 0.5),
    "normal": (1, 1),
    "relaxed": (3, 1.5),
}
LONGEST_TURN = 600
MOST_TURN_DAYS = 30
#: The longest limit for a rated match that was made slow after the deal.
DAYS_IF_SLOWED = 7
#: The bot that gives hints, and plays in a person's place.
HELPER = "normal"


class TableSettings(Struct, frozen=True, gc=False):
    pace: Pace = "normal"
    #: After this long a bot answers for a person. 0 waits for ever.
    turn_seconds: int = 0
    hints: bool = True
    chat: bool = True
    unrated: bool = False
    #: Nobody new may sit down.
    locked: bool = False
    #: Shown on the home page, for anyone to join or watch.
    listed: bool = False
    #: A move can be taken back, if everyone agrees.
    undo: bool = True
    #: Played over days: being away is normal, and `turn_seconds` does not apply.
    slow: bool = False
    #: At a slow table, a bot makes a move that has waited this long. 0 waits for ever.
    turn_days: int = 0
