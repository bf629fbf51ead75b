import pytest

from app.rules.skattomostro.idola.position import RING
from app.rules.skattomostro.idola.rules import Idola
from tavolata.testing import position
from tests.support.hints import hint

OPEN = {"N": "green-3", "E": "red-5", "S": "blue-2"}
EMPTY = ("NW", "NE", "W", "SW", "SE")
FULL = dict(
    zip(
        RING,
        ["red-1", "green-1", "black-2", "yellow-1", "purple-2", "orange-1", "red-2", "green-2"],
        strict=True,
    )
)
TWO_CORNERS_EACH = {"NW": "pink-1", "NE": "pink-2", "SW": "blue-1", "SE": "blue-2"}
LEVEL = TWO_CORNERS_EACH | {"N": "green-3", "E": "red-6", "W": "black-6", "S": "yellow-6"}


def ring(tops, row0, row1="pink-5 red-1 yellow-2", *, players=2, **more):
    """Seat 0, which is pink, is to move. Seat 1 is blue."""
    piles = {f"pile{at}": f"{card}!" for at, card in tops.items()}
    return position(Idola, players, row0=row0, row1=row1, **piles, **more)


def play_off(row0, row1, tops=LEVEL):
    return ring(tops, row0, row1, deck="", state={"play_off": True})


@pytest.mark.parametrize(("players", "deck"), [(2, 40), (3, 36), (4, 32)])
def test_each_player_has_a_six_and_three_cards_on_show(players, deck):
    match = position(Idola, players)
    sixes = ["pink-6", "blue-6", "green-6", "yellow-6"][:players]
    assert [match[f"marker{seat}"][0] for seat in range(players)] == sixes
    assert all(len(match.sees(None, f"row{seat}")) == 3 for seat in range(1, players))
    assert len(match["deck"]) == deck
    assert [prize[7:] for prize in match["prizes"]] == ["selfie", "zoom", "flash", "doppio", "base"]


def test_own_and_rival_cards_never_force_a_play():
    gifts = {f"blue-4 {at} give_to 1" for at in ("N", "E", *EMPTY)}
    assert ring(OPEN, "pink-3 pink-4 blue-4").options(0) == {"pink-3 N", "deck", *gifts}


def test_a_neutral_card_that_fits_forces_a_play_but_any_play_will_do():
    options = ring(OPEN, "pink-3 green-4 black-1").options(0)
    assert "deck" not in options
    assert {"pink-3 N", "green-4 N", "green-4 E", "black-1 W"} <= options


def test_numbers_do_not_wrap_and_a_conquered_position_takes_nothing():
    options = ring(OPEN | {"E": "red-6"}, "black-1").options(0)
    assert options == {f"black-1 {at}" for at in EMPTY}


def test_a_conquest_is_followed_by_a_draw_and_hides_the_card_below():
    match = ring(OPEN, "pink-3 black-1", deck="orange-6 ...")
    match.play(0, "pink-3 N")
    assert (match.game.held(), match["row0"]) == ([1, 1], ["black-1", "orange-6"])
    assert match.sees(0, "pileN") == ["pink-3"]


def test_a_rival_card_conquers_for_its_owner_even_on_an_empty_position():
    match = ring(OPEN, "blue-4")
    match.play(0, "blue-4 W give_to 1")
    assert match.game.held() == [0, 2]


def test_the_next_number_of_a_colour_steals_and_the_victim_draws():
    match = ring(OPEN, "pink-3 green-4 black-1", deck="orange-6 ...")
    match.play(0, "green-4 N")
    assert match.options(0) == {"pink-5", "red-1", "yellow-2", "deck"}
    match.play(0, "pink-5")
    assert match["row0"] == ["pink-3", "black-1", "pink-5"]
    assert (match["row1"], match.asked) == (["red-1", "yellow-2", "orange-6"], [1])


def test_a_steal_can_be_declined_for_a_draw():
    match = ring(OPEN, "green-4", deck="orange-6 ...")
    match.play(0, "green-4 N", "deck")
    assert match["row0"] == ["orange-6"]


def test_another_colour_earns_no_steal():
    match = ring(OPEN, "pink-3 green-4 black-1")
    match.play(0, "green-4 E")
    assert match.asked == [1]


def test_a_drawn_neutral_card_that_fits_must_be_played_with_no_draw_or_steal():
    match = ring(FULL, "red-5 black-6 pink-3", "orange-2", deck="green-3 ...")
    assert match.options(0) == {"NE", "E", "S", "SE"}
    match.play(0, "SE")
    assert (len(match["row0"]), match.asked) == (3, [1])


def test_a_drawn_card_that_fits_nowhere_lengthens_the_row():
    match = ring(FULL, "red-5 black-6 pink-3", "orange-2", deck="yellow-4 ...")
    assert (len(match["row0"]), match.asked) == (4, [1])


def test_a_drawn_own_card_may_be_kept_and_no_other_may_be_played():
    match = ring(OPEN, "pink-3", "black-1", deck="pink-5 ...")
    match.play(0, "deck")
    assert match.options(0) == {"E", "keep"}
    match.play(0, "keep")
    assert match["row0"] == ["pink-3", "pink-5"]


@pytest.mark.parametrize(
    ("players", "before", "wins"),
    [(2, 2, False), (2, 3, True), (3, 2, True), (4, 2, True), (4, 1, False)],
)
def test_four_positions_win_between_two_and_three_among_more(players, before, wins):
    own = dict(zip(EMPTY[:before], ("pink-1", "pink-2", "pink-4"), strict=False))
    match = ring(own | {"N": "red-3"}, "pink-3", players=players)
    match.play(0, "pink-3 N")
    assert match.state.winners == ([[0]] if wins else [])


