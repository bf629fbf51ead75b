import pytest

from app.rules.engine import Chance
from app.rules.skattomostro.colpo_gobbo.position import GRID, LINES, Round
from app.rules.skattomostro.colpo_gobbo.rules import ColpoGobbo
from app.rules.skattomostro.deck import MONSTERS
from tavolata.testing import position

CELLS = set(GRID.squares)
PAIR = {"a1": "red-2", "b1": "red-5", "c1": "blue-3"}


def playing(showing, *, below=None, rounds=(), options=None, hand0="pink-3 red-3 green-6", **zones):
    """Seat 0 is to move in a round of two. Every cell has a face-down card at the bottom."""
    zones = {"hand1": "yellow-5", "jolly0": "blue-6", "jolly1": "pink-6", "passed": ""} | zones
    below = below or {}
    named = " ".join([hand0, *showing.values(), *below.values(), *zones.values()]).split()
    spare = (face.id for face in reversed(MONSTERS) if face.id not in named and face.value < 6)
    cards = [
        f"{face}@{cell}"
        for cell in GRID.squares
        for face in (below.get(cell) or next(spare)).split()
    ]
    cards += [f"{face}@{cell}!" for cell, face in showing.items()]
    state = {"turns": 6, "round": len(rounds) + 1, "rounds": list(rounds)}
    first = len(rounds) % 2
    return position(
        ColpoGobbo,
        2,
        options=options,
        first=first,
        state=state,
        grid=" ".join(cards),
        hand0=hand0,
        **zones,
    )


def seeded(players):
    match = position(ColpoGobbo, players)
    for seat in [*range(players)] * 2:
        match.play(seat, min(match.options(seat)))
    return match


def stack(match, cell):
    return [card.face.id for card in match.game.stack(cell)]


def test_there_are_sixteen_lines_and_none_is_diagonal():
    assert len(LINES) == 16
    assert ("a1", "b2", "c3") not in LINES


def test_a_round_starts_with_a_secret_six_two_cards_and_sixteen_on_show():
    match = position(ColpoGobbo, 4)
    assert all(match[f"jolly{seat}"][0].endswith("-6") for seat in range(4))
    assert match.sees(1, "jolly0") == []
    assert (len(match["hand0"]), len(match.sees(None, "grid")), len(match["deck"])) == (2, 16, 20)


def test_a_bot_imagines_only_sixes_as_jollies():
    knowledge = position(ColpoGobbo, 4).match.knowledge(0)
    games = [knowledge.imagine(Chance(str(seed))).game for seed in range(20)]
    assert {jolly.top.face.value for game in games for jolly in game.jollies} == {6}


def test_a_seed_replaces_a_face_up_card_and_is_hidden_even_from_its_owner():
    match = position(ColpoGobbo, 2)
    card, [old] = match["hand0"][0], stack(match, "b2")
    match.play(0, f"{card} b2")
    assert (stack(match, "b2"), match.sees(1, "discards")) == ([card], [old])
    assert card not in match.sees(0, "grid")
    assert card not in str(match.log(0))
    assert {option.split()[1] for option in match.options(1)} == CELLS - {"b2"}


@pytest.mark.parametrize(("players", "deck"), [(2, 24), (3, 20), (4, 16)])
def test_after_seeding_the_grid_is_face_down_and_the_first_player_only_passes(players, deck):
    match = seeded(players)
    assert (len(match["grid"]), match.sees(0, "grid")) == (16, [])
    assert (len(match["deck"]), match["discards"]) == (deck, [])
    assert match.options(0) == set(match["hand0"])
    card = match["hand0"][0]
    match.play(0, card)
    assert (match.sees(None, "passed"), len(match["hand0"]), match.asked) == ([card], 3, [1])


def test_the_received_card_goes_on_a_face_down_cell_or_on_its_like():
    assert playing(PAIR, passed="red-4").options(0) == CELLS - {"c1"}


def test_the_extra_action_is_a_cover_or_a_flip_but_not_of_the_cell_just_used():
    match = playing(PAIR, passed="red-4")
    match.play(0, "d4")
    assert match.options(0) == {
        *("pink-3 c1", "red-3 a1", "red-3 b1", "red-3 c1", "red-3 d4"),
        *("a1 flip", "b1 flip", "c1 flip"),
        *("pink-3 pass_to 1", "red-3 pass_to 1", "green-6 pass_to 1"),
    }
    match.play(0, "red-3 c1")
    assert match.game.scores() == [1, 0]


def test_a_placement_can_be_taken_back():
    match = playing(PAIR, passed="red-4")
    match.play(0, "d4")
    match.back(0)
    assert match["passed"] == ["red-4"]


def test_a_cover_hides_the_card_below_draws_and_leaves_only_the_pass():
    match = playing(PAIR, deck="orange-1 ...")
    match.play(0, "pink-3 c1")
    assert match.sees(0, "grid") == ["pink-3", "red-2", "red-5"]
    assert match.options(0) == {"red-3", "green-6", "orange-1"}


