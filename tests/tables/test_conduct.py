from app.rules.engine import Setup, say
from app.rules.engine.result import Result
from app.rules.registry import game_named
from app.tables.model.conduct import after_resignations, with_resigned_last


def ending(players, people, resigned, teams=False):
    rules = game_named("leader")
    game = rules(Setup(players, rules.check_options(players, {"teams": teams}), "seed"))
    result = after_resignations(game, people, frozenset(resigned))
    return result and (result.winners, result.ranks)


def test_the_last_side_left_wins():
    assert ending(2, people={0, 1}, resigned={0}) == ([1], [2, 1])
    assert ending(3, people={0, 1, 2}, resigned={0, 2}) == ([1], [2, 1, 2])


def test_the_others_play_on_while_there_is_a_contest():
    assert ending(3, people={0, 1}, resigned={0}) is None


def test_bots_do_not_play_on_alone_and_none_of_several_wins():
    assert ending(3, people={0}, resigned={0}) == ([], [3, 1, 1])


def test_a_team_is_beaten_once_all_its_people_have_resigned():
    assert ending(4, people={0, 1, 2}, resigned={0}, teams=True) is None
    assert ending(4, people={0, 1, 2}, resigned={1}, teams=True) == ([0, 2], [1, 4, 1, 3])


def test_a_bot_cannot_win_for_someone_who_resigned():
    played = Result([0], [9, 5, 7], [1, 3, 2], say("most_points"), [], say("points"))
    result = with_resigned_last(played, frozenset({0}))
    assert (result.winners, result.ranks, result.scores) == ([2], [3, 2, 1], [9, 5, 7])
