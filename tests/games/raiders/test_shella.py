import pytest

from app.rules.raiders.rules import Raiders
from app.rules.raiders.welcome_to_shella import CHARACTERS
from tavolata.testing import position
from tests.games.raiders.harbour import cards, ended, raiders, raids, scored, take
from tests.support.hints import hint

SHELLA = "welcome_to_shella"


def pairs(day, night="captain"):
    return {"characters": [CHARACTERS.index(day)] * 3 + [CHARACTERS.index(night)] * 3}


def helped_by(day, doubloons=0, **zones):
    match = raiders(SHELLA, tallies=pairs(day), state={"doubloons": [doubloons, 0]}, **zones)
    take(match, 0, "pair0")
    return match


def test_six_different_characters_are_drawn():
    match = position(Raiders, 2, options={SHELLA: True})
    assert len(set(match.state.tallies["characters"])) == 6


def test_the_innkeeper_raids_any_two_neighbours_for_nothing_and_with_no_prize():
    match = helped_by("innkeeper", 1, convoy="rum-inn cloth-pier jewels-beach")
    assert raids(match, 0) == {"rum-inn cloth-pier", "cloth-pier jewels-beach"}
    take(match, 0, "rum-inn", "cloth-pier")
    assert (match.state.doubloons, match.state.cannonballs) == ([1, 0], [0, 0])


def test_a_token_is_placed_once_and_a_pair_can_be_shared():
    match = helped_by("treasurer")
    assert "pair1 place_token" not in match.options(0)
    take(match, 0, "jewels-pier")
    match.play(0, "end_turn")
    take(match, 1, "pair0")
    assert (match.state.tallies["tokens"], match.state.doubloons) == ([0, 0], [2, 2])


@pytest.mark.parametrize(
    ("day", "one", "other"),
    [
        ("captain", "pistols", "rum"),
        ("merchant", "silver", "cloth"),
        ("runner", "sabres", "jewels"),
    ],
)
def test_two_goods_count_as_one_for_that_turn_only(day, one, other):
    run = f"{one}-inn {other}-pier {one}-beach"
    assert run in raids(helped_by(day, 1, convoy=run), 0)
    match = helped_by(day, convoy=f"{run} {other}-tower", deck="")
    take(match, 0, f"{other}-tower")
    assert raids(match, 1) == set()
    take(match, 1, f"{one}-beach")
    match.play(1, "end_turn")
    assert (len(match["convoy"]), raids(match, 0)) == (2, set())


@pytest.mark.parametrize(
    ("day", "action", "zone", "count"),
    [
        ("rifleman", "hire_parrot 3", "ships0", 3),
        ("digger", "hire_chest 2", "revealed", 3),
        ("governor", "hire_letter 3", "revealed", 5),
        ("governor", "hire_chest 2", "revealed", 2),
    ],
)
def test_one_more_card_from_one_rascal(day, action, zone, count):
    match = helped_by(day, 3, deck="cloth-pier " + cards("rum", 4) + "...")
    match.play(0, action)
    assert len(match[zone]) == count


def test_the_captain_does_not_join_two_goods_in_the_chest():
    match = helped_by("captain", 2, deck="pistols-pier rum-beach ...")
    match.play(0, "hire_chest 2", "rum-beach keep_group 1 rum")
    assert (match["haul0"], match["discards"]) == (["rum-beach"], ["pistols-pier"])


def test_a_token_can_be_placed_in_a_stolen_turn_and_helps_only_the_thrower():
    match = raiders(SHELLA, "flying_knives", tallies=pairs("innkeeper"), deck="")
    match.play(1, "throw_knife")
    take(match, 1, "pair0")
    take(match, 1, "pistols-inn", "silver-beach")
    assert (match["haul1"], raids(match, 0)) == (["pistols-inn", "silver-beach"], set())


def test_the_customs_officer_reorders_every_kind_of_card():
    convoy = "rum-inn map cloth-pier rum-beach"
    match = raiders(SHELLA, "lost_treasure", tallies=pairs("customs"), convoy=convoy)
    take(match, 0, "pair0")
    match.play(0, "map", "rum-beach", "done")
    assert match["convoy"] == ["map", "rum-beach", "rum-inn", "cloth-pier"]
    assert raids(match, 0) == {"rum-beach rum-inn"}


def test_the_gunner_waits_for_a_threat_that_would_cost_a_card():
    deck = "threat-tower rum-inn threat-inn rum-pier ..."
    match = helped_by("gunner", deck=deck)
    take(match, 0, "pistols-inn")
    assert match.state.tallies["gunners"] == [1, 0]
    take(match, 1, "silver-beach")
    match.play(1, "end_turn")
    assert (match["haul0"], match.state.tallies["gunners"]) == (["pistols-inn"], [0, 0])


@pytest.mark.parametrize(
    ("night", "bonus"),
    [
        ("captain", 7),
        ("merchant", 2),
        ("runner", 1),
        ("innkeeper", 4),
        ("digger", 3),
        ("governor", 2),
        ("customs", 1),
        ("rifleman", 2),
        ("gunner", 6),
        ("treasurer", 10),
    ],
)
def test_night_sides_and_an_unplaced_token(night, bonus):
    match = ended(
        SHELLA,
        tallies={**pairs("digger", night), "tokens": [1, -1]},
        state={"doubloons": [5, 5], "cannonballs": [3, 3]},
        haul0=cards("pistols", 3) + cards("rum", 4) + cards("silver", 2) + cards("jewels", 1),
        ships0="rum-inn",
    )
    assert scored(match, "night_bonus") == [bonus, 0]


@pytest.mark.parametrize(("last_round", "prompt"), [(0, "last_chance_for_token"), (1, "go_on")])
def test_a_last_turn_warns_of_an_unplaced_token(last_round, prompt):
    match = raiders(SHELLA, state={"last_round": last_round})
    take(match, 0, "pistols-inn")
    assert match.prompt(0) == prompt


def under_threat(haul):
    """The Octopus strikes after seat 0's raid, and seat 1 has a Gunner to be asked about."""
    zones = {"deck": "threat-pier rum-inn ...", "haul1": haul}
    match = raiders(SHELLA, "gunner_asks", tallies={"gunners": [0, 1], "tokens": [0, 0]}, **zones)
    take(match, 0, "pistols-inn")
    return match


@pytest.mark.parametrize(
    ("answer", "haul", "gunners"), [("fire_gunner", ["rum-pier"], 0), ("hold_fire", [], 1)]
)
def test_by_a_house_rule_the_gunners_owner_is_asked(answer, haul, gunners):
    match = under_threat("rum-pier")
    match.play(1, answer)
    assert (match["haul1"], match.state.tallies["gunners"][1]) == (haul, gunners)


def test_the_gunners_owner_is_not_asked_with_nothing_to_lose():
    assert under_threat("rum-inn").prompt(1) == "raid"


@pytest.mark.parametrize(
    ("haul", "advice"),
    [
        ("rum-pier", ("hold_fire", "hint_hold_fire")),
        ("rum-pier cloth-pier", ("fire_gunner", "hint_fire")),
    ],
)
def test_a_bot_keeps_the_gunner_for_more_than_one_card(haul, advice):
    assert hint(under_threat(haul), 1) == advice
