import pytest

from app import texts
from tests.games.raiders.harbour import raiders, take
from tests.support.hints import hint

CONVOY = "rum-inn rum-pier rum-tower rum-beach cloth-inn"


@pytest.mark.parametrize(
    ("doubloons", "picked", "tap", "reason"),
    [
        (0, "rum-pier", "cloth-inn", {"key": "why_needs_either", "good": "rum", "place": "pier"}),
        (0, "rum-tower rum-beach", "cloth-inn", {"key": "why_needs_good", "good": "rum"}),
        (0, "rum-inn", "cloth-inn", {"key": "why_not_neighbours"}),
        (0, "rum-inn rum-pier", "rum-tower", {"key": "why_costs", "n": 3, "cost": 1}),
        (1, "rum-inn rum-pier rum-tower", "rum-beach", {"key": "why_too_many", "n": 3}),
    ],
)
def test_why_a_card_cannot_join_a_raid(doubloons, picked, tap, reason):
    match = raiders(convoy=CONVOY, state={"doubloons": [doubloons, 0]})
    assert match.why_not(0, tap, *picked.split()) == reason


def test_a_map_parts_its_neighbours_and_joins_no_raid():
    match = raiders("lost_treasure", convoy="rum-inn map rum-pier")
    assert match.why_not(0, "rum-pier", "rum-inn") == {"key": "why_not_neighbours"}
    assert match.why_not(0, "map", "rum-inn") == {"key": "why_not_goods", "card": "map"}


def test_there_is_one_raid_a_turn():
    match = raiders(convoy=CONVOY, state={"doubloons": [2, 0]})
    take(match, 0, "rum-inn", "rum-pier")
    assert (match.prompt(0), match.why_not(0, "cloth-inn")["key"]) == ("buy_or_end", "why_raided")


def test_a_neighbour_is_suggested_only_if_one_matches():
    match = raiders(convoy=CONVOY)
    assert match.option(0, "rum-inn raid_one")["then"] == {"key": "raid_more"}
    assert match.option(0, "cloth-inn raid_one")["then"] == {"key": "raid_alone"}


def test_a_hint_names_the_cannonball_that_decided_it():
    assert hint(raiders(), 0) == ("jewels-pier raid_one", "hint_cannonball_needed")


@pytest.mark.parametrize(
    ("struck", "words"), [("", "1 palla di cannone"), ("threat-inn", "2 palle di cannone")]
)
def test_the_next_threat_is_named_in_the_right_number(struck, words):
    label = raiders(struck=struck).view(0)["pieces"]["next"]["label"]
    assert words in texts.render(texts.for_game("it", "raiders", "raiders"), label)
