"""Measure the bots against each other, and rewrite the tables in docs/bots.md.

Results are saved in bots.json after every pair of matches, so a run can be stopped and taken up
again.
"""

import argparse
import json
import re
import time
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

from app.bots import workers
from app.bots.search import FULL_BUDGET
from app.bots.simulation import SEER, Series, interval, paired_interval, simulate
from app.bots.styles import style_of
from app.rules.engine import Refusal, Setup
from app.rules.registry import games

RESULTS = Path(__file__).with_suffix(".json")
PAGE = Path(__file__).parents[1] / "docs" / "bots.md"
SMALL_BUDGET = 1_000


class Contest(NamedTuple):
    level: str
    rival: str
    matches: int
    budget: int = SMALL_BUDGET
    #: Whether `rival` takes every other seat of the largest table.
    full_table: bool = False


#: Where there is no rival, `level` fills the table.
CONTESTS = {
    "random": Contest("random", "random", 100),
    "easy": Contest("easy", "random", 100),
    "beatable": Contest("easy", "normal", 100),
    "normal": Contest("normal", "random", 400),
    "hard": Contest("hard", "normal", 100),
    "full": Contest("hard", "normal", 0, FULL_BUDGET),
    "seer": Contest(SEER, "normal", 0),
    "table-easy": Contest("easy", "random", 120, full_table=True),
    "table-normal": Contest("normal", "easy", 120, full_table=True),
    "table-hard": Contest("hard", "normal", 48, full_table=True),
}
#: How many players take on the game itself.
UNOPPOSED = {"monster-adventure": 2, "mostro-solitario": 1, "neuro alone": 1}
DUELS = [game for game in games() if game not in UNOPPOSED]

#: By row and contest: the matches played, the wins, and the sum of each pair's wins squared.
Results = dict[str, dict[str, list[float]]]


def largest_table(game: str) -> int:
    """The most who can play with the default options."""
    rules = games()[game]
    for players in sorted(rules.info.players, reverse=True):
        with suppress(Refusal):
            rules.check_options(players, {})
            break
    return players


def even_share(game: str) -> float:
    """What a bot as good as the others would win at the largest table."""
    rules, players = games()[game], largest_table(game)
    match = rules(Setup(players, rules.check_options(players, {}), ""))
    return len(match.side_of(0)) / players


class Pair(NamedTuple):
    """Two matches. In a duel the rivals play the same deal in both, and swap seats."""

    row: str
    contest: str
    number: int

    def wins(self) -> float:
        rules, contest = games()[self.row.split()[0]], CONTESTS[self.contest]
        if contest.full_table:
            levels = [contest.level] + [contest.rival] * (largest_table(self.row) - 1)
            options = rules.check_options(len(levels), {})
            series = Series(rules, levels, options, "table", contest.budget)
            numbers = 2 * self.number, 2 * self.number + 1
            return sum(dict(series.play(n).shares).get(n % len(levels), 0) for n in numbers)
        if self.row in UNOPPOSED:
            levels, repeats = [contest.level] * UNOPPOSED[self.row], 1
        else:
            # In a game for four only, partners sit opposite each other.
            levels = [contest.level, contest.rival] * (1 if 2 in rules.info.players else 2)
            repeats = 2
        options = rules.check_options(len(levels), {})
        series = Series(rules, levels, options, str(self.number), contest.budget, repeats)
        return simulate(series, 2, jobs=1).wins[0]


def makes_sense(row: str, name: str) -> bool:
    style = style_of(games()[row.split()[0]])
    has_hard_bot = bool(style.horizon or style.choose_hard)
    if CONTESTS[name].full_table:
        return has_hard_bot and row in DUELS and largest_table(row) > 2
    if name in ("full", "seer"):
        return style.horizon > 0 and not (name == "full" and style.choose_hard)
    if name == "hard":
        return has_hard_bot
    return name != ("beatable" if row in UNOPPOSED else "random")


