"""For whom a match counts, and who may gain by it, so that no way out of a loss pays."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.store.records.ratings import Skill, Totals, rate, without_gain

#: A row of `match_seats`.
Seat = Mapping[str, Any]


def counts_for(seat: Seat) -> bool:
    """Someone who was removed keeps a win, but a host cannot make them lose."""
    is_spared = seat["unopened"] or (seat["excused"] and not seat["won"] and not seat["resigned"])
    return bool(seat["player_id"]) and not is_spared


def rated_seats(seats: Sequence[Seat]) -> Sequence[Seat]:
    """Those who opened the match, unless resigning before any rival looked would then be free."""
    opened = [seat for seat in seats if not seat["unopened"]]
    is_dodge = len({seat["side"] for seat in opened}) == 1 and all(it["resigned"] for it in opened)
    return seats if is_dodge else opened


def new_skills(seats: Sequence[Seat], before: Mapping[str, Totals]) -> dict[str, Skill]:
    """By player, after a rated match."""
    seats = rated_seats(seats)
    skills = _rated(seats, before)
    for seat in seats:
        player = seat["player_id"]
        if seat["resigned"] and any(
            other["side"] == seat["side"] and not other["resigned"] for other in seats
        ):
            skills[player] = _rated(seats, before, last=seat["side"])[player]
        if seat["resigned"] or seat["hinted"] or seat["no_gain"]:
            skills[player] = without_gain(before[player], skills[player])
    return skills


def _rated(
    seats: Sequence[Seat], before: Mapping[str, Totals], last: int | None = None
) -> dict[str, Skill]:
    """A side ranks as its best member, unless it is the one to be put `last`."""
    sides: dict[int, list[Seat]] = {}
    for seat in seats:
        sides.setdefault(seat["side"], []).append(seat)
    below_all = 1 + max(seat["rank"] for seat in seats)
    rated = rate(
        [[before[seat["player_id"]] for seat in members] for members in sides.values()],
        [
            below_all if side == last else min(seat["rank"] for seat in members)
            for side, members in sides.items()
        ],
    )
    return {
        seat["player_id"]: skill
        for members, skills in zip(sides.values(), rated, strict=True)
        for seat, skill in zip(members, skills, strict=True)
    }
