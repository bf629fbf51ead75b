"""Smugglers and Strugglers, The Lost Treasure, The Cursed Loot and Flying Knives."""

import pytest

from app.rules.raiders.rules import Raiders
from tavolata.testing import position
from tests.games.raiders.harbour import ended, raiders, raids, scored, take

SMUGGLERS, KNIVES = "smugglers_and_strugglers", "flying_knives"
HANDS = {
    "smugglers0": "smuggler-rum-cloth smuggler-rum-jewels",
    "smugglers1": "smuggler-pistols-silver",
}


def in_the_deck(face, players, *options):
    match = position(Raiders, players, options=dict.fromkeys(options, True))
    return (match["deck"] + match["convoy"]).count(face)


def test_everyone_is_dealt_two_secret_smugglers():
    match = position(Raiders, 4, options={SMUGGLERS: True})
    assert [len(match.sees(0, f"smugglers{seat}")) for seat in range(4)] == [2, 0, 0, 0]
    assert len(match["smugglers3"]) == 2


def test_the_first_smuggler_gives_one_doubloon_and_the_second_two():
    match = raiders(SMUGGLERS, **HANDS)
    match.play(0, "smuggler-rum-jewels cash_smuggler 1")
    take(match, 0, "jewels-pier")
    match.play(0, "smuggler-rum-cloth cash_smuggler 2")
    assert match.state.doubloons == [3, 0]
    assert "smuggler-rum" not in str(match.sent(1))


def test_a_smuggler_cashed_in_a_later_turn_is_still_the_second():
    match = raiders(SMUGGLERS, **HANDS)
    match.play(0, "smuggler-rum-jewels cash_smuggler 1")
    for seat, card in enumerate(["jewels-pier", "cloth-inn"]):
        take(match, seat, card)
        match.play(seat, "end_turn")
    assert "smuggler-rum-cloth cash_smuggler 2" in match.options(0)


def test_one_smuggler_each_is_played_in_secret_and_can_win_a_majority_alone():
    match = ended(SMUGGLERS, **HANDS)
    assert match.options(0) == {"rum", "cloth", "jewels", "no_smuggler"}
    match.play(0, "cloth")
    assert "cloth" not in str(match.sent(1))
    match.play(1, "no_smuggler")
    assert match.result.scores == [7, 0]


def test_a_map_a_wreck_and_a_knife_among_the_ships_score_as_ships():
    options = ("lost_treasure", "cursed_loot", KNIVES)
    assert ended(*options, ships0="map wreck knife").result.scores == [6, 0]


def test_six_maps_and_six_wrecks_join_the_deck():
    assert in_the_deck("map", 2, "lost_treasure") == in_the_deck("wreck", 4, "cursed_loot") == 6


def test_all_the_maps_of_the_convoy_buy_one_key_and_part_their_neighbours():
    match = raiders("lost_treasure", convoy="rum-inn map rum-pier map cloth-inn")
    assert raids(match, 0) == set()
    match.play(0, "map take_key")
    assert (match.state.tallies["keys"], match["discards"]) == ([1, 0], ["map", "map"])
    assert match.asked == [1]
    assert "rum-inn rum-pier" in raids(match, 1)


def test_each_revealed_map_gives_a_key_and_leaves_the_convoy_alone():
    zones = {"convoy": "map rum-inn", "deck": "map map ..."}
    match = raiders("lost_treasure", state={"doubloons": [2, 0]}, **zones)
    match.play(0, "hire_chest 2")
    assert (match.state.tallies["keys"], match["convoy"]) == ([2, 0], ["map", "rum-inn"])


def test_keys_score_for_each_key_unclaimed():
    assert ended("lost_treasure", tallies={"keys": [2, 1]}).result.scores == [6, 3]


def looting(turns):
    """The last round of three players, of whom the first `turns` take the Loot."""
    match = raiders(
        "cursed_loot",
        players=3,
        state={"last_round": 0},
        convoy="wreck wreck rum-inn cloth-pier silver-beach",
        deck="wreck pistols-inn wreck ...",
        loot_reserve="loot-4 loot-3 loot-amulet ...",
    )
    for seat in range(3):
        take(match, seat, "wreck" if seat < turns else "cloth-pier")
        if seat == 1:
            seen = [match.sees(viewer, "loot") for viewer in range(3)]
            assert seen == [["loot-4"], ["loot-3", "loot-4"], []]
    return match


def test_the_loot_grows_as_it_changes_hands():
    match = looting(2)
    assert scored(match, "loot") == [0, 7, 0]
    assert match["discards"] == ["wreck"] * 3


def test_the_amulet_spoils_the_loot():
    assert scored(looting(3), "loot_cursed") == [0, 0, 0]


