import pytest

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.tables.model.avatars import SHAPES, pick_avatar
from app.tables.model.seating import Seating

ADA, BOB, CY = (Player(name.lower(), name) for name in ("Ada", "Bob", "Cy"))


def table(seats=4):
    return Seating.new(ADA, "leader", seats, {})


def who(seating):
    return [occupant and (occupant.player or "bot") for occupant in seating.seats]


def test_people_and_bots_take_the_first_free_seat():
    seating = table().with_bot(ADA, "random").with_person(BOB).without(ADA, 1).with_person(CY)
    assert who(seating) == ["ada", "cy", "bob", None]


def test_a_host_who_leaves_is_succeeded_by_a_person():
    seating = table().with_bot(ADA, "random").with_person(BOB).without(ADA, 0)
    assert seating.host == "bob"
    deserted = seating.without(BOB, 2)
    assert deserted.host is None
    assert deserted.with_person(CY).host == "cy"


def test_a_smaller_table_loses_empty_seats_then_bots_and_never_people():
    seating = table().with_bot(ADA, "random").with_person(CY).with_person(BOB)
    assert who(seating.without(CY, 2).changed(ADA, 3, {})) == ["ada", "bot", "bob"]
    assert who(seating.changed(ADA, 3, {})) == ["ada", "cy", "bob"]
    with pytest.raises(Refusal, match="More people"):
        seating.changed(ADA, 2, {})


def test_changing_one_option_keeps_the_others():
    seating = table().changed(ADA, None, {"teams": True}).changed(ADA, None, {"series": True})
    assert seating.options == {"teams": True, "series": True}


def test_bots_have_different_names():
    seating = table()
    for _ in range(3):
        seating = seating.with_bot(ADA, "random")
    assert len({occupant.name for occupant in seating.occupants}) == 4


def test_eight_avatars_have_eight_colours_and_a_player_keeps_theirs():
    taken = []
    for player in "abcdefgh":
        taken.append(pick_avatar(player, taken))
    assert sorted(avatar // SHAPES for avatar in taken) == list(range(8))
    assert pick_avatar("a", []) == taken[0]


def test_the_first_player_is_drawn_and_then_moves_on_by_one():
    full = table().filled(ADA, "random")
    openers = [full.started() for _ in range(200)]
    assert {seating.first for seating in openers} == set(range(len(full.seats)))
    assert all(s.started().first == (s.first + 1) % len(full.seats) for s in openers)


def test_a_child_leaves_with_their_guardian_and_never_hosts():
    seating = table().with_person(CY, guardian=ADA.id).with_person(BOB)
    left = seating.without(ADA, 0)
    assert (left.people, left.host) == ({2: BOB.id}, BOB.id)
    assert seating.without(ADA, 1).people == {0: ADA.id, 2: BOB.id}


def test_another_game_keeps_the_company_with_the_variants_that_so_many_need():
    five = Seating.new(ADA, "amigos", 5, {}).with_person(BOB).filled(ADA, "random")
    pirates = five.changed(ADA, None, {}, "raiders")
    assert pirates.seats == five.seats
    assert sum(value is True for value in pirates.options.values()) == 2
    assert who(five.changed(ADA, None, {}, "leader")) == ["ada", "bob", "bot", "bot"]
