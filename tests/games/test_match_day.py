from collections import Counter

import pytest

from app.bots.hints import advise
from app.rules.skattomostro.match_day.rules import MatchDay
from tavolata.testing import position

#: For the warm side: cards that can neither serve nor reach a ball outside the red column.
DEAD = "red-4 red-5 skatto-zoom skatto-zoom skatto-selfie skatto-selfie"


def rally(ball, pawns="b2 b5", *, state=None, options=None, **zones):
    """The ball has landed, and the side whose half it is in must play."""
    side = int(ball[1]) > 3
    state = {"ball": ball, "side": int(side), "shots": 2, "pawns": pawns.split()} | (state or {})
    return court(len(pawns.split()), state=state, options=options, **zones)


def court(players=2, **given):
    """Both decks hold cameras of the same faces, so hands that are not named are left empty."""
    hands = {f"hand{seat}": "" for seat in range(players)}
    return position(MatchDay, players, **(hands | given))


def lose_point(points, sets=(), best_of=3):
    """The cool side lets a ball go."""
    state = {"points": points, "sets": list(sets)}
    match = rally("a6", state=state, options={"best_of": best_of})
    match.play(1, "concede")
    return match


def test_each_side_has_its_own_32_cards():
    match = position(MatchDay, 2)
    common = {"skatto-base": 4, "skatto-doppio": 3, "skatto-flash": 3, "skatto-zoom": 2}
    common |= {"skatto-selfie": 2, "prenditempo": 2, "mostrodispetto": 1}
    warm, cool = ("orange", "yellow", "red"), ("blue", "green", "purple")
    for side, far, hits, near, runs in ((0, cool, "456", warm, "45"), (1, warm, "123", cool, "23")):
        monsters = [f"{c}-{n}" for c in far for n in hits] + [
            f"{c}-{n}" for c in near for n in runs
        ]
        assert Counter(match[f"deck{side}"] + match[f"hand{side}"]) == common | Counter(monsters)
        assert len(match[f"hand{side}"]) == 6
    assert (match.state.pawns, match.sees(0, "hand1")) == (["b2", "b5"], [])


def test_a_serve_is_any_card_that_places_the_ball():
    hand = "orange-1 blue-2 skatto-doppio prenditempo skatto-zoom skatto-selfie"
    match = court(first=1, hand1=hand)
    doppio = {f"skatto-doppio {column}2" for column in "abc"}
    assert match.options(1) == {"orange-1", "prenditempo", *doppio}
    match.play(1, "orange-1")
    assert (match.state.ball, match.asked, len(match["hand1"])) == ("a1", [0], 6)
    assert match["discards1"] == ["orange-1"]


@pytest.mark.parametrize(
    ("card", "rows"), [("skatto-base", "4"), ("skatto-flash", "6"), ("mostrodispetto", "456")]
)
def test_where_a_card_can_put_the_ball(card, rows):
    assert court(hand0=card).options(0) == {f"{card} {c}{row}" for c in "abc" for row in rows}


def test_a_prenditempo_hits_the_centre():
    match = court(hand0="prenditempo")
    match.play(0, "prenditempo")
    assert match.state.ball == "b5"


@pytest.mark.parametrize(
    ("start", "runs"),
    [
        ("a2", {"skatto-base", "skatto-flash"}),
        ("b2", {"skatto-doppio"}),
        ("b3", {"skatto-flash"}),
        ("c3", set()),
    ],
)
def test_a_run_uses_all_its_steps_or_the_colour_of_the_column(start, runs):
    hand = "orange-4 yellow-5 skatto-base skatto-doppio skatto-flash mostrodispetto"
    assert rally("a1", f"{start} b5", hand0=hand).options(0) == {
        "orange-4",
        "mostrodispetto",
        *runs,
    }


def at_the_net():
    hand = "skatto-base skatto-zoom skatto-selfie red-3 blue-2 purple-3"
    match = rally("b4", "a1 b5", hand1=hand, deck1="green-2 ...")
    assert match.options(1) == {"skatto-base"}
    match.play(1, "skatto-base")
    assert match.options(1) == {"skatto-zoom", "red-3", "skatto-selfie mishit"}
    return match


@pytest.mark.parametrize(
    ("shot", "points", "server"), [("skatto-zoom", [0, 1], 0), ("skatto-selfie mishit", [1, 0], 1)]
)
def test_a_volley_wins_and_a_mishit_loses_and_the_loser_serves(shot, points, server):
    match = at_the_net()
    match.play(1, shot)
    assert (match.state.points, match.asked, match.state.pawns) == (points, [server], ["b2", "b5"])


def test_a_pawn_on_the_ball_goes_straight_to_the_shot_and_lobs_a_rival_at_the_net():
    match = rally("b2", "b2 a4", hand0="skatto-selfie skatto-zoom yellow-4")
    assert match.options(0) == {"skatto-selfie", "skatto-zoom mishit"}
    match.play(0, "skatto-selfie")
    assert match.state.points == [1, 0]


def test_the_card_drawn_after_the_run_can_be_the_shot():
    match = rally("c1", hand0=DEAD, deck0="blue-6 ...")
    match.play(0, "red-4", "blue-6")
    assert (match.state.ball, match.state.pawns) == ("a6", ["c1", "b5"])


@pytest.mark.parametrize(
    ("ball", "others"), [("a1", set()), ("b2", {"skatto-zoom mishit", "skatto-selfie mishit"})]
)
def test_with_no_run_or_only_mishits_the_point_is_conceded_and_no_card_spent(ball, others):
    match = rally(ball, hand0=DEAD)
    assert match.options(0) == {"concede", *others}
    match.play(0, "concede")
    assert (match.state.points, match["hand0"], match.sees(1, "hand0")) == (
        [0, 1],
        DEAD.split(),
        [],
    )


