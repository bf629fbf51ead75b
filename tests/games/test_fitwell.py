import pytest

from app.rules.engine import Chance, sheet_totals
from app.rules.engine.records import encode
from app.rules.skattomostro.deck import FAMILIES
from app.rules.skattomostro.fitwell.clues import codes_that_fit, colours_of, judge
from app.rules.skattomostro.fitwell.rules import FitWell
from tavolata.testing import position

CODE = "red blue green"
MISS = "pink black yellow"


def lay(match, seat, *rows):
    for row in rows:
        match.play(seat, *row.split(), "confirm")


def with_code(**setup):
    match = position(FitWell, 2, **setup)
    lay(match, 0, CODE)
    return match


def both_halves(first_rows, second_rows, second_code=CODE, **options):
    """Seat 1 guesses first, then seat 0."""
    match = with_code(options=options)
    lay(match, 1, *first_rows, second_code)
    lay(match, 0, *second_rows)
    return match.result


def found_in(rows):
    return [MISS] * (rows - 1) + [CODE]


def markers(match):
    """What a spectator sees beside the rows, with None for a face-down card."""
    cards = match.view(None)["zones"]["rows"]["cards"].values()
    return [card["face"] for card in cards if not card["at"].startswith("row")]


def test_the_code_is_three_sixes_that_only_the_setter_sees():
    match = with_code()
    assert match["code0"] == ["red-6", "blue-6", "green-6"]
    assert match.sees(0, "code0") == ["blue-6", "green-6", "red-6"]
    for viewer in 1, None:
        assert "-6" not in str(match.view(viewer)["zones"]) + str(match.sent(viewer))


def test_the_three_colours_of_a_row_or_code_must_differ():
    match = position(FitWell, 2)
    for seat in 0, 1:
        assert match.options(seat) == set(FAMILIES)
        match.play(seat, "red", "blue")
        assert match.options(seat) == set(FAMILIES) - {"red", "blue"}
        match.play(seat, "green", "confirm")
    assert len(codes_that_fit(())) == 336


def test_colours_can_be_taken_back_until_they_are_confirmed():
    match = position(FitWell, 2)
    for seat in 0, 1:
        match.play(seat, "red", "blue", "pink")
        match.back(seat)
        match.play(seat, "black" if seat else "green", "confirm")
    assert match["code0"] == ["red-6", "blue-6", "green-6"]
    assert match["rows"][:3] == ["red-1", "blue-1", "black-1"]
    assert not match.view(1)["prompt"].get("back")


@pytest.mark.parametrize(
    ("row", "clue"),
    [
        ("red green pink", ["skatto-doppio", None]),
        ("blue green red", ["skatto-flash"]),
        (MISS, []),
        ("green pink black", ["skatto-base"]),
        ("pink blue green", ["skatto-doppio", None, None]),
    ],
)
def test_a_camera_counts_the_colours_and_face_down_cards_the_places(row, clue):
    match = with_code()
    lay(match, 1, row)
    assert markers(match) == clue


def test_a_clue_does_not_say_which_card_it_is_about():
    places = []
    for row in "red pink black", "pink black green":
        match = with_code()
        lay(match, 1, row)
        places.append([card.at for card in match.game.rows])
    assert places[0] == places[1]


def test_a_row_may_be_repeated_and_is_laid_with_its_own_number():
    match = with_code()
    lay(match, 1, MISS, MISS)
    assert match["rows"] == ["pink-1", "black-1", "yellow-1", "pink-2", "black-2", "yellow-2"]


@pytest.mark.parametrize("rows", [[MISS] * 5, [CODE]])
def test_five_rows_or_a_match_show_the_code_and_change_the_roles(rows):
    match = with_code(timed=True)
    lay(match, 1, *rows)
    assert match.sees(None, "code0") == ["blue-6", "green-6", "red-6"]
    match.time_up()
    assert (match.asked, match.prompt(1), match["rows"]) == ([1], "hide_colour", [])
    assert match.options(1) == set(FAMILIES)
    assert "half1" in match.view(None)["pieces"]


def test_having_held_the_sixes_tells_nothing_about_the_second_code():
    def second_half(code):
        match = with_code()
        lay(match, 1, CODE, code)
        return match

    one, other = second_half(CODE), second_half(MISS)
    assert encode([one.sent(0), one.view(0)]) == encode([other.sent(0), other.view(0)])
    knowledge = one.match.knowledge(0)
    codes = [colours_of(knowledge.imagine(Chance(str(n))).game.code) for n in range(30)]
    assert {colour for code in codes for colour in code} == set(FAMILIES)


@pytest.mark.parametrize(("rows", "winners"), [(3, [0]), (4, [0, 1]), (5, [1])])
def test_fewer_rows_wins(rows, winners):
    result = both_halves(found_in(4), found_in(rows))
    assert (result.winners, result.scores) == (winners, [rows, 4])


def test_a_match_on_the_fifth_row_beats_none():
    assert both_halves(found_in(5), ["red blue pink"] * 5).winners == [1]


def test_if_neither_matches_the_fifth_rows_score_one_a_colour_and_two_in_place():
    first = [*[MISS] * 4, "red green blue"]
    second = [*["pink black red"] * 4, "pink yellow orange"]
    result = both_halves(first, second, second_code=MISS)
    assert (result.scores, result.winners) == ([3, 4], [1])


def test_equal_points_share_the_win():
    assert both_halves([MISS] * 5, [MISS] * 5).winners == [0, 1]


def test_a_bot_imagines_every_code_that_fits_the_clues_and_no_other():
    match = with_code()
    lay(match, 1, "blue green red")
    knowledge = match.match.knowledge(1)
    codes = {colours_of(knowledge.imagine(Chance(str(n))).game.code) for n in range(30)}
    assert codes == {("red", "blue", "green"), ("green", "red", "blue")}
    assert {judge(("blue", "green", "red"), code).places for code in codes} == {0}


@pytest.mark.parametrize(("counting", "scores"), [(0, [2, 0]), (1, [2, 4]), (2, [10, 8])])
def test_the_last_row_the_best_or_the_sum_can_decide(counting, scores):
    first = ["red blue pink", MISS, "red green blue", MISS, MISS]
    result = both_halves(first, ["red pink black"] * 5, scored_rows=counting)
    assert result.scores == scores
    assert sheet_totals(result.sheet) == scores


def test_why_a_colour_or_a_row_cannot_be_tapped():
    match = with_code()
    lay(match, 1, MISS)
    match.play(1, "red")
    assert match.why_not(1, "red") == {"key": "why_colours_differ", "family": "red"}
    assert match.why_not(1, "pink-1")["key"] == "why_row_is_final"
    assert match.why_not(1, "red-2")["key"] == "why_take_back"
