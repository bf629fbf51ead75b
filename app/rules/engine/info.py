"""What the catalogue says of a game, and what a match of it starts from."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from app.rules.engine.refusal import Refusal

OptionValues = dict[str, Any]


class TableOption(Struct, frozen=True):
    """A variant that the host may choose. Its texts are `option_NAME` and `option_NAME_help`."""

    name: str
    default: bool | int = False
    choices: tuple[bool | int, ...] = (False, True)
    #: The host can also draw lots among the switches that share this name. Its text is `lot_NAME`.
    lot: str = ""
    #: Another reading of the rulebook, not a variant from it. The lobby folds these away.
    house_rule: bool = False


class Ratings(Struct, frozen=True):
    """How much of each a game takes, as its rulebook rates it."""

    complexity: int
    concentration: int
    strategy: int
    luck: int


class Info(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    #: The deck whose sprite and card names the game uses.
    deck: str
    players: tuple[int, ...]
    age: int
    minutes: tuple[int, int]
    #: The rulebook's own groups; each has a text `category_NAME`.
    categories: tuple[str, ...] = ()
    options: tuple[TableOption, ...] = ()
    #: Raised whenever a correction changes how a match can go.
    version: int = 1
    ratings: Ratings | None = None
    #: The pictures of the goal card: for each line of the text `goal`, symbols parted by spaces.
    goal_art: tuple[str, ...] = ()
    #: Whether a seat plays with the colour of its own monster: see `Setup.colours`.
    picks_colour: bool = False
    #: The colours that the game keeps for its own use, which no seat may have.
    reserved_colours: tuple[int, ...] = ()
    #: Whether the moves tell of the players' own lives. Only those who played get them afterwards.
    personal: bool = False

    def with_defaults(self, stored: OptionValues) -> OptionValues:
        """Stored options, and today's default for any that the game has gained since."""
        return {option.name: option.default for option in self.options} | stored

    def complete(self, chosen: Mapping[str, object]) -> OptionValues:
        """Every option's value, from those that were chosen and the defaults."""
        known = {option.name: option for option in self.options}
        for name, value in chosen.items():
            if name not in known:
                names = ", ".join(known) or "none"
                raise Refusal("unknown_option", f"No such option. {self.name} has: {names}.")
            option = known[name]
            if type(value) is not type(option.default) or value not in option.choices:
                choices = ", ".join(str(choice).lower() for choice in option.choices)
                raise Refusal("bad_option", f"The option {name} takes one of: {choices}.")
        return {name: chosen.get(name, option.default) for name, option in known.items()}


class Setup(Struct, frozen=True, omit_defaults=True):
    players: int
    #: Complete and checked: see `Game.check_options`.
    options: OptionValues
    #: Secret for as long as the match runs.
    seed: str
    first: int = 0
    #: Without a clock, pauses vanish and windows wait for everyone.
    timed: bool = False
    #: Starts every prompt id, so that a table's next match reuses none.
    number: int = 1
    #: Windows wait for everyone, but pauses stay: people who share a device answer in turn.
    patient: bool = False
    #: The colour of each seat's monster, from 0 to 7 and all different. Empty if nobody picked.
    colours: tuple[int, ...] = ()
