from collections import Counter
from functools import cache

import pytest

from app.rules.skattomostro.skatto_in_campo.pitch import State
from app.rules.skattomostro.skatto_in_campo.rules import SkattoInCampo
from tavolata.testing import position

#: Pink's goal, from b8 to d8.
GOAL = "ladrodirullini@0 pink-1@1 scattomosso@2"
#: Cards to draw that change nothing.
IDLE = "prenditempo " * 4 + "mostrodispetto " * 3


def pitch(pawns, ball, hand0="", hand1="", *, first=0, seed="0", deck=IDLE, options=None, **state):
    """Pawns are written `B6:c3` or `P2:d7`."""
    kits = {"B": "black", "P": "pink"}
    places = {f"{kits[word[0]]}-{word[1]}": word[3:] for word in pawns.split()}
    state = {"kicked_off": True, "places": places, "ball": ball} | state
    zones = {"hand0": hand0, "hand1": hand1, "goal1": GOAL, "deck": deck}
    return position(SkattoInCampo, 2, state=state, first=first, seed=seed, options=options, **zones)


def stepped(pawns, ball, hand0="", hand1="", *, first=0, **given):
    """The position after the steps: each pawn of the side to play arrives from a free square."""
    taken = {word[3:] for word in pawns.split()} | {ball}
    before, arrivals = [], {}
    for word in pawns.split():
        at = start = word[3:]
        if word[0] == "BP"[first]:
            beside = [
                f"{chr(ord(at[0]) + x)}{int(at[1]) + y}"
                for x, y in ((0, -1), (0, 1), (1, 0), (-1, 0))
            ]
            start = next(
                s for s in beside if s[0] in "abcde" and s[1] in "1234567" and s not in taken
            )
            taken.add(start)
            arrivals[start] = at
        before.append(word[:3] + start)
    match = pitch(" ".join(before), ball, hand0, hand1, first=first, **given)
    while match.prompt(first) == "step_pawn":
        match.play(first, arrivals[match.state.places[match.state.stepping]])
    return match


def idle_turn(match, seat):
    while match.prompt(seat) == "step_pawn":
        match.play(seat, min(option for option in match.options(seat) if " " not in option))
    match.play(seat, "end_turn")


def plays(match, seat=0):
    """The options that play a card."""
    return {option for option in match.options(seat) if option.split()[0] in match[f"hand{seat}"]}


def aims(card, squares):
    return {f"{card} {square}" for square in squares.split()}


def said(match):
    return [text["key"] for text in match.log()]


def test_the_deck_and_the_secret_arranging_of_the_goals():
    match = position(SkattoInCampo, 2)
    assert Counter(match["deck"] + match["hand0"] + match["hand1"]) == {
        "skatto-base": 10, "skatto-doppio": 8, "skatto-flash": 7, "skatto-zoom": 5,
        "skatto-selfie": 4, "prenditempo": 4, "mostrodispetto": 3, "albumdeiricordi": 2,
        "catturamostri": 1, "yellow-4": 1, "yellow-5": 1, "yellow-6": 1, "red-6": 1,
    }  # fmt: skip
    assert len(match["hand0"]) == len(match.options(0)) == 6
    match.play(0, "d0 b0")
    match.play(1, "b8 c8")
    assert match["goal0"] == ["scattomosso", "ladrodirullini", "black-1"]
    assert (match.sees(1, "goal0"), match.asked) == ([], [0])


def test_at_kick_off_the_striker_can_step_on_to_the_ball_and_steps_can_be_taken_back():
    match = position(SkattoInCampo, 2, state={"kicked_off": True})
    assert {o for o in match.options(0) if " " not in o} == {"b3", "d3", "c2", "c4"}
    assert {o for o in match.options(0) if o.startswith("b1")} == aims("b1", "a1 c1 b2")
    match.play(0, "c4")
    assert match.state.team(0)[match.state.ball] == "black-6"
    match.back(0)
    assert match.state.places["black-6"] == "c3"


def test_the_ball_goes_with_its_carrier_and_a_blocked_pawn_stays():
    match = pitch("B6:c3 B2:a1 P2:a2 P3:b1", "c3")
    match.play(0, "c4")
    assert (match.state.ball, match.state.places["black-2"], match.prompt(0)) == (
        "c4",
        "a1",
        "no_play",
    )


