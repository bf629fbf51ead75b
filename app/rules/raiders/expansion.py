"""The points at which an expansion can differ from the base game. By default it does not."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from app.rules.engine import (
    Asking,
    Card,
    Chance,
    Face,
    Line,
    Node,
    Option,
    Piece,
    Question,
    Setup,
    Step,
)
from app.rules.raiders import numbers
from app.rules.raiders.cards import place_of
from app.rules.raiders.position import RaidersPosition

#: Part of a step, which may ask nothing.
Play = Iterable[Question]
#: Part of a step that says whether it took the place of the turn.
Interruption = Generator[Question, Any, bool]


class Action(Struct, eq=False):
    """Something that the player on turn can do."""

    name: str
    sort: Literal["main", "rascal", "free"]
    do: Callable[[], Step | None]
    cards: Sequence[Card] = ()
    cost: int = 0
    #: Which one, of several actions with one name and no cards.
    number: int = 0


class Holding(NamedTuple):
    """A public count for each seat: a column of the table's ledger."""

    label: str
    art: str
    counts: Sequence[int]


class SeatVariable:
    """An expansion's variable: a list of numbers, one a seat, kept in the game's state."""

    def __init__(self, start: int = 0) -> None:
        self.start = start

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, expansion: "Expansion", owner: type) -> list[int]:
        return expansion.game.state.tallies[self.name]


class Expansion:
    """`__init__` declares its zones, and may change the constants that the base game declares."""

    #: The table option that brings it in.
    option: ClassVar[str]

    def __init__(self, game: RaidersPosition) -> None:
        self.game = game
        for tally in vars(type(self)).values():
            if isinstance(tally, SeatVariable):
                game.state.tallies[tally.name] = [tally.start] * game.players

    # Setting up

    def deck_cards(self) -> Iterable[Face]:
        return ()

    def set_up(self) -> None:
        """The deck is shuffled, and the Convoy has yet to be dealt."""

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        """As `Game.constrain`, once the Threats are in their places."""

    # A turn

    def interrupt(self, seat: int) -> Interruption:
        """What happens before a seat's turn. True means that the step ends there."""
        yield from ()
        return False

    def main_actions(self, seat: int) -> Iterable[Option]:
        return ()

    def free_actions(self, seat: int) -> Iterable[Option]:
        return ()

    def reminder(self, seat: int) -> str | None:
        """A prompt for a seat that could now end its turn, and would regret it."""
        return None

    def allows_raid(self, seat: int, cards: Sequence[Card]) -> bool:
        """Whether these adjacent Goods, which do not match, can be raided all the same."""
        return False

    def extra_cards(self, seat: int, rascal: str) -> int:
        return 0

    def settle_revealed(self, seat: int) -> Play:
        """Deal with its own cards among those that the Chest or the Letter has revealed."""
        return ()

    def doubloons_gained(self, seat: int, due: int) -> int:
        """How many a seat would really get, of that many."""
        return due

    def before_doubloon(self, seat: int) -> Play:
        """A seat is about to take one doubloon from the reserve."""
        return ()

    def spy(self, seat: int) -> None:
        """A seat looks through the Spyglass."""

    # Threats

    def cannonballs_needed(self, needed: int) -> int:
        return needed

    def rescues(self, seat: int) -> bool:
        """Whether it saves a seat that is about to lose cards."""
        return False

    def defend(self, seat: int, exposed: Sequence[Card]) -> Asking[bool]:
        """As `rescues`, for an expansion that may have to ask first."""
        yield from ()
        return self.rescues(seat)

    # The end

    def before_scoring(self) -> Play:
        return ()

    def add_to_majorities(self, seat: int, counts: dict[str, int]) -> None:
        """Change a seat's count of each Good."""

    def majority_points(self, good: str, points: int) -> int:
        return points

    def known_majority_points(self, good: str, points: int) -> int:
        """As `majority_points`, by what everyone can see."""
        return points

    def score(self) -> Iterable[Line]:
        return ()

    # The table

    def harbour(self) -> Iterable[Node]:
        """Large things for everyone, above the Convoy."""
        return ()

    def shelf(self) -> Iterable[Node]:
        """Small things for everyone, beside the spot `shelf`."""
        return ()

    def kept(self, seat: int) -> Iterable[Node]:
        """What lies beside a seat's Ships."""
        return ()

    def holdings(self) -> Iterable[Holding]:
        return ()

    def pieces(self) -> Iterable[Piece]:
        return ()


class ExpandedGame(RaidersPosition):
    """A position, with the expansions that its table chose."""

    #: Those that a table may choose, in the order in which they have their say.
    catalogue: ClassVar[Sequence[type[Expansion]]] = ()

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.expansions = [each(self) for each in self.catalogue if self.options[each.option]]

    def doubloons_gained(self, seat: int, due: int) -> int:
        for expansion in self.expansions:
            due = expansion.doubloons_gained(seat, due)
        return due

    def prize(self, seat: int, card: Card) -> numbers.Prize:
        """What a seat would really win by raiding this card alone."""
        printed = numbers.PRIZES[place_of(card)]
        gained = self.doubloons_gained(seat, printed.doubloons)
        return printed if gained == printed.doubloons else printed._replace(doubloons=gained)
