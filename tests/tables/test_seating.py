import pytest
from msgspec.structs import replace

from app.rules.engine import Refusal
from app.rules.engine.info import TableOption
from app.rules.registry import game_named
from app.store.players.accounts import Player
from app.tables.model.avatars import SHAPES, pick_avatar
from app.tables.model.seating import Seating, fewest_variants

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


def avatars(seating):
    return [occupant.avatar for occupant in seating.occupants]


def test_a_picked_monster_comes_to_the_table_and_a_bot_gives_up_its_colour():
    seating = table().with_bot(ADA, "easy")
    wished = seating.seats[1].avatar
    seating = seating.with_person(Player("bob", "Bob", wished))
    assert seating.seats[2].avatar == wished
    assert len({avatar // SHAPES for avatar in avatars(seating)}) == 3


def test_a_newcomer_whose_colour_a_person_has_keeps_only_the_shape():
    seating = Seating.new(Player("ada", "Ada", 14), "leader", 2, {})
    ada, bob = avatars(seating.with_person(Player("bob", "Bob", 15)))
    assert (ada, bob % SHAPES) == (14, 3)
    assert bob // SHAPES != 2


def test_at_a_table_with_every_colour_taken_a_bot_swaps():
    seating = Seating.new(ADA, "amigos", 8, {}).filled(ADA, "easy")
    before = avatars(seating)
    after = avatars(seating.with_avatar(ADA, 0, before[5]))
    assert (after[0], after[5]) == (before[5], before[0])
    assert len({avatar // SHAPES for avatar in after}) == 8


def test_house_rules_are_never_switched_on_to_make_room():
    class Crowded(game_named("leader")):
        info = replace(
            game_named("leader").info,
            options=(TableOption("lenient", house_rule=True), TableOption("big")),
        )

        @classmethod
        def check_table(cls, players, options):
            if not any(options.values()):
                raise Refusal("too_many", "Too many.")

    assert fewest_variants(Crowded, 4) == {"lenient": False, "big": True}


def test_no_seat_has_a_colour_that_the_game_reserves(monkeypatch):
    rules = game_named("leader")
    monkeypatch.setattr(rules, "info", replace(rules.info, reserved_colours=(4, 5, 6, 7)))
    yellow = Player("ada", "Ada", 32)
    opened = Seating.new(yellow, "leader", 4, {}).filled(yellow, "easy")
    moved = Seating.new(yellow, "amigos", 4, {}).filled(yellow, "easy")
    for seating in (opened, moved.changed(yellow, 4, {}, "leader")):
        assert {avatar // SHAPES for avatar in avatars(seating)} == {0, 1, 2, 3}
    with pytest.raises(Refusal, match="Nobody plays"):
        opened.with_avatar(yellow, 0, 32)