def test_a_pawn_that_a_team_mate_lets_out_must_step_too():
    match = pitch("B6:a1 B2:a2 P3:b1", "e7")
    match.play(0, "a3")
    assert match.options(0) == {"a2"}


def test_any_cards_can_be_exchanged_as_the_action():
    match = stepped("B6:c3 P6:e7", "c3", "skatto-base red-6 yellow-4")
    match.play(0, "exchange", "red-6 yellow-4 confirm")
    assert (match["discards"], len(match["hand0"]), match.asked) == (["red-6", "yellow-4"], 3, [1])


def test_an_empty_deck_is_rebuilt_from_the_discards():
    match = stepped("B6:c3 P6:e7", "c3", "skatto-base", deck="")
    match.play(0, "skatto-base c4")
    assert (match["hand0"], match["discards"]) == (["skatto-base"], [])


def test_a_shot_stops_on_the_pitch_or_exactly_on_a_goal_card():
    match = stepped("B6:c6 P2:c7", "c6", "skatto-base skatto-doppio skatto-flash")
    assert plays(match) == aims("skatto-base", "b7 c7 d7") | {"skatto-doppio c8"}
    match.play(0, "skatto-base c7")
    assert match.state.team(1)[match.state.ball] == "pink-2"


def test_an_interception_comes_before_the_goal_card_and_costs_no_turn():
    match = stepped("B6:c6 P2:c7", "c6", "skatto-doppio", "skatto-selfie albumdeiricordi")
    match.play(0, "skatto-doppio c8")
    assert match.options(1) == {"skatto-selfie c7", "play_on"}
    match.play(1, "skatto-selfie c7")
    assert (match.state.ball, match.state.seen, match.prompt(1)) == ("c7", {}, "step_pawn")
    assert len(match["hand1"]) == 2


def test_a_save_is_remembered_until_the_goal_is_arranged():
    match = stepped("B6:c6 P2:c7", "c6", "skatto-doppio")
    match.play(0, "skatto-doppio c8")
    match.play(1, "play_on")
    assert (match.state.ball, match.sees(0, "goal1")) == ("c8", [])
    assert match.view(0)["pieces"]["seen-c8"]["art"] == "fig-pink-1"
    match.play(1, "b7", "c8 d8")
    assert (match.state.seen, match.asked) == ({}, [0])


def test_a_base_passes_to_the_next_number_and_a_zoom_to_anyone():
    match = stepped("B4:c4 B3:a1 B5:e1 B6:a4 P6:e7", "c4", "skatto-base skatto-zoom")
    assert plays(match) == aims("skatto-base", "a1 e1 b5 c5 d5") | aims("skatto-zoom", "a1 e1 a4")
    match.play(0, "skatto-zoom a4")
    assert (match.state.ball, match.prompt(1)) == ("a4", "step_pawn")


@pytest.mark.parametrize(
    ("answer", "ball"),
    [("skatto-selfie d4", "d4"), ("albumdeiricordi b7", "b7"), ("play_on", "e5")],
)
def test_a_forward_pass_over_a_rival_can_be_intercepted_or_called_offside(answer, ball):
    pawns = "B4:b2 B5:e5 P6:d4 P2:d7 P3:b7"
    match = stepped(pawns, "b2", "skatto-base", "skatto-selfie albumdeiricordi")
    match.play(0, "skatto-base e5")
    assert match.options(1) == {"skatto-selfie d4", "play_on", *aims("albumdeiricordi", "b7 d7")}
    match.play(1, answer)
    assert (match.state.ball, match.prompt(1)) == (ball, "step_pawn")


def test_a_crooked_pass_has_no_line_and_offside_with_no_defenders_goes_to_anyone():
    match = stepped("B4:b2 B5:c4 P6:b3", "b2", "skatto-zoom", "skatto-selfie albumdeiricordi")
    match.play(0, "skatto-zoom c4")
    assert match.options(1) == {"albumdeiricordi b3", "play_on"}


def test_a_doppio_tackle_from_the_side_allows_a_second_card_even_the_one_drawn():
    match = stepped("B6:b5 B5:d6 P6:c5", "c5", "skatto-doppio", deck="skatto-flash")
    assert plays(match) == {"skatto-doppio b5"}
    match.play(0, "skatto-doppio b5")
    assert match.options(0) == {"end_turn", *aims("skatto-flash", "b8")}


