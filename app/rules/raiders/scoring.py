"""Majorities, and the count of Prestige at the end."""

from collections.abc import Sequence

from app.rules.engine import Line, Step, Zone, best, line, say, sheet_totals
from app.rules.raiders import numbers
from app.rules.raiders.cards import GOODS
from app.rules.raiders.expansion import ExpandedGame

MAJORITY_POINTS = 7
SHIP_POINTS = 2


def majority_counts(game: ExpandedGame) -> dict[str, list[int]]:
    """For each Good, how much of it each seat has."""
    by_seat = [dict.fromkeys(GOODS, 0) for _ in game.seats]
    for seat, counts in enumerate(by_seat):
        for card in game.hauls[seat]:
            counts[card.face.family] += 1
        for expansion in game.expansions:
            expansion.add_to_majorities(seat, counts)
    return {good: [counts[good] for counts in by_seat] for good in GOODS}


def leaders(counts: Sequence[int]) -> list[int]:
    return best(counts) if any(counts) else []


def majority_points(game: ExpandedGame, good: str) -> int:
    points = MAJORITY_POINTS
    for expansion in game.expansions:
        points = expansion.majority_points(good, points)
    return points


def known_majority_points(game: ExpandedGame, good: str) -> int:
    points = MAJORITY_POINTS
    for expansion in game.expansions:
        points = expansion.known_majority_points(good, points)
    return points


def majority_line(game: ExpandedGame, good: str, counts: Sequence[int]) -> Line:
    """Tied leaders split the points, rounding down."""
    points, leading = majority_points(game, good), leaders(counts)
    shares = [points // len(leading) if seat in leading else 0 for seat in game.seats]
    return line(say("majority", good=good, n=points), shares, f"sym-{good}")


def count_line(what: str, zones: Sequence[Zone], points: int, art: str) -> Line:
    return line(say(f"{what}_each", n=points), [points * len(zone) for zone in zones], art)


def end_match(game: ExpandedGame) -> Step:
    for expansion in game.expansions:
        yield from expansion.before_scoring()
    for zone in [*game.ships, game.out_of_play]:
        game.show(zone)
    sheet = [
        count_line("goods_cards", game.hauls, numbers.GOOD_POINTS, "sym-chest"),
        *(majority_line(game, good, counts) for good, counts in majority_counts(game).items()),
        count_line("ships", game.ships, SHIP_POINTS, "sym-ship"),
        *(part for expansion in game.expansions for part in expansion.score()),
    ]
    game.finish("most_prestige", sheet_totals(sheet), unit="prestige", sheet=sheet)
