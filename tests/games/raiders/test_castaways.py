import pytest

from app.rules.engine import Chance
from app.rules.raiders.rules import Raiders
from app.rules.raiders.welcome_to_shella import CHARACTERS
from tavolata.testing import position
from tests.games.raiders.harbour import cards, ended, raiders, raids, take

LOOKOUT, FISHERMAN = "castaway_lookout", "castaway_fisherman"
WITCH, SOLDIER = "castaway_witch", "castaway_soldier"


def test_the_lookout_has_a_convoy_of_six():
    assert len(position(Raiders, 2, options={LOOKOUT: True})["convoy"]) == 6


@pytest.mark.parametrize(("doubloons", "longest"), [(1, 3), (2, 4), (9, 4)])
def test_the_lookout_sells_a_raid_of_four_for_two_doubloons(doubloons, longest):
    match = raiders(LOOKOUT, convoy=cards("rum", 6), state={"doubloons": [doubloons, 0]})
    assert max(len(raid.split()) for raid in raids(match, 0)) == longest
    take(match, 0, *cards("rum", longest).split())
    assert match.state.doubloons[0] == doubloons - (longest - 2)


def test_the_fisherman_limits_the_reserve_and_raises_the_prices():
    match = position(Raiders, 3, options={FISHERMAN: True})
    assert match.view(0)["pieces"]["reserve"]["number"] == 3
    match = raiders(FISHERMAN, state={"doubloons": [4, 4]})
    assert {"hire_parrot 4", "hire_chest 3", "hire_letter 4"} <= match.options(0)
    match.play(0, "hire_chest 3")
    assert match.view(0)["pieces"]["reserve"]["number"] == 3


def test_the_taker_chooses_among_the_richest():
    match = raiders(FISHERMAN, players=3, state={"doubloons": [2, 5, 5]})
    take(match, 0, "pistols-inn")
    assert match.options(0) == {"that_player 1", "that_player 2"}
    match.play(0, "that_player 2")
    assert match.state.doubloons == [3, 5, 4]


@pytest.mark.parametrize(
    ("before", "after"), [([2, 5], [3, 5]), ([2, 6], [3, 5]), ([4, 4], [5, 3]), ([5, 3], [5, 3])]
)
def test_where_a_doubloon_comes_from(before, after):
    match = raiders(FISHERMAN, state={"doubloons": before})
    take(match, 0, "pistols-inn")
    assert match.state.doubloons == after


def test_doubloons_are_taken_one_at_a_time():
    treasurers = {"characters": [CHARACTERS.index("treasurer")] * 6}
    match = raiders(FISHERMAN, "welcome_to_shella", state={"doubloons": [4, 4]}, tallies=treasurers)
    take(match, 0, "pair0")
    assert match.state.doubloons == [5, 3]


def said(match, key):
    return [text["n"] for text in match.log(0) if text["key"] == key]


@pytest.mark.parametrize(
    ("before", "gained"), [([2, 4], 2), ([2, 6], 2), ([4, 3], 1), ([4, 4], 1), ([5, 3], 0)]
)
def test_a_smuggler_offers_and_logs_the_doubloons_that_it_really_gives(before, gained):
    zones = {"smugglers0": "smuggler-rum-cloth", "state": {"doubloons": [*before]}}
    match = raiders(FISHERMAN, "smugglers_and_strugglers", **zones)
    match.play(0, f"smuggler-rum-cloth cash_smuggler {gained}")
    assert match.state.doubloons[0] == before[0] + gained
    assert said(match, "cashed" if gained else "cashed_for_nothing") == [gained]


@pytest.mark.parametrize(("before", "logged"), [([4, 4], [1]), ([5, 3], [])])
def test_the_treasurer_offers_and_logs_what_he_really_gives(before, logged):
    treasurers = {"characters": [CHARACTERS.index("treasurer")] * 6}
    match = raiders(FISHERMAN, "welcome_to_shella", state={"doubloons": before}, tallies=treasurers)
    offer = match.option(0, "pair0 place_token")["then"]
    assert offer["day"] == f"by_day_treasurer_gives_{sum(logged)}"
    take(match, 0, "pair0")
    assert said(match, "won_doubloons") == logged