@pytest.mark.parametrize(
    ("square", "tackler", "hand", "next_prompt"),
    [
        ("c7", "b7", "yellow-4 skatto-base", (1, "place_keeper")),
        ("c7", "b7", "yellow-4", (0, "step_pawn")),
        ("c6", "b6", "yellow-4 skatto-base", (0, "step_pawn")),
    ],
)
def test_a_foul_returns_the_ball_and_in_the_box_with_a_base_is_a_penalty(
    square, tackler, hand, next_prompt
):
    match = stepped(f"B6:{square} P3:{tackler}", square, hand, "skatto-flash", first=1)
    match.play(1, f"skatto-flash {tackler}")
    match.play(0, "yellow-4")
    assert (match.state.ball, (*match.asked, match.prompt(*match.asked))) == (square, next_prompt)


@pytest.mark.parametrize("turns", [0, 59])
def test_a_penalty_replaces_the_turn_even_after_the_last(turns):
    first = (1 + turns) % 2
    state = {"kicked_off": True, "places": {"black-6": "c7", "black-2": "a1", "pink-3": "a7"}}
    state |= {"ball": "c7", "turns": turns}
    hands = {"hand0": "yellow-4 skatto-base", "hand1": "skatto-flash"}
    match = position(SkattoInCampo, 2, state=state, first=first, **hands)
    match.play(1, "b7", "skatto-flash b7")
    match.play(0, "yellow-4")
    match.play(1, "b8 d8")
    match.play(0, "a1 d8")
    assert (match.state.places["black-2"], match.prompt(1)) == ("d7", "call_var")
    match.play(1, "play_on")
    assert match.state.goals == [1, 0]
    assert match.result.winners == [0] if turns else match.asked == [1]


def test_a_dribble_jumps_a_rival_on_to_an_empty_square_of_the_pitch():
    match = stepped("B6:c6 P2:c7 P3:b6 P4:d6 P5:e6", "c6", "mostrodispetto", deck="red-6")
    assert plays(match) == {"mostrodispetto a6"}
    match.play(0, "mostrodispetto a6")
    assert match.state.places["black-6"] == match.state.ball == "a6"


def test_pressing_sends_the_ball_level_or_back_or_else_to_the_keeper():
    pawns = "B6:a1 P6:c3 P5:a5 P4:e5 P2:d7"
    match = stepped(pawns, "a5", "prenditempo", deck="red-6")
    match.play(0, "prenditempo")
    assert match.options(1) == {"e5", "d7"}
    match = stepped(pawns, "d7", "prenditempo", deck="red-6")
    match.play(0, "prenditempo")
    assert match.state.ball == "c8"


def test_a_goal_kick_is_a_base_to_the_two_or_a_zoom_and_is_never_offside():
    match = stepped("B2:c3 B6:c6 P6:a5", "c0", "skatto-base skatto-zoom skatto-flash")
    assert plays(match) == {"skatto-base c3", *aims("skatto-zoom", "c3 c6")}
    match.play(0, "skatto-zoom c6")
    assert (match.state.ball, match.prompt(1)) == ("c6", "step_pawn")


def test_a_keeper_cannot_be_tackled_or_pressed_but_two_idle_turns_cost_a_corner():
    match = stepped("B6:c7 P2:a1", "c8", "skatto-flash prenditempo", deck="red-6")
    assert plays(match) == set()
    match.play(0, "end_turn")
    for seat in (1, 0, 1):
        idle_turn(match, seat)
    match.play(0, "give_up")
    assert (match.state.ball, match.state.keeper_turns, match.prompt(0)) == ("c8", 0, "step_pawn")


def test_a_corner_is_a_pass_at_once_from_a_free_corner_square():
    match = stepped("B6:b7 B2:a1 P2:e7", "b7", "skatto-base skatto-zoom skatto-flash")
    match.play(0, "skatto-base b8")
    assert match.options(0) == {"b7 a7", "a1 a7", "give_up"}
    match.play(0, "a1 a7")
    assert match.options(0) == {"skatto-zoom b7", "give_up"}
    match.play(0, "skatto-zoom b7")
    assert (match.state.ball, match.state.places["black-2"], match.asked) == ("b7", "a7", [1])


def test_an_injured_carrier_drops_the_ball_and_returns_in_its_row_after_five_turns():
    match = stepped("B6:a1 P6:e4 P2:a7", "e4", "catturamostri")
    match.play(0, "catturamostri e4")
    assert (match.state.ball, match.state.team(1)) == ("e4", {"a7": "pink-2"})
    for _ in range(4):
        idle_turn(match, 1)
        idle_turn(match, 0)
    idle_turn(match, 1)
    assert match.options(1) == {"a5", "b5", "c5", "d5", "e5"}
    match.play(1, "e5")
    assert (match.state.places["pink-6"], match.state.injured) == ("e5", {})


