"""Why a tap is not among a seat's answers. A game's `reasons.py` says, in its `why_not`.

It is asked in an imagined match that holds only what the seat sees now. So a reason can leak
nothing, and does not remember a card for the player either.
"""

from collections.abc import Iterable, Sequence
from random import Random

from app.rules.engine import Card, Chance, Game, Tap, Text, Turn, Zone, say
from app.rules.engine.layout import seat_id
from app.rules.engine.match import Match
from app.rules.engine.runner import Runner
from app.rules.engine.text import as_text
from app.rules.folders import module_of

#: What is said when neither the game nor the engine has anything better.
NO_REASON = "why_not_now"


def why_not(match: Match, seat: int, tap: str, after: Sequence[str] = ()) -> Text:
    """The reason for a seat that is being asked, and has already made the taps `after`."""
    return reasons(match, seat, [tap], after)[tap]


def reasons(
    match: Match,
    seat: int,
    taps: Iterable[str],
    after: Sequence[str] = (),
    runner: Runner | None = None,
) -> dict[str, Text]:
    """A reason for each id. A check for leaks passes the `runner` that the game is to read."""
    runner = runner or match.knowledge(seat).imagine(Chance("reasons"), forgets=lambda _: True)
    turn: Turn[Game] = Turn(runner, seat, Random(0))
    things, module = _things(runner.game, seat), module_of(type(runner.game), "reasons")
    usable, later = _offered(match, seat, after)
    if not (usable or later):
        # These taps begin no option, so the game need not make sense of them.
        after = ()
        usable, later = _offered(match, seat, after)
    picked = tuple(things.get(each, each) for each in after)

    def reason(id: str) -> Text:
        if id in usable:
            return say("why_usable")
        tap = things.get(id, id)
        is_unlisted_card = id.startswith("#") and id not in things
        if module and not is_unlisted_card and (given := module.why_not(turn, tap, picked)):
            return as_text(given)
        if id in later:
            return say("why_tap_first")
        zone = tap.zone if isinstance(tap, Card) else tap
        if isinstance(zone, Zone) and zone.owner not in (None, seat):
            return say("why_not_yours", seat=zone.owner)
        return say(NO_REASON)

    return {id: reason(id) for id in taps}


def _things(game: Game, seat: int) -> dict[str, Tap]:
    """By id, the seats, the zones and the cards that this seat can point at."""
    things: dict[str, Tap] = {seat_id(each): each for each in game.seats}
    for zone in game.all_zones:
        things[zone.id] = zone
        things |= {card.id: card for card in zone if zone.backs or card.seen_by >> seat & 1}
    return things


def _offered(match: Match, seat: int, after: Sequence[str]) -> tuple[set[str], set[str]]:
    """What can be tapped next, and what only later."""
    usable: set[str] = set()
    later: set[str] = set()
    for option in match.prompts[seat]["options"]:
        taps = option["taps"]
        if option.get("any_order") and set(after) <= set(taps):
            usable.update(taps)
        elif taps[: len(after)] == list(after):
            usable.update(taps[: len(after) + 1])
            later.update(taps[len(after) + 1 :])
    return usable, later