def test_a_gift_can_win_the_challenge_and_the_next_seat_opens_a_cleared_ring():
    match = ring({"N": "blue-1", "E": "blue-2", "S": "blue-3"}, "blue-4")
    match.play(0, "blue-4 W give_to 1")
    assert (match.game.scores(), match["marker1"]) == ([0, 1], ["skatto-base", "blue-6"])
    assert (match.asked, match["pileN"], len(match["deck"])) == ([1], [], 40)


def test_the_last_card_can_be_played_and_then_the_most_positions_wins():
    match = ring(LEVEL, "orange-1", "purple-1", deck="pink-3")
    match.play(0, "N")
    assert match.state.winners == [[0]]


def test_a_tie_at_the_end_of_the_deck_starts_a_play_off_with_the_next_seat():
    match = ring(LEVEL, "orange-1", "blue-3 pink-4", deck="purple-1")
    assert match.options(1) == {"blue-3 N", "pink-4 N give_to 0"}


def test_in_a_play_off_a_rival_card_must_be_played():
    match = play_off("blue-4", "orange-1")
    assert match.options(0) == {"blue-4 N give_to 1"}
    match.play(0, "blue-4 N give_to 1")
    assert match.state.winners == [[1]]


def test_a_play_off_has_no_steals():
    match = play_off("green-4", "red-3")
    match.play(0, "green-4 N")
    assert match.options(1) == {"red-3 N"}


@pytest.mark.parametrize(
    ("row0", "row1", "scores"),
    [
        ("pink-4 red-1", "orange-1", [1, 0]),
        ("black-1 red-1", "orange-1", [0, 1]),
        ("red-1", "orange-1", [1, 1]),
    ],
    ids=["more own cards", "the shorter row", "both"],
)
def test_a_level_play_off_goes_to(row0, row1, scores):
    assert play_off(row0, row1).game.scores() == scores


def test_with_every_position_taken_the_deck_is_drawn_without_asking():
    cards = [
        f"{family}-{value}" for family in ("pink", "blue", "green", "yellow") for value in (1, 2)
    ]
    match = ring(dict(zip(RING, cards, strict=True)), "red-1", "red-2", players=4)
    assert len(match.state.winners) == 1


def last_challenge(winners, quick):
    own = {"NW": "pink-1", "NE": "pink-2", "W": "pink-4", "N": "red-3"}
    options, state = {"quick_challenges": quick}, {"winners": winners}
    match = ring(own, "pink-3", options=options, state=state, prizes="skatto-base")
    match.play(0, "pink-3 N")
    return match.result


def test_the_five_challenges_are_worth_one_to_five_points():
    result = last_challenge([[1], [1], [1], [0]], 0)
    assert (result.scores, result.winners) == ([9, 6], [0])


def test_a_quick_match_counts_challenges_won():
    assert len(position(Idola, 2, options={"quick_challenges": 3})["prizes"]) == 3
    result = last_challenge([[1], [1]], 3)
    assert (result.scores, result.winners) == ([1, 2], [1])


def test_a_drawn_rival_card_need_not_be_given_away():
    match = ring(FULL, "red-5", "black-1", deck="blue-3 ...")
    assert match.options(0) == {"keep", *(f"{at} give_to 1" for at in ("NE", "E", "S", "SE"))}


def test_a_play_off_stops_at_the_fourth_position_with_cards_still_to_play():
    tops = LEVEL | {"W": "pink-5", "S": "blue-5", "E": "red-4"}
    match = play_off("pink-3", "blue-4", tops)
    match.play(0, "pink-3 N")
    assert match.state.winners == [[0]]


@pytest.mark.parametrize(
    ("tops", "row", "prompt"),
    [
        (OPEN, "pink-3 green-4 black-1", "conquer"),
        (OPEN, "pink-4 green-4 black-1", "fill_or_cover"),
        (FULL, "pink-4 red-3 black-6", "cover_a_number"),
        (OPEN, "pink-1 pink-4 blue-4", "draw_or_give"),
    ],
)
def test_the_prompt_says_what_the_row_can_do(tops, row, prompt):
    assert ring(tops, row, "pink-5 red-4 yellow-2").prompt(0) == prompt


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (["pink-4"], {"key": "why_own_needs", "n": 4}),
        (["deck"], {"key": "why_must_play", "card": "black-1"}),
        (["E", "pink-3"], {"key": "why_own_same", "n": 3}),
        (["NW", "pink-3"], {"key": "why_own_not_first"}),
        (["S", "black-1"], {"key": "why_conquered", "seat": 1}),
        (["N", "black-1"], {"key": "why_takes_three", "low": 2, "middle": 3, "high": 4}),
        (["pink-5"], {"key": "why_no_steal"}),
    ],
)
def test_a_refused_tap_has_its_own_reason(taps, reason):
    assert ring(OPEN, "pink-3 pink-4 black-1").why_not(0, *taps) == reason


def test_a_hint_says_why():
    assert hint(ring(OPEN, "pink-3 pink-4 black-1"), 0) == ("pink-3 N", "hint_conquer")
    assert hint(ring(OPEN, "pink-1 pink-4 blue-4"), 0) == ("deck", "hint_no_gift")


def test_the_family_that_was_picked_conquers():
    match = ring(OPEN, "black-3 pink-3 red-2", "pink-5 red-1 yellow-2", colours=[7, 3])
    match.play(0, "black-3 N")
    assert match.game.held() == [1, 1]
