"""Random matches of any game, at each of its table sizes and options."""

import random
from contextlib import suppress
from itertools import combinations, product
from math import prod

from app.rules.engine import Refusal, Setup
from app.rules.engine.match import Match
from app.rules.engine.records import Move, Record, decode_events, decode_move, encode
from app.rules.engine.runner import Runner

MOST_MOVES = 30_000
FEW = 12


def sampled(option):
    """An option's values; of a long range of numbers, only the ends and the default."""
    choices = option.choices
    return choices if len(choices) <= 6 else sorted({choices[0], option.default, choices[-1]})


def option_sets(rules):
    """Every mix of options if there are few; else none, each alone, each pair, and all."""
    options = rules.info.options
    names = [option.name for option in options]
    if prod(len(option.choices) for option in options) <= FEW:
        mixes = product(*(sampled(option) for option in options))
        return [dict(zip(names, values, strict=True)) for values in mixes]
    alone = [{o.name: value} for o in options for value in o.choices if value != o.default]
    flags = [option.name for option in options if option.default is False]
    pairs = [dict.fromkeys(pair, True) for pair in combinations(flags, 2)]
    return [{}, *alone, *pairs, {option.name: option.choices[-1] for option in options}]


def tables(rules):
    """Every (players, options) that the game allows. Where there are many options, the pairs of
    them take the table sizes in turn."""
    sets = option_sets(rules)
    for index, chosen in enumerate(sets):
        allowed = []
        for players in rules.info.players:
            with suppress(Refusal):
                allowed.append((players, rules.check_options(players, chosen)))
        is_one_of_many_pairs = len(chosen) == 2 and len(sets) > FEW and allowed
        yield from [allowed[index % len(allowed)]] if is_one_of_many_pairs else allowed


def table_name(rules, players, options):
    changed = [o for o in rules.info.options if options[o.name] != o.default]
    return "-".join(
        [rules.info.id, str(players), *(f"{o.name}={options[o.name]}" for o in changed)]
    )


def start(rules, players, options, seed, timed=False):
    return Match.start(rules, Setup(players, options, f"seed {seed}", seed % players, timed))


def started(rules, players, options):
    """A bare runner at its first question, as bots use."""
    game = rules(Setup(players, options, "seed"))
    game.set_up()
    return Runner(game)


def random_move(match, dice: random.Random):
    """Any move that is possible now: an option, a take-back, or the clock running out."""
    if match.clock and (not match.prompts or dice.random() < 0.3):
        return Move("time_up")
    seat = dice.choice(list(match.prompts))
    prompt = match.prompts[seat]
    if prompt.get("back") and dice.random() < 0.1:
        return Move("back", seat)
    return answering(prompt, seat, dice.randrange(len(prompt["options"])))


def answering(prompt, seat, option):
    typed = prompt.get("text")
    if typed and typed["option"] == str(option):
        return Move("answer", seat, option, [f"<è {n}>" for n in range(len(typed["fields"]))])
    return Move("answer", seat, option)


def make(match, move):
    if move.kind == "time_up":
        return match.time_up()
    prompt = match.prompts[move.seat]["id"]
    if move.kind == "back":
        return match.back(move.seat, prompt)
    return match.play(move.seat, prompt, str(move.option), move.text)


def stored(record):
    """A record as it comes back from the database."""
    move, events = decode_move(encode(record.move)), decode_events(encode(record.events))
    return Record(move, events, record.savepoint)


def restored(rules, records):
    match, restart = Match.restore(rules, records)
    assert restart is None, "replaying the stored moves gave other events"
    return match
