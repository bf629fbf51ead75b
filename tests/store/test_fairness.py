"""Who may gain by a match, and who must lose."""

import pytest

from app.store.records.fairness import counts_for, new_skills
from app.store.records.ratings import Totals

FLAGS = ("hinted", "resigned", "unopened", "excused", "no_gain")
NEW = (Totals().mu, Totals().sigma)


def seats(ranks, sides=None, **marked):
    return [
        {
            "player_id": f"p{seat}",
            "rank": rank,
            "won": rank == 1,
            "side": sides[seat] if sides else seat,
            **{flag: marked.get(flag) == seat for flag in FLAGS},
        }
        for seat, rank in enumerate(ranks)
    ]


def skills(ranks, sides=None, **marked):
    rows = seats(ranks, sides, **marked)
    return list(new_skills(rows, {row["player_id"]: Totals() for row in rows}).values())


@pytest.mark.parametrize("flag", ["hinted", "no_gain"])
def test_a_cap_takes_away_one_players_gain_and_nothing_else(flag):
    usual = skills([1, 2, 3])
    assert skills([1, 2, 3], **{flag: 0}) == [NEW, *usual[1:]]
    assert skills([1, 2, 3], **{flag: 1}) == [usual[0], NEW, usual[2]]
    assert skills([1, 2, 3], **{flag: 2}) == usual


def test_resigning_from_a_team_that_wins_is_rated_as_that_teams_loss():
    teams = [0, 1, 0, 1]
    won, lost = skills([1, 3, 1, 3], teams), skills([3, 1, 3, 1], teams)
    assert skills([4, 2, 1, 2], teams, resigned=0) == [lost[0], *won[1:]]


def test_the_others_are_rated_as_if_someone_who_never_came_had_no_seat():
    assert skills([2, 3, 1], unopened=2) == skills([1, 2])


def test_a_match_counts_for_someone_who_was_removed_only_as_a_win():
    assert [counts_for(seats([1, 2], excused=seat)[seat]) for seat in (0, 1)] == [True, False]
