"""Random matches of any game, at each of its table sizes and options."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, product
from math import prod
from typing import Any

from app.rules.engine import Game, OptionValues, Refusal, Setup, TableOption
from app.rules.engine.audience import SPECTATORS
from app.rules.engine.match import Match
from app.rules.engine.records import Move, Record, decode_events, decode_move, encode
from app.rules.engine.runner import Runner

MOST_MOVES = 30_000
FEW = 12
#: Whatever a random move types begins with this.
TYPED_MARK = "<è"
#: About how many moves of a game get the costly checks, spread over its tables.
CLOSE_LOOKS = 900


def sampled(option: TableOption) -> Sequence[bool | int]:
    """An option's values; of a long range of numbers, only the ends and the default."""
    choices = option.choices
    return choices if len(choices) <= 6 else sorted({choices[0], option.default, choices[-1]})


def option_sets(rules: type[Game]) -> list[OptionValues]:
    """The mixes of variants; then each house rule alone, and all of them together."""
    variants = [option for option in rules.info.options if not option.house_rule]
    house = {option.name: option.choices[-1] for option in rules.info.options if option.house_rule}
    alone = [{name: value} for name, value in house.items()] if len(house) > 1 else []
    # A house rule may matter only within a variant.
    with_variants = [_all_of(variants) | house] if house and variants else []
    return [*_mixes(variants), *alone, *([house] if house else []), *with_variants]


def _all_of(options: Sequence[TableOption]) -> OptionValues:
    return {option.name: option.choices[-1] for option in options}


def _mixes(options: Sequence[TableOption]) -> list[OptionValues]:
    """Every mix of options if there are few; else none, each alone, each pair, and all."""
    names = [option.name for option in options]
    if prod(len(option.choices) for option in options) <= FEW:
        mixes = product(*(sampled(option) for option in options))
        return [dict(zip(names, values, strict=True)) for values in mixes]
    alone = [{o.name: value} for o in options for value in o.choices if value != o.default]
    flags = [option.name for option in options if option.default is False]
    pairs = [dict.fromkeys(pair, True) for pair in combinations(flags, 2)]
    return [{}, *alone, *pairs, _all_of(options)]


def tables(rules: type[Game]) -> Iterator[tuple[int, OptionValues]]:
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


def table_name(rules: type[Game], players: int, options: OptionValues) -> str:
    changed = [o for o in rules.info.options if options[o.name] != o.default]
    return "-".join(
        [rules.info.id, str(players), *(f"{o.name}={options[o.name]}" for o in changed)]
    )


def start(
    rules: type[Game], players: int, options: OptionValues, seed: int, timed: bool = False
) -> tuple[Match, Record]:
    return Match.start(rules, Setup(players, options, f"seed {seed}", seed % players, timed))


def started(rules: type[Game], players: int, options: OptionValues) -> Runner:
    """A bare runner at its first question, as bots use."""
    game = rules(Setup(players, options, "seed"))
    game.set_up()
    return Runner(game)


def random_move(match: Match, dice: random.Random) -> Move:
    """Any move that is possible now: an option, a take-back, or the clock running out."""
    game = match.game
    if game.setup.timed and game.match_seconds and not game.out_of_time and dice.random() < 0.01:
        return Move("full_time")
    if match.clock and (not match.prompts or dice.random() < 0.3):
        return Move("time_up")
    seat = dice.choice(list(match.prompts))
    prompt = match.prompts[seat]
    if prompt.get("back") and dice.random() < 0.1:
        return Move("back", seat)
    return answering(prompt, seat, dice.randrange(len(prompt["options"])))


def answering(prompt: Mapping[str, Any], seat: int, option: int) -> Move:
    typed = prompt.get("text")
    if typed and typed["option"] == str(option):
        return Move(
            "answer", seat, option, [f"{TYPED_MARK} {n}>" for n in range(len(typed["fields"]))]
        )
    return Move("answer", seat, option)


def make(match: Match, move: Move) -> Record:
    if move.seat is None:
        return match.full_time() if move.kind == "full_time" else match.time_up()
    prompt = match.prompts[move.seat]["id"]
    if move.kind == "back":
        return match.back(move.seat, prompt)
    return match.play(move.seat, prompt, str(move.option), move.text)


def stored(record: Record) -> Record:
    """A record as it comes back from the database."""
    move, events = decode_move(encode(record.move)), decode_events(encode(record.events))
    return Record(move, events, record.savepoint)


def restored(rules: type[Game], records: Sequence[Record]) -> Match:
    match, restart = Match.restore(rules, records)
    assert restart is None, "replaying the stored moves gave other events"
    return match


class RandomMatch:
    """A whole random match, kept as stored records, with a sample of moments to look at."""

    def __init__(self, rules: type[Game], players: int, options: OptionValues, timed: bool) -> None:
        self.rules = rules
        self.dice = random.Random(f"{table_name(rules, players, options)} {timed}")
        self.match, first = start(rules, players, options, self.dice.randrange(10**6), timed)
        self.viewers = [1 << seat for seat in range(players)] + [SPECTATORS]
        self.records = [stored(first)]
        while not self.match.result:
            assert len(self.records) < MOST_MOVES, "the match does not end"
            self.records.append(stored(make(self.match, random_move(self.match, self.dice))))
        self.looks = max(6, CLOSE_LOOKS // (2 * len(list(tables(rules)))))

    def moments(self) -> list[int]:
        """Some numbers of records played so far, always with the first move and the last."""
        played = range(1, len(self.records))
        return sorted({1, played[-1], *self.dice.sample(played, min(self.looks, len(played)))})
