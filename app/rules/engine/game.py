"""What every game is: zones, a record of variables, a set-up, and a step that repeats."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NoReturn

from msgspec import to_builtins

from app.rules.engine.audience import NOBODY, only
from app.rules.engine.cards import Card, Sight, Zone
from app.rules.engine.chance import Chance
from app.rules.engine.events import Json, Reported
from app.rules.engine.info import Info, OptionValues, Setup
from app.rules.engine.pieces import Piece
from app.rules.engine.questions import Step
from app.rules.engine.refusal import Refusal
from app.rules.engine.result import GameOver, Line, Result, best
from app.rules.engine.tabletop import Tabletop
from app.rules.engine.text import Text, as_text


class Game(Tabletop, ABC):
    """`__init__` declares the zones and `self.state`, a msgspec Struct, and touches no card.

    Between steps those two are the whole position: nothing else on the object may change.
    """

    info: ClassVar[Info]
    #: Numbers that the game's texts, lessons and art write as `${name}`, so that they stand once.
    printed: ClassVar[Mapping[str, int | str]] = {}
    state: Any

    def __init__(self, setup: Setup) -> None:
        super().__init__(Chance(setup.seed))
        self.setup = setup
        self.players = setup.players
        self.seats = range(setup.players)
        self._thrice_round = [*self.seats] * 3
        self.first = setup.first
        self.options = setup.options
        #: Each seat's team, or None when everyone plays alone.
        self.teams: list[int] | None = None
        #: A game that is played for an agreed time sets this. The table's clock then sets
        #: `out_of_time`, as a recorded move. A match with no clock must still end by itself.
        self.match_seconds = 0
        self.out_of_time = False

    # What a game provides

    @abstractmethod
    def set_up(self) -> None:
        """Fill the zones, shuffle and deal."""

    @abstractmethod
    def step(self) -> Step:
        """Play on a little, usually one turn. Called again and again until `finish`."""

    @abstractmethod
    def layout(self) -> Json:
        """Where things go on the table."""

    def pieces(self) -> Iterable[Piece]:
        """The pawns, counters, badges and marks on the table right now."""
        return ()

    @classmethod
    def check_table(cls, players: int, options: OptionValues) -> None:
        """Raise a `Refusal` if these options do not go with this many players."""

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        """After `unseen` were re-dealt at random, swap their faces until the rules allow them."""

    # What a game can use

    @classmethod
    def check_options(cls, players: int, chosen: Mapping[str, object]) -> OptionValues:
        """Every option's value for a table of this size, or a `Refusal` that says what is wrong."""
        if players not in cls.info.players:
            sizes = ", ".join(map(str, cls.info.players))
            raise Refusal("bad_seats", f"{cls.info.name} takes this many players: {sizes}.")
        options = cls.info.complete(chosen)
        cls.check_table(players, options)
        return options

    def zone(
        self, id: str, sight: Sight = Sight.HIDDEN, *, owner: int | None = None, backs: bool = False
    ) -> Zone:
        """Declare a zone. With `backs`, its unseen cards lie there one by one and can be tapped."""
        holders = NOBODY
        if owner is not None and sight in (Sight.OWNER, Sight.TEAM):
            holders = only(*self.side_of(owner)) if sight is Sight.TEAM else only(owner)
        zone = Zone(id, sight, holders, owner, backs)
        self.all_zones.append(zone)
        return zone

    def zones(self, id: str, sight: Sight = Sight.HIDDEN, *, backs: bool = False) -> list[Zone]:
        """Declare one zone for each seat: `hand0`, `hand1`…"""
        return [self.zone(f"{id}{seat}", sight, owner=seat, backs=backs) for seat in self.seats]

    def after(self, seat: int, steps: int = 1) -> int:
        """The seat that many places clockwise; negative steps go the other way."""
        return (seat + steps) % self.players

    def around(self, seat: int, direction: int = 1) -> list[int]:
        """Every seat in playing order, from this one."""
        start, players = seat + self.players, self.players
        return self._thrice_round[start : start + direction * players : direction]

    def others(self, seat: int, direction: int = 1) -> list[int]:
        return self.around(seat, direction)[1:]

    def side_of(self, seat: int) -> list[int]:
        """A seat and its partners."""
        if self.teams is None:
            return [seat]
        return [other for other in self.seats if self.teams[other] == self.teams[seat]]

    def report(self, sheet: Iterable[Line], title: str | Text) -> None:
        """Show everyone how a round was scored. Follow it with a pause, to give time to read."""
        if self.events is not None:
            self.events.append(
                Reported({"text": as_text(title), "sheet": to_builtins(list(sheet))})
            )

    def finish(
        self,
        reason: str | Text,
        scores: Sequence[int],
        *,
        unit: str | Text = "points",
        standing: Sequence[Any] | None = None,
        winners: Iterable[int] | None = None,
        sheet: Iterable[Line] = (),
    ) -> NoReturn:
        """End the match here and now.

        Seats rank by `standing`, higher first, which is the scores unless given: use tuples for
        tie-breaks. The best win, unless `winners` says otherwise; it may be empty.
        """
        standing = scores if standing is None else standing
        won = best(standing) if winners is None else sorted(winners)
        order = [(True,) if seat in won else (False, standing[seat]) for seat in self.seats]
        ranks = [1 + sum(other > mine for other in order) for mine in order]
        result = Result(won, list(scores), ranks, as_text(reason), list(sheet), as_text(unit))
        result.cooperative = len(self.side_of(0)) == self.players
        raise GameOver(result)
