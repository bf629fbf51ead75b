import json
import os
import subprocess
import sys

import pytest

from app import bots
from app.bots import simulation
from app.cli import main
from app.rules.registry import game_named, games


@pytest.fixture
def simulate(capsys):
    def run(arguments):
        with pytest.raises(SystemExit) as ended:
            main(["simulate", *arguments.split(), "--json"])
        assert ended.value.code == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("game", games())
def test_every_game_plays_with_the_defaults(simulate, game):
    tally = simulate(f"{game} --matches 2")
    assert list(tally) == ["game", "matches", "finished", "moves", "seconds", "wins"]
    assert (tally["game"], tally["matches"], tally["finished"]) == (game, 2, 2)
    assert tally["moves"] > 0
    assert len(tally["wins"]) in games()[game].info.players


def test_the_same_arguments_give_the_same_results_in_another_process():
    def wins(seed, hash_seed):
        command = [sys.executable, "-m", "app", "simulate", "leader", "--players=4", "--json"]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        output = subprocess.check_output([*command, f"--seed={seed}"], env=environment)
        return json.loads(output)["wins"]

    assert wins(1, "1") == wins(1, "2") != wins(2, "1")


def test_each_match_hands_out_one_win(simulate):
    tally = simulate("leader --players 3 --matches 20")
    assert tally["moves"] == 20 * 48
    assert sum(tally["wins"]) == pytest.approx(20)


@pytest.mark.parametrize(
    ("winners", "teams", "shares"),
    [
        ([1], None, {1: 1}),
        ([0, 2], None, {0: 0.5, 2: 0.5}),
        ([0, 2], [0, 1, 0, 1], {0: 1, 2: 1}),
        ([0, 1, 2, 3], [0, 1, 0, 1], {0: 0.5, 1: 0.5, 2: 0.5, 3: 0.5}),
        ([], None, {}),
    ],
)
def test_sides_share_a_win_and_team_mates_do_not(winners, teams, shares):
    assert dict(simulation.shares(winners, teams)) == shares


def test_bots_move_round_the_table_and_take_their_wins_with_them(simulate, monkeypatch):
    seats = []

    def choose(level, knowledge, seed, budget):
        seats.append(knowledge.seat)
        return knowledge.choices[0]

    monkeypatch.setattr(bots, "choose", choose)
    monkeypatch.setattr(simulation, "shares", lambda winners, teams: [(seats[-1], 1)])
    tally = simulate("leader --bots random,easy,random --matches 4 --jobs 1")
    assert seats[::16] == [1, 2, 0, 1]
    assert tally["wins"] == [0, 4, 0]


def test_a_match_that_goes_on_too_long_is_not_finished(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_MOVES", 5)
    rules = game_named("leader")
    tally = simulation.simulate(
        simulation.Series(rules, ["random"] * 2, rules.check_options(2, {})), 3, 1
    )
    assert (tally.finished, tally.moves, tally.wins) == (0, 15, [0, 0])


def test_an_option_picks_a_table_that_suits_it(simulate):
    wins = simulate("leader --option teams=true --matches 10")["wins"]
    assert len(wins) == 4
    assert sum(wins) == pytest.approx(20)


def test_without_json_it_prints_a_table(capsys):
    with pytest.raises(SystemExit):
        main(["simulate", "leader", "--players", "3", "--matches", "5"])
    printed = capsys.readouterr().out
    assert "5 of 5 matches finished" in printed
    assert printed.count("random") == 3
    for words in ("48.0 moves a match", "moves a second", "Turn order", "95% interval"):
        assert words in printed


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_json(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with pytest.raises(SystemExit):
        main(["simulate", "leader", "--matches", "3", "--json"])
    printed = capsys.readouterr()
    assert "100%" in printed.err
    assert json.loads(printed.out)["finished"] == 3


def test_the_number_of_processes_changes_no_result(simulate, monkeypatch):
    monkeypatch.setattr(simulation, "SECONDS_WORTH_SHARING", 0)
    arguments = "leader --bots hard,easy,seer --budget 200 --matches 5 --jobs"
    alone, shared = (simulate(f"{arguments} {jobs}") | {"seconds": 0} for jobs in (1, 2))
    assert alone == shared


def test_wins_by_turn_order_stay_with_the_seat(monkeypatch):
    monkeypatch.setattr(simulation, "shares", lambda winners, teams: [(1, 1)])
    rules = game_named("leader")
    series = simulation.Series(rules, ["random"] * 3, rules.check_options(3, {}))
    tally = simulation.simulate(series, 3, 1)
    assert (tally.wins, tally.wins_by_turn_order) == ([1, 1, 1], [0, 3, 0])


@pytest.mark.parametrize(
    ("wins", "matches", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_intervals_are_wilsons(wins, matches, expected):
    assert simulation.interval(wins, matches) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess", "No such game"),
        ("leader --players 19", "takes this many players"),
        ("leader --players 0", "takes this many players"),
        ("leader --bots clever", "No bot level 'clever'"),
        ("leader --players 3 --bots random,random", "2 bots for 3 players"),
        ("leader --option teams", "NAME=VALUE"),
        ("leader --option jokers=true", "No such option"),
        ("leader --option teams=perhaps", "false, true"),
    ],
)
def test_bad_arguments_get_one_clear_line(arguments, message):
    with pytest.raises(SystemExit) as ended:
        main(["simulate", *arguments.split()])
    assert message in ended.value.code
    assert "\n" not in ended.value.code
