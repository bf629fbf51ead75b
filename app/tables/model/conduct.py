"""What people do about a match besides moving, and how that changes its result."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.rules.engine import Game, say
from app.rules.engine.result import Result

Seats = frozenset[int]
#: What a move showed its maker: new cards, a roll or a shuffle, or neither. With `since`, they
#: have seen new cards in the moves after it.
Showed = Literal["cards", "chance", "since", "nothing"]


class UndoRequest(Struct, frozen=True, omit_defaults=True):
    #: It counts the match's requests. The move's number is not shown: it would count secret moves.
    id: int
    seat: int
    #: The number of the move that would be taken back.
    move: int
    showed: Showed
    agreed: Seats = frozenset()
    refused_by: int | None = None


class Conduct(Struct, frozen=True, omit_defaults=True):
    #: The seat that paused the match.
    paused: int | None = None
    #: People for whom a bot plays until they return.
    stand_ins: Seats = frozenset()
    #: People for whom a bot plays to the end.
    resigned: Seats = frozenset()
    hinted: Seats = frozenset()
    #: Those who would abandon the match and, once it is over, those who would play again.
    abandon: Seats = frozenset()
    again: Seats = frozenset()
    #: Newcomers who are reading how the game is won, and all who have had their time for that.
    reading: Seats = frozenset()
    briefed: Seats = frozenset()
    #: Bots play every seat to the end, whoever is there.
    left_to_bots: bool = False
    undo: UndoRequest | None = None
    undos_asked: int = 0
    #: Those who were away at the deal, and then looked at the match without making a move.
    opened: Seats = frozenset()
    #: People who have given up their seat since the deal, or lost it.
    left: Seats = frozenset()
    #: People whose cards went to someone else. The match counts for them only if their seat wins.
    excused: Seats = frozenset()
    #: People who chose who would play another's cards, and so cannot gain rating.
    no_gain: Seats = frozenset()


def after_resignations(game: Game, people: Collection[int], resigned: Seats) -> Result | None:
    """The result, if these resignations leave no contest or no person to play it."""
    beaten = set()
    for seat in resigned:
        side = game.side_of(seat)
        if all(partner in resigned for partner in side if partner in people):
            beaten.update(side)
    left = [seat for seat in game.seats if seat not in beaten]
    one_side = bool(left) and left == game.side_of(left[0])
    if not (resigned.issuperset(people) or (beaten and one_side)):
        return None
    ranks = _ranks([(seat in beaten, seat in resigned) for seat in game.seats])
    winners = [seat for seat in left if one_side and seat not in resigned]
    return _unscored("ended_by_resignation", winners, ranks)


def abandoned(game: Game) -> Result:
    return _unscored("ended_by_agreement", [], [1] * game.players)


def with_resigned_last(result: Result, resigned: Seats) -> Result:
    """Whoever resigned comes last, however well the bot played on for them."""
    ranks = _ranks([(seat in resigned, rank) for seat, rank in enumerate(result.ranks)])
    winners = [seat for seat in result.winners if seat not in resigned]
    if result.winners and not winners:
        winners = [seat for seat, rank in enumerate(ranks) if rank == 1]
    return replace(result, winners=winners, ranks=ranks)


def _ranks(order: Sequence[tuple[int, int]]) -> list[int]:
    return [1 + sum(other < mine for other in order) for mine in order]


def _unscored(reason: str, winners: list[int], ranks: list[int]) -> Result:
    return Result(winners, [0] * len(ranks), ranks, say(reason), [], say("points"))
