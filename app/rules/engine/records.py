"""A move as it is stored: what was done, what happened, and perhaps a point to resume from."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Raw, Struct, convert, json

from app.rules.engine.events import Ended, Event
from app.rules.engine.result import Result
from app.rules.engine.text import as_json


class Move(Struct, omit_defaults=True, gc=False):
    #: A `restart` replays a step from its checkpoint, after the rules were corrected.
    #: `time_up` ends a pause or a window, and `full_time` the match's agreed time.
    #: An `undo` draws the table anew, as it stood before an earlier move.
    kind: Literal[
        "start", "answer", "back", "time_up", "full_time", "restart", "resign", "abandon", "undo"
    ]
    seat: int | None = None
    option: int | None = None
    text: list[str] | None = None
    #: A bot answered in a person's place.
    stand_in: bool = False
    #: It did so in a window, by their standing order. That is no taking over of their seat.
    by_order: bool = False
    #: The answer only let a window go by. A bot's own seat does without it.
    passed: bool = False
    #: For an `undo`, the number of the first move that it takes back. The deal's is 0.
    undoes: int | None = None

    @property
    def is_choice(self) -> bool:
        """Whether it is a move that its seat might want back."""
        return self.kind == "answer" and not (self.passed or self.by_order)


class Record(Struct, gc=False):
    move: Move
    events: list[Event]
    #: Present when the move began a new step, or is an undo. Secret while the match runs.
    savepoint: bytes | None = None


class SavedMove(Move, omit_defaults=True, gc=False, rename={"text": "typed"}):
    """Within a savepoint, that name is how erasing a player finds what they typed."""

    text: list[str] | None = None


class Savepoint(Struct, array_like=True, omit_defaults=True):
    checkpoint: Raw
    #: How many prompts each seat had been given.
    prompts_given: list[int]
    #: How many of the record's events came before the checkpoint.
    events_before: int
    #: After an undo to the middle of a step, the moves that lead there from the checkpoint.
    since: list[SavedMove] = []


encode = json.Encoder(enc_hook=as_json).encode
decode_move = json.Decoder(Move).decode
decode_events = json.Decoder(list[Event]).decode
decode_savepoint = json.Decoder(Savepoint).decode


def since_savepoint(records: Sequence[Record]) -> Sequence[Record]:
    """The records that resuming needs: the last with a savepoint, and those after it."""
    last = max(index for index, record in enumerate(records) if record.savepoint)
    return records[last:]


def result_of(record: Record) -> Result | None:
    """The match's result, if this was its last move."""
    last = record.events[-1] if record.events else None
    return convert(last.result, Result) if type(last) is Ended else None
