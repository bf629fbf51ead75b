"""The moments of a game that are worth looking at, worked out with no browser."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

from msgspec import to_builtins

from app.rules.engine.audience import SPECTATORS, viewer_at
from app.rules.engine.views import Patch
from app.testing.playing import make, random_move, start, tables

#: Long for a first name, and two of them begin alike.
NAMES = (
    "Massimiliano",
    "Nonno Giuseppe",
    "Mariagrazia",
    "Nonna Giovanna",
    "Alessandro",
    "Puzzolone",
    "Margherita",
    "Gianfranco",
)
MATCHES = 2
MOST_MOVES = 1500
#: Moves within which a table is taken to be as full as before.
STRETCH = 10


@dataclass
class Moment:
    name: str
    view: dict
    #: What has been tapped so far of a move with several taps.
    taps: list = field(default_factory=list)
    events: list = field(default_factory=list)


def fullest_table(rules):
    """The most players, since they are the hardest to fit, with the fewest variants."""
    return max(tables(rules), key=lambda table: table[0])


def fullest_tables(rules):
    """That table, and the one of its size with the most variants."""
    players, plain = fullest_table(rules)
    same_size = [options for size, options in tables(rules) if size == players]
    varied = max(same_size, key=lambda options: sum(options[name] != plain[name] for name in plain))
    return [(players, plain)] if varied == plain else [(players, plain), (players, varied)]


def moments(rules, summary, chosen_tables=None):
    """For each kind of prompt, the time when it offered most; then a score, the end and a TV."""
    found = {}
    for players, options in chosen_tables or fullest_tables(rules):
        for seed in range(MATCHES):
            match, _ = start(rules, players, options, seed, timed=True)
            _collect(match, random.Random(seed), table_of(match, summary), found)
    chosen = [moment for _, moment in found.values()]
    return sorted([*chosen, *_with_a_rival_away(chosen[0])], key=_scene)


def _with_a_rival_away(moment):
    view = deepcopy(moment.view)
    seats = view["table"]["seats"]
    if len(seats) > 1:
        rival = (view["seat"] + 1) % len(seats)
        seats[rival]["present"] = False
        yield Moment("away", view | {"prompt": None, "waiting": {"seats": [rival]}})


def moments_after(match, summary, most_moves):
    """The same by name, from a position that random play would hardly reach."""
    found = {}
    _collect(match, random.Random(0), table_of(match, summary), found, most_moves)
    return {name: moment for name, (_, moment) in found.items()}


def table_of(match, summary):
    """A lobby's summary, made over for this match and these names."""
    setup, person = match.game.setup, summary["seats"][0]
    seats = [
        person | {"name": name, "player": f"player{seat}", "avatar": seat * 7 % 48, "present": True}
        for seat, name in enumerate(NAMES[: setup.players])
    ]
    return summary | {
        "status": "playing",
        # The page lays a table out once for each match.
        "match": f"{setup.players} {setup.options} {setup.seed}",
        "options": setup.options,
        "seats": seats,
        "teams": match.game.teams,
    }


def _scene(moment):
    """Moments that share a seat and a match are drawn without building the table again."""
    return moment.view["table"]["match"], str(moment.view["seat"])


def _collect(match, dice, table, found, most_moves=MOST_MOVES):
    def keep(name, fullness, viewer, **more):
        if name not in found or fullness > found[name][0]:
            view = to_builtins(match.view(viewer) | {"table": table})
            found[name] = fullness, Moment(name, view, **more)

    for number in range(most_moves):
        for seat, prompt in match.prompts.items():
            key, options = prompt["say"]["key"], prompt["options"]
            buttons = sum(not option["taps"] for option in options)
            # A later table is mostly a fuller one.
            fullness = buttons, len(options), number // STRETCH
            keep(key, fullness, viewer_at(seat))
            if begun := next((each for each in options if _takes_more(each)), None):
                keep(f"{key}-begun", fullness, viewer_at(seat), taps=begun["taps"][:1])
            if prompt.get("back"):
                keep("take-back", fullness, viewer_at(seat))
        keep("watching", number // STRETCH, SPECTATORS)
        record = make(match, random_move(match, dice))
        events = to_builtins(Patch(record.events, viewer_at(0)).events)
        if match.result:
            table = table | {"status": "finished", "played": 2}
            keep("result", len(match.result.sheet), viewer_at(0))
            return
        if reports := [event for event in events if event["type"] == "report"]:
            keep("report", 0, viewer_at(0), events=reports)


def _takes_more(option):
    return len(option["taps"]) > 1 or (option["taps"] and option.get("confirm"))