def cell(results: Results, row: str, name: str) -> str:
    if name == "seats":
        return f"{largest_table(row)}, {100 * even_share(row):.0f}"
    matches, wins, squares = results.get(row, {}).get(name, (0, 0, 0))
    if not matches:
        return "as `normal`" if name == "hard" and not makes_sense(row, name) else "not measured"
    if row in UNOPPOSED or CONTESTS[name].full_table:
        low, high = interval(wins, int(matches))
    else:
        low, high = paired_interval(wins, squares, int(matches) // 2)
    return f"**{100 * wins / matches:.0f}** ({100 * low:.0f}–{100 * high:.0f}) of {matches:,}"


def table(results: Results, rows: list[str], titles: dict[str, str]) -> str:
    lines = [["Game", *titles.values()], ["---"] * (1 + len(titles))]
    for row in rows:
        mark = " †" if "tactics" in games()[row.split()[0]].info.categories else ""
        lines.append([f"`{row}`{mark}", *(cell(results, row, name) for name in titles)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def with_tables(page: str, results: Results) -> str:
    small = f"`hard` at {SMALL_BUDGET:,}"
    duels = {
        "easy": "`easy` v `random`",
        "beatable": "`easy` v `normal`",
        "normal": "`normal` v `random`",
        "hard": f"{small} v `normal`",
    }
    budgets = {"hard": f"{small} v `normal`", "full": f"`hard` at {FULL_BUDGET:,} v `normal`"}
    confirmed = [row for row in DUELS if "full" in results.get(row, {})]
    luck = {"hard": f"{small} v `normal`", "seer": "The all-seeing bot v `normal`"}
    seen_through = [row for row in DUELS if "seer" in results.get(row, {})]
    levels = {name: f"`{name}`" for name in ("random", "easy", "normal")} | {"hard": small}
    crowds = {
        "seats": "Seats, even share",
        "table-easy": "`easy` among `random`",
        "table-normal": "`normal` among `easy`",
        "table-hard": f"{small} among `normal`",
    }
    tables = iter(
        [
            table(results, DUELS, duels),
            table(results, seen_through, luck),
            table(results, confirmed, budgets),
            table(results, [*UNOPPOSED], levels),
            table(results, [row for row in DUELS if makes_sense(row, "table-easy")], crowds),
        ]
    )
    return re.sub(r"^\| Game \|.*\n(\|.*\n)*", lambda _: next(tables), page, flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="GAME", help="default: all")
    parser.add_argument("--contest", action="append", choices=CONTESTS, help="default: all")
    parser.add_argument("--matches", type=int, help="play up to this many; default: as last time")
    parser.add_argument("--again", action="store_true", help="forget the saved results first")
    parser.add_argument("--seconds", type=float, default=inf, help="stop after about this long")
    parser.add_argument("--jobs", type=int, default=workers.cores())
    asked = parser.parse_args()
    if unknown := set(asked.rows) - {*DUELS, *UNOPPOSED}:
        parser.error(f"no such game: {', '.join(sorted(unknown))}")

    results: Results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    pairs = []
    for name in asked.contest or CONTESTS:
        for row in asked.rows or [*DUELS, *UNOPPOSED]:
            if makes_sense(row, name):
                played = int(results.setdefault(row, {}).get(name, [0])[0])
                wanted = asked.matches or played or CONTESTS[name].matches
                first = 0 if asked.again else played // 2
                pairs += [Pair(row, name, number) for number in range(first, wanted // 2)]

    last = {(row, name): number for row, name, number in pairs}
    end = time.monotonic() + asked.seconds
    pool = workers.new_pool(asked.jobs, gives_way=False)
    outcomes = map(Pair.wins, pairs) if asked.jobs == 1 else pool.map(Pair.wins, pairs)
    try:
        for (row, name, number), wins in zip(pairs, outcomes, strict=True):
            _, total, squares = results[row][name] if number else (0, 0, 0)
            results[row][name] = [2 * number + 2, total + wins, squares + wins * wins]
            save(results)
            if number == last[row, name]:
                print(row, name, cell(results, row, name), flush=True)
            elif time.monotonic() > end:
                raise SystemExit(f"Out of time, at {row} {name} {cell(results, row, name)}")
    finally:
        pool.shutdown(cancel_futures=True)
        PAGE.write_text(with_tables(PAGE.read_text("utf-8"), results), "utf-8")


def save(results: Results) -> None:
    """A line for each game, so that a diff shows which were measured again."""
    rows = [f"  {json.dumps(row)}: {json.dumps(results[row])}" for row in sorted(results)]
    RESULTS.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
