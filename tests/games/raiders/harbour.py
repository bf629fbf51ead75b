"""Positions of Raiders in which nothing happens but what a test asks for."""

from app.rules.raiders.rules import Raiders
from tavolata.testing import position

#: No two neighbours match.
PLAIN_CONVOY = "pistols-inn silver-beach sabres-tower jewels-pier cloth-inn"


def raiders(*options, players=2, state=None, tallies=None, **zones):
    """Nobody has a doubloon unless `state` says so, and so a turn ends with its Main action."""

    def adjust(game):
        game.state.tallies.update(tallies or {})
        for name, value in {"doubloons": [0] * players, **(state or {})}.items():
            setattr(game.state, name, value)

    zones = {"convoy": PLAIN_CONVOY, **zones}
    return position(Raiders, players, options=dict.fromkeys(options, True), state=adjust, **zones)


def ended(*options, players=2, state=None, **zones):
    """A match whose last round has been played."""
    over = {"turn": players, "last_round": 0, **(state or {})}
    return raiders(*options, players=players, state=over, **zones)


def take(match, seat, *taps):
    """Tap these cards or pieces, and press the button that comes up."""
    wanted = [option for option in match.options(seat) if _taps(option, taps)]
    assert wanted, f"{taps} cannot be taken: {sorted(match.options(seat))}"
    match.play(seat, wanted[0])


def _taps(option, taps):
    words = option.split()
    return words[: len(taps)] == list(taps) and "-" not in words[len(taps)]


def raids(match, seat):
    """The raids of more than one card, each as its faces."""
    options = (option.partition(" raid_") for option in match.options(seat))
    return {cards for cards, is_raid, _ in options if is_raid and " " in cards}


def scored(match, label):
    return next(line.values for line in match.result.sheet if line.label["key"] == label)


def cards(good, count):
    places = ("inn", "beach", "tower", "pier")
    return " ".join(f"{good}-{places[number % 4]}" for number in range(count)) + " "