def test_each_revealed_wreck_offers_the_loot_and_spares_the_main_action():
    zones = {"convoy": "wreck rum-inn", "deck": "wreck wreck wreck rum-pier ..."}
    match = raiders("cursed_loot", state={"doubloons": [3, 0]}, **zones)
    match.play(0, "hire_letter 3", "leave_loot")
    assert match["convoy"] == ["wreck", "rum-inn"]
    match.play(0, "take_loot", "take_loot")
    assert (match["convoy"], match.state.tallies["loot_tokens"]) == (["rum-inn"], [2, 0])
    assert (match["haul0"], match.prompt(0)) == (["rum-pier"], "raid")


def test_revealed_maps_and_knives_are_settled_before_a_wreck():
    options = ("lost_treasure", "cursed_loot", KNIVES)
    match = raiders(*options, state={"doubloons": [3, 0]}, deck="wreck knife map rum-inn ...")
    match.pass_all()
    match.play(0, "hire_letter 3")
    assert (match.prompt(0), match["revealed"]) == ("loot_or_not", ["wreck", "rum-inn"])
    assert (match.state.tallies["keys"], match.state.tallies["knives"]) == ([1, 0], [2, 1])


@pytest.mark.parametrize(("players", "knives"), [(2, 4), (3, 5), (4, 6), (5, 5)])
def test_the_knives_in_the_deck(players, knives):
    assert in_the_deck("knife", players, KNIVES, "lost_treasure", "cursed_loot") == knives


def test_all_the_knives_of_the_convoy_are_taken_and_only_their_owner_gets_the_count():
    match = raiders(KNIVES, convoy="knife rum-inn knife")
    match.pass_all()
    match.play(0, "knife take_knives 2")
    assert match.view(0)["pieces"]["knives0"]["number"] == 3
    assert "knives0" not in match.view(1)["pieces"]


def test_a_thrower_plays_first_then_skips_a_turn_and_hands_over_the_knife():
    ruby, tinuz = 0, 1
    convoy = "rum-inn rum-pier rum-tower cloth-pier jewels-beach"
    deck = "silver-inn sabres-pier pistols-inn cloth-inn ..."
    match = raiders(KNIVES, players=3, convoy=convoy, deck=deck, state={"doubloons": [0, 1, 0]})
    assert match.asked == [1, 2]
    match.play(tinuz, "throw_knife")
    match.pass_all()
    take(match, tinuz, "rum-inn", "rum-pier", "rum-tower")
    assert (len(match["convoy"]), match.asked) == (5, [2])
    match.pass_all()
    take(match, ruby, "cloth-pier")
    assert match.state.tallies["knives"] == [2, 0, 1]
    assert (match.game.on_turn, match.asked) == (2, [0, 1])


def test_the_farthest_thrower_goes_and_one_victim_can_be_assaulted_again():
    match = raiders(KNIVES, players=3)
    match.play(2, "throw_knife")
    match.play(1, "throw_knife")
    assert (match.asked, match.state.tallies["knives"]) == ([2], [1, 1, 0])
    take(match, 2, "pistols-inn")
    match.play(1, "throw_knife")
    take(match, 1, "silver-beach")
    take(match, 0, "jewels-pier")
    assert match.state.tallies["knives"] == [3, 0, 0]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_by_a_house_rule_the_last_to_declare_goes_wherever_they_sit(order):
    match = raiders(KNIVES, "knife_last_to_declare", players=3)
    for seat in order:
        match.play(seat, "throw_knife")
    first, last = order
    assert match.asked == [last]
    assert (match.state.tallies["knives"][first], match.state.tallies["knives"][last]) == (1, 0)


def test_a_player_with_no_knife_is_asked_all_the_same_and_silence_declines():
    match = raiders(KNIVES, players=3, tallies={"knives": [1, 0, 1]}, timed=True)
    assert match.options(1) == {"let_it_go"}
    assert match.view(2)["prompt"]["closes_in"] == 5000
    match.time_up()
    assert (match.asked, match.prompt(0)) == ([0], "raid")


@pytest.mark.parametrize(("last_round", "asked"), [(0, [2]), (1, [2, 0])])
def test_nobody_throws_after_their_last_turn(last_round, asked):
    assert raiders(KNIVES, players=3, state={"turn": 1, "last_round": last_round}).asked == asked


@pytest.mark.parametrize(("knives", "points"), list(enumerate([0, 0, 1, 2, 4, 9, 9])))
def test_knives_score(knives, points):
    match = ended(KNIVES, tallies={"knives": [knives, 0]})
    assert match.result.scores[0] == points
    assert {"key": "showed_knives", "seat": 0, "n": knives} in match.log(1)