def test_a_last_pawn_cannot_be_injured():
    assert plays(stepped("B6:a1 P6:e4", "e4", "catturamostri")) == set()


def call_referee(seed, pawns="B6:a1 B2:e1 P6:e4 P2:a7", hand=""):
    match = stepped(pawns, "c4", f"red-6 {hand}", seed=seed)
    match.play(0, "red-6")
    return match


@cache
def seeds_by_draw():
    draws = {str(seed): call_referee(str(seed)).log()[-2:] for seed in range(20)}
    return {
        t["card"]: seed for seed, log in draws.items() for t in log if t["key"] == "referee_drew"
    }


def test_the_referee_sends_off_a_pawn_of_its_owners_choice_but_never_the_last():
    match = call_referee(seeds_by_draw()["scattomosso"])
    match.play(1, "a7")
    assert (match.state.sent_off, match.state.team(1)) == (["pink-2"], {"e4": "pink-6"})
    assert call_referee(seeds_by_draw()["scattomosso"], "B6:a1 P6:e4").state.sent_off == []


@pytest.mark.parametrize(
    ("drawn", "seat", "ball"), [("ladrodirullini", 0, "e1"), ("black-1", 1, "a7")]
)
def test_the_referee_gives_a_free_kick_which_ends_the_turn(drawn, seat, ball):
    match = call_referee(seeds_by_draw()[drawn])
    match.play(seat, ball)
    assert (match.state.ball, match.prompt(1)) == (ball, "step_pawn")


def test_the_referee_gives_a_penalty_to_whoever_holds_a_base():
    match = call_referee(seeds_by_draw()["ladrodirullini"], hand="skatto-base")
    match.play(1, "c8 b8")
    match.play(0, "a1 c8")
    assert (said(match)[-1], match["discards"]) == ("saved", ["red-6", "skatto-base"])


def score(seed="0", pink="P6:e4 P2:a4"):
    match = stepped(f"B6:d7 B2:a1 {pink}", "d7", "skatto-base", "albumdeiricordi", seed=seed)
    match.play(0, "skatto-base d8")
    return match


def test_after_a_goal_those_on_the_pitch_line_up_and_the_other_side_moves():
    match = score()
    match.play(1, "play_on", "b8 c8")
    assert match.state.places == {"black-6": "c3", "black-2": "b1", "pink-6": "c5", "pink-2": "d7"}
    assert (match.state.goals, match.state.ball, match.prompt(1)) == (
        [1, 0],
        State().ball,
        "step_pawn",
    )


def test_the_side_that_conceded_has_possession_even_without_its_striker():
    match = score(pink="P4:e4 P2:a4")
    match.play(1, "play_on", "b8 c8")
    assert match.state.team(1)[match.state.ball] == "pink-4"


def test_the_var_cancels_one_goal_in_four_for_a_goal_kick():
    outcomes = Counter()
    for seed in range(200):
        match = score(str(seed))
        match.play(1, "albumdeiricordi", "b8 c8")
        outcomes[match.state.goals[0], match.state.ball] += 1
    assert set(outcomes) == {(0, "d8"), (1, "c4")}
    assert 35 <= outcomes[0, "d8"] <= 65


@pytest.mark.parametrize(("each", "goals", "winners"), [(15, [2, 1], [0]), (45, [1, 1], [0, 1])])
def test_the_most_goals_wins_when_the_turns_run_out(each, goals, winners):
    state = {"kicked_off": True, "turns": 2 * each - 2, "goals": goals}
    match = position(SkattoInCampo, 2, options={"turns_each": each}, state=state)
    idle_turn(match, 0)
    idle_turn(match, 1)
    assert (match.result.winners, match.result.scores) == (winners, goals)


@pytest.mark.parametrize(("seat", "rows"), [(0, "123"), (1, "765")])
def test_defenders_midfielders_and_the_striker_line_up_on_the_first_three_rows(seat, rows):
    numbers = {at: pawn[-1] for at, pawn in position(SkattoInCampo, 2).state.team(seat).items()}
    lines = [
        {numbers[column + row] for column in columns}
        for columns, row in zip(("bd", "ae", "c"), rows, strict=True)
    ]
    assert lines == [{"2", "3"}, {"4", "5"}, {"6"}]