def test_a_flip_reverses_the_whole_stack():
    match = playing({"b2": "pink-2"}, below={"b2": "green-1 pink-4"})
    match.play(0, "b2 flip")
    assert stack(match, "b2") == ["pink-2", "pink-4", "green-1"]
    assert match.sees(None, "grid") == ["green-1"]
    match.play(0, "green-6")
    match.play(1, "a1", "b2 flip")
    assert stack(match, "b2") == ["green-1", "pink-4", "pink-2"]


def test_a_flip_can_make_a_tris_of_numbers():
    showing = {"b1": "red-1", "b3": "black-1", "b2": "pink-2"}
    match = playing(showing, below={"b2": "green-1 pink-4"}, passed="blue-5")
    match.play(0, "d4", "b2 flip")
    assert match.game.scores() == [1, 0]


def test_a_tris_by_placing_wins_at_once_and_the_next_seat_starts_a_new_round():
    match = playing({"a1": "red-2", "b1": "red-5"}, passed="red-4")
    match.play(0, "c1")
    assert (match.game.scores(), match.asked, match.prompt(1)) == ([1, 0], [1], "hide_card")
    assert len(match.sees(None, "grid")) == len(match["grid"]) == 16


def test_a_diagonal_and_a_face_down_card_make_no_tris():
    match = playing(
        {"a1": "red-2", "b2": "red-5", "c2": "red-1"}, below={"c1": "red-6"}, passed="red-4"
    )
    match.play(0, "c3")
    assert match.game.scores() == [0, 0]


def test_a_card_that_fits_nowhere_is_out_and_any_cell_may_then_be_flipped():
    families = ("red", "blue", "green", "yellow")
    faces = [f"{families[(x + y) % 4]}-{y + 1}" for y in range(4) for x in range(4)]
    match = playing(dict(zip(GRID.squares, faces, strict=True)), passed="pink-5", hand0="")
    assert match["discards"] == ["pink-5"]
    assert match.options(0) == {f"{cell} flip" for cell in CELLS} | {"end_turn"}


def test_without_a_deck_hands_shrink_and_the_last_card_passed_is_still_placed():
    match = playing(PAIR, hand0="green-6", hand1="", deck="")
    match.play(0, "green-6 pass_to 1")
    assert match["hand0"] == []
    match.play(1, "d4")
    assert match.options(1) == {"a1 flip", "b1 flip", "c1 flip", "end_turn"}


LAST = {
    "a1": "blue-1",
    "b1": "pink-2",
    "c1": "blue-3",
    "a2": "pink-4",
    "b2": "green-5",
    "c2": "blue-5",
}


def test_when_the_hands_run_out_the_commonest_jolly_colour_wins_the_round():
    match = playing(LAST, hand0="", hand1="", deck="")
    match.play(0, "end_turn")
    assert (match.game.scores(), match.result) == ([1, 0], None)


def test_tied_jollies_each_score_and_can_share_the_match():
    rounds = [Round("tris", [0]), Round("tris", [1])]
    match = playing(LAST | {"d4": "pink-1"}, rounds=rounds, hand0="", hand1="", deck="")
    match.play(0, "end_turn")
    assert (match.result.winners, match.result.scores) == ([0, 1], [2, 2])
    assert [line.values for line in match.result.sheet] == [[1, 0], [0, 1], [1, 1]]


def test_a_second_round_takes_the_match():
    match = playing(PAIR, rounds=[Round("jolly", [0])])
    match.play(0, "red-3 c1")
    assert (match.result.winners, match.result.scores) == ([0], [2, 0])


def test_by_the_house_rule_the_jollies_win_the_match_whoever_won_a_round():
    house, rounds = {"jollies_end_match": True}, [Round("tris", [1])]
    match = playing(LAST, rounds=rounds, options=house, hand0="", hand1="", deck="")
    match.play(0, "end_turn")
    assert (match.result.winners, match.result.scores) == ([0], [3, 2])


@pytest.mark.parametrize(
    ("showing", "hand", "prompt"),
    [
        (PAIR, "pink-3", "act_or_pass"),
        (PAIR, "green-6", "flip_or_pass"),
        ({}, "red-3", "cover_or_pass_on"),
        ({}, "green-6", "only_pass"),
    ],
)
def test_the_prompt_offers_only_what_is_legal(showing, hand, prompt):
    match = playing(showing, hand0=hand, passed="red-4")
    match.play(0, "d4")
    assert match.prompt(0) == prompt


def test_why_a_cell_cannot_be_used():
    match = playing(PAIR, passed="red-4")
    assert match.why_not(0, "c1") == {"key": "why_needs", "card": "red-4", "family": "red", "n": 4}
    match.play(0, "d4")
    assert match.why_not(0, "d4")["key"] == "why_just_placed"
    assert match.why_not(0, "a4")["key"] == "why_flip_face_up"
    assert match.why_not(0, "a4", "red-3")["key"] == "why_cover_face_up"