def test_a_raid_promises_no_doubloon_that_the_richest_cannot_get():
    match = raiders(FISHERMAN, state={"doubloons": [5, 3]})
    assert match.option(0, "sabres-tower raid_one")["art"] == "sym-spyglass"
    match.play(0, "pistols-inn raid_free 1")
    assert said(match, "won_doubloons") == []


@pytest.mark.parametrize(("option", "scores"), [(FISHERMAN, [3, 0]), (SOLDIER, [0, 2])])
def test_doubloons_or_cannonballs_score(option, scores):
    assert ended(option, state={"doubloons": [3, 0], "cannonballs": [0, 2]}).result.scores == scores


def test_a_night_bonus_comes_on_top_of_a_castaway():
    tallies = {"characters": [CHARACTERS.index("treasurer")] * 6, "tokens": [0, -1]}
    match = ended(FISHERMAN, "welcome_to_shella", state={"doubloons": [3, 0]}, tallies=tallies)
    assert match.result.scores == [3 + 6, 0]


def test_the_witch_holds_two_different_goods_in_truth_and_in_a_bots_mind():
    for seed in range(30):
        match = position(Raiders, 2, options={WITCH: True, "cursed_loot": True}, seed=str(seed))
        assert match.sees(0, "witch") == match["witch"][:1]
        imagined = match.match.knowledge(0).imagine(Chance(str(seed))).game
        for game in match.game, imagined:
            shown, hidden = next(zone for zone in game.all_zones if zone.id == "witch").faces
            assert shown.kind == hidden.kind == "goods"
            assert shown.family != hidden.family


def test_the_spyglass_shows_the_witchs_hidden_card():
    match = raiders(WITCH, witch="rum-pier! silver-pier")
    take(match, 0, "sabres-tower")
    assert match.sees(0, "witch") == ["rum-pier", "silver-pier"]
    assert match.sees(1, "witch") == ["rum-pier"]


def test_the_ledger_gives_ten_only_for_the_witchs_open_card():
    pieces = raiders(WITCH, witch="rum-pier! silver-pier").view(0)["pieces"]
    assert [pieces[f"legend-{good}"]["label"]["n"] for good in ("rum", "silver")] == [10, 7]


def test_both_of_the_witchs_majorities_are_worth_ten():
    hauls = {"haul0": "rum-inn silver-inn", "haul1": "rum-beach cloth-pier"}
    match = ended(WITCH, witch="rum-pier! silver-pier", **hauls)
    assert match.result.scores == [2 + 5 + 10, 2 + 5 + 7]


@pytest.mark.parametrize(
    ("cannonballs", "safe"), [([1, 1, 0], [0, 1]), ([3, 3, 3], []), ([3, 4, 3], [1]), ([0] * 3, [])]
)
def test_with_the_soldier_only_the_most_cannonballs_are_safe(cannonballs, safe):
    hauls = {f"haul{seat}": "rum-pier" for seat in range(3)}
    zones = {"struck": "threat-inn", "deck": "threat-pier rum-inn ...", **hauls}
    match = raiders(SOLDIER, players=3, state={"cannonballs": cannonballs}, **zones)
    take(match, 0, "pistols-inn")
    assert [seat for seat in range(3) if "rum-pier" in match[f"haul{seat}"]] == safe


def test_the_gunner_still_saves_a_player_from_the_soldiers_threat():
    zones = {"deck": "threat-pier rum-inn ...", "haul0": "rum-pier", "haul1": "rum-pier"}
    tallies = {"gunners": [0, 1], "tokens": [0, 0]}
    match = raiders(SOLDIER, "welcome_to_shella", tallies=tallies, **zones)
    take(match, 0, "pistols-inn")
    assert (match["haul0"], match["haul1"]) == (["pistols-inn"], ["rum-pier"])


@pytest.mark.parametrize("players", [2, 3])
def test_the_soldier_hands_out_no_doubloon(players):
    match = position(Raiders, players, options={SOLDIER: True}, first=1)
    assert match.state.doubloons == [3] * players