def test_a_flash_tackle_takes_the_ball_and_ends_the_turn():
    match = stepped("B6:b5 P6:c5", "c5", "skatto-flash skatto-base")
    match.play(0, "skatto-flash b5")
    match.play(1, "play_on")
    assert (match.state.ball, match.prompt(1)) == ("b5", "step_pawn")


def test_an_injured_pawn_waits_while_its_row_is_full():
    pawns = "B2:a5 B3:b5 B4:c5 B5:d5 B6:e5 P2:a7"
    match = pitch(pawns, "c1", first=1, injured={"pink-6": 1})
    idle_turn(match, 1)
    assert (match.state.injured, match.asked) == ({"pink-6": 0}, [0])


def test_a_goal_kick_over_a_rival_can_be_intercepted():
    match = stepped("B2:c3 P6:c2", "c0", "skatto-base", "skatto-selfie albumdeiricordi")
    match.play(0, "skatto-base c3")
    assert match.options(1) == {"skatto-selfie c2", "play_on"}
    match.play(1, "skatto-selfie c2")
    assert match.state.ball == "c2"


def test_a_base_to_the_next_number_one_square_ahead_is_a_pass_and_can_be_offside():
    match = stepped("B5:c4 B6:c5 P2:a7", "c4", "skatto-base", "albumdeiricordi")
    match.play(0, "skatto-base c5")
    match.play(1, "albumdeiricordi a7")
    assert match.state.ball == "a7"


def test_team_mates_cannot_box_in_the_carrier():
    match = pitch("B6:a1 B5:a3 B4:c1 P2:e7", "a1")
    match.play(0, "a3 a2")
    assert "c1 b1" not in match.options(0)
    assert match.why_not(0, "b1", "c1") == {"key": "why_boxes_in"}
    match.play(0, "c1 d1")
    assert match.options(0) == {"b1"}


def test_a_team_mate_must_leave_so_that_a_shut_in_pawn_can_follow():
    match = pitch("B6:a1 B5:b1 B4:b2 P2:a2", "a1")
    match.play(0, "c1")
    assert "b2 b1" not in match.options(0)


def test_of_two_pawns_with_one_free_square_either_may_take_it():
    match = pitch("B6:a1 B5:c1 P2:a2 P3:c2 P4:d1", "e7")
    assert match.options(0) == {"b1", "c1 b1"}


def test_the_house_rule_allows_shots_only_at_the_goal():
    hand = "skatto-base skatto-doppio"
    match = stepped("B6:c6 P2:a1", "c6", hand, options={"only_at_goal": True})
    assert plays(match) == {"skatto-doppio c8"}
    assert match.why_not(0, "skatto-base")["key"] == "why_misses_goal"


def on_the_clock(turns, timed=True):
    state = {"kicked_off": True, "turns": turns, "goals": [1, 0]}
    options = {"minutes": 20, "turns_each": 15}
    return position(SkattoInCampo, 2, options=options, state=state, timed=timed)


@pytest.mark.parametrize(("turns", "still_to_play"), [(40, [0, 1]), (41, [1])])
def test_when_the_agreed_time_is_up_the_match_ends_on_equal_turns(turns, still_to_play):
    match = on_the_clock(turns)
    assert match.game.match_seconds == 20 * 60
    match.full_time()
    for seat in still_to_play:
        idle_turn(match, seat)
    assert match.result.winners == [0]


@pytest.mark.parametrize("timed", [True, False])
def test_the_turns_end_a_match_of_minutes_only_where_there_is_no_clock(timed):
    match = on_the_clock(29, timed)
    idle_turn(match, 1)
    assert (match.result is None) == timed


@pytest.mark.parametrize(
    ("ball", "card", "reason"),
    [
        ("c6", "skatto-flash", "why_overshoots"),
        ("c6", "prenditempo", "why_own_ball"),
        ("e4", "skatto-flash", "why_too_far"),
        ("e4", "skatto-zoom", "why_needs_ball"),
        ("a3", "skatto-flash", "why_loose_ball"),
        ("c8", "skatto-flash", "why_keeper_safe"),
    ],
)
def test_a_card_says_what_it_lacks(ball, card, reason):
    assert stepped("B6:c6 P2:e4", ball, card, deck="red-6").why_not(0, card)["key"] == reason