def test_a_server_with_no_serve_shows_the_hand_and_draws_six():
    match = court(hand0=DEAD, deck0="", discards0="blue-4")
    match.play(0, "new_hand")
    assert match.log(1)[0]["cards"] == sorted(DEAD.split())
    assert (len(match["hand0"]), len(match["deck0"]), match.asked) == (6, 1, [0])


@pytest.mark.parametrize(
    ("before", "sets"),
    [([4, 4], []), ([5, 4], [[6, 4]]), ([5, 5], []), ([5, 6], []), ([6, 6], [[7, 6]])],
)
def test_a_set_goes_to_six_or_from_five_all_to_seven(before, sets):
    match = lose_point(before)
    assert (match.state.sets, match.asked) == (sets, [1])


def test_the_match_goes_to_two_sets_of_three_or_three_of_five():
    result = lose_point([5, 0], [[6, 1], [2, 6]]).result
    assert (result.winners, result.scores) == ([0], [2, 1])
    assert [line.values for line in result.sheet] == [[6, 1], [2, 6], [6, 0]]
    assert lose_point([5, 0], [[6, 1]], best_of=5).result is None
    assert lose_point([5, 0], [[6, 1], [6, 1]], best_of=5).result.scores == [3, 0]


def test_the_hundredth_shot_wins_the_point():
    match = rally("b2", state={"shots": 99}, hand0="blue-4")
    match.play(0, "blue-4")
    assert match.state.points == [1, 0]


def test_partners_sit_side_by_side_and_see_each_others_three_cards():
    match = position(MatchDay, 4)
    assert [len(match.sees(0, f"hand{seat}")) for seat in range(4)] == [3, 3, 0, 0]
    assert (match.asked, match.state.swap_right) == ([0], 1)


def test_the_nearer_partner_plays_or_leaves_it_for_good():
    match = rally("a1", "c3 a2 b5 b5", hand0="orange-4 blue-4", hand1="skatto-base")
    assert match.options(1) == {"skatto-base", "leave"}
    match.play(1, "leave")
    assert match.options(0) == {"orange-4"}
    match.play(0, "orange-4")
    assert (match.asked, match.state.pawns[:2]) == ([0], ["a1", "a2"])


@pytest.mark.parametrize(("theirs", "options"), [("orange-4", {"leave"}), ("red-5", {"concede"})])
def test_a_player_with_no_card_is_still_asked(theirs, options):
    assert rally("a1", "a2 c3 b5 b5", hand0="red-4", hand1=theirs).options(0) == options


def test_a_partner_alone_on_the_ball_must_play_it():
    assert rally("a1", "a2 a1 b5 b5", hand0="mostrodispetto", hand1="red-4").options(1) == {
        "concede"
    }


def test_of_two_on_the_ball_the_one_who_did_not_hit_last_is_asked():
    state = {"last_hitter": [0, 2]}
    match = rally("b2", "b2 b2 b5 b5", state=state, hand0="blue-4", hand1="blue-5")
    assert match.options(1) == {"blue-5", "leave"}


def test_in_doubles_a_volley_needs_the_hitter_and_a_lob_one_rival_at_the_net():
    match = rally("b2", "b2 b3 b6 c4", hand0="skatto-zoom skatto-selfie")
    assert match.options(0) == {"skatto-selfie", "skatto-zoom mishit"}


def test_a_swap_can_save_a_point_and_passes_the_right_to_the_other_pair():
    match = rally("b2", "b2 a1 b5 b5", state={"swap_right": 0}, hand0="red-4", hand1="blue-4")
    assert match.options(0) == {"swap", "concede"}
    match.play(0, "swap", "blue-4 red-4")
    assert (match.options(0), match["hand1"], match.state.swap_right) == ({"blue-4"}, ["red-4"], 1)
    assert "blue-4" not in str(match.sent(2))


def test_a_pair_renews_both_hands_and_keeps_the_swap_right_into_a_new_set():
    match = court(4, hand0="red-4 red-5 yellow-4", hand1="orange-4 orange-5 yellow-5")
    match.play(0, "new_hand")
    assert len(match["discards0"]) == 6
    match = rally("a6", "b2 b2 b5 b5", state={"points": [5, 0], "swap_right": 0})
    match.play(2, "concede")
    assert (match.state.sets, match.state.swap_right) == ([[6, 0]], 0)


def test_both_partners_win_the_match():
    match = rally("a6", "b2 b2 b5 b5", state={"points": [5, 0], "sets": [[6, 3]]})
    match.play(2, "concede")
    assert (match.result.winners, match.result.scores) == ([0, 1], [2, 2, 0, 0])


def test_a_serve_that_is_not_returned_wins_the_point_and_the_receiver_serves_next():
    match = court(hand0="blue-6", hand1="purple-2")
    match.play(0, "blue-6")
    match.play(1, "concede")
    assert (match.state.points, match.state.side, match.state.ball) == ([1, 0], 1, "")


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("skatto-base", {"key": "why_steps", "card": "skatto-base", "runs": 1, "away": 2}),
        ("yellow-5", {"key": "why_column", "family": "orange"}),
        ("blue-5", {"key": "why_only_hits", "card": "blue-5"}),
    ],
)
def test_a_card_that_cannot_reach_the_ball_says_why(card, reason):
    assert rally("a1", hand0=f"orange-4 {card}").why_not(0, card) == reason


def test_a_camera_aimed_at_another_row_names_its_own():
    match = court(hand0="skatto-flash")
    assert match.why_not(0, "a4", "skatto-flash")["row"] == 6


def test_a_hint_says_why_one_square_is_better():
    match = court(hand0="blue-6 green-5")
    assert advise(match.match.knowledge(0), "0")[1] == {"key": "hint_far"}
