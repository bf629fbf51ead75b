from collections import Counter

import pytest

from app.rules.engine import Refusal
from app.rules.skattomostro.deck import WHOLE_DECK
from app.rules.skattomostro.skattomostro.rules import Skattomostro
from tavolata.testing import position

RED_FAMILY = "red-1 red-2 red-3 red-4 red-5 red-6"
CAMERAS = ["skatto-base", "skatto-doppio", "skatto-flash", "skatto-selfie", "skatto-zoom"]


def table(players=3, *, state=None, timed=False, seed="0", options=None, **zones):
    """A position in which no card is lost. A zone is its faces, topped up to its usual size if
    they end in `...`, or a number of cards. Hands are topped up with cards that play no part.
    """
    sizes = {f"hand{seat}": 4 for seat in range(players)}
    sizes |= {f"film{seat}": 8 for seat in range(players)} | {"deck": 100}
    sizes |= {id: cards for id, cards in zones.items() if isinstance(cards, int)}
    written = dict.fromkeys(sizes, "...")
    written |= {id: cards for id, cards in zones.items() if isinstance(cards, str)}
    named = Counter(" ".join(written.values()).split())
    spare = list((Counter(face.id for face in WHOLE_DECK) - named).elements())
    spare.sort(key=lambda face: face in ("skatto-flash", "skatto-base"))
    spare.sort(key=lambda face: face[-1].isdigit())
    for id, cards in written.items():
        if cards.endswith("..."):
            faces = cards.split()[:-1]
            lacking = sizes[id] - len(faces)
            written[id], spare = " ".join(faces + spare[:lacking]), spare[lacking:]
    return position(
        Skattomostro, players, state=state, timed=timed, seed=seed, options=options, **written
    )


def on_monster(card, players=3, **zones):
    """Seat 0 plays a card on a Monster."""
    match = table(players, **({"hand0": f"{card} ...", "discards": "purple-3"} | zones))
    match.play(0, card)
    return match


def sizes(match, zone):
    return [len(match[f"{zone}{seat}"]) for seat in match.game.seats]


def whose_turn(match):
    (seat,) = match.asked
    assert match.prompt(seat) in ("play_card", "snap_or_play", "pair_or_play")
    return seat


def claim(match, seat, card):
    match.play(seat, card)
    match.pass_all()


def sheet(match):
    return [
        (line.label.get("family", line.label["key"]), line.values) for line in match.result.sheet
    ]


# Setting up, and a turn


@pytest.mark.parametrize(("players", "deck"), [(2, 76), (3, 64), (4, 52), (5, 40), (6, 28)])
def test_everyone_gets_four_cards_and_a_film_of_eight(players, deck):
    match = position(Skattomostro, players, first=1)
    assert (sizes(match, "hand"), sizes(match, "film")) == ([4] * players, [8] * players)
    assert (len(match["deck"]), match["discards"], whose_turn(match)) == (deck, [], 1)


def test_nobody_sees_a_film_and_everyone_sees_all_the_discards():
    match = table(discards="red-1 prenditempo")
    assert match.sees(0, "film0") == []
    assert match.sees(None, "discards") == ["prenditempo", "red-1"]


def test_any_card_may_be_played_and_there_is_no_passing():
    match = table(hand0="red-1 blue-2 skatto-zoom prenditempo", discards="green-5")
    assert match.options(0) == {"red-1", "blue-2", "skatto-zoom", "prenditempo"}


@pytest.mark.parametrize("card", ["red-1", "prenditempo"])
def test_a_monster_or_prenditempo_draws_one(card):
    match = on_monster(card, deck="orange-6 ...")
    assert (match["hand0"][3:], match["discards"][-1]) == (["orange-6"], card)


# Special cards


@pytest.mark.parametrize("beneath", ["", "purple-3", "prenditempo"])
def test_scattomosso_takes_the_top_of_a_rivals_film_whatever_lies_beneath(beneath):
    match = on_monster("scattomosso", discards=beneath, film2="pink-4 ...")
    assert match.options(0) == {"seat1", "seat2"}
    match.play(0, "seat2")
    assert (match["hand0"][3:], sizes(match, "film")) == (["pink-4"], [8, 8, 7])
    assert "pink-4" not in str(match.sent(2))


def test_mostrodispetto_puts_an_unseen_card_on_a_rivals_film_and_then_draws():
    match = on_monster("mostrodispetto", deck="pink-4 black-2 ...")
    match.play(0, "seat1")
    assert (match["film1"][0], sizes(match, "film")) == ("pink-4", [8, 9, 8])
    assert match["hand0"][3:] == ["black-2"]
    assert all("pink-4" not in str(match.sent(seat)) for seat in (0, 1, 2))


def test_the_album_takes_any_monster_from_the_discards_for_all_to_see():
    match = on_monster("albumdeiricordi", discards="red-1 skatto-zoom blue-2")
    assert match.options(0) == {"red-1", "blue-2"}
    match.play(0, "red-1")
    assert match["hand0"][3:] == ["red-1"]
    assert {"key": "took_from_album", "seat": 0, "card": "red-1"} in match.log(1)


def test_the_album_draws_one_if_no_monster_was_discarded():
    match = on_monster("albumdeiricordi", discards="skatto-zoom", deck="pink-4 ...")
    assert (match["hand0"][3:], whose_turn(match)) == (["pink-4"], 1)


@pytest.mark.parametrize(
    ("others", "draws"), [("red-1 red-2 red-3", 1), ("red-1 red-2 red-3 red-4", 0)]
)
def test_the_thief_swaps_films_and_draws_only_when_left_with_three(others, draws):
    films = {"film0": "pink-1 pink-2 pink-3", "film1": "blue-1 blue-2"}
    match = on_monster("ladrodirullini", 2, hand0=f"ladrodirullini {others}", deck=10, **films)
    assert (match["film0"], match["film1"]) == (films["film1"].split(), films["film0"].split())
    assert (len(match["hand0"]), len(match["deck"])) == (4, 10 - draws)


def test_catturamostri_asks_even_for_an_only_monster_cages_it_and_draws_two():
    match = on_monster("catturamostri", hand0="catturamostri red-1 ...", deck="pink-4 black-2 ...")
    assert match.options(0) == {"red-1"}
    match.play(0, "red-1")
    assert (match.sees(None, "cage"), match["hand0"][2:]) == (["red-1"], ["pink-4", "black-2"])


@pytest.mark.parametrize("old", ["blue-2", "red-2"])
def test_the_monster_that_was_caged_goes_under_the_discards(old):
    match = on_monster("catturamostri", hand0="catturamostri red-1 ...", cage=old)
    match.play(0, "red-1")
    assert (match["cage"], match["discards"]) == (["red-1"], [old, "purple-3", "catturamostri"])
    assert whose_turn(match) == 1


def test_catturamostri_without_a_monster_leaves_the_cage_and_draws_one():
    match = on_monster("catturamostri", cage="blue-2", deck="pink-4 ...")
    assert (match["cage"], match["hand0"][3:], whose_turn(match)) == (["blue-2"], ["pink-4"], 1)


# Cameras


@pytest.mark.parametrize("beneath", ["", "purple-3 prenditempo", "purple-3 skatto-base"])
@pytest.mark.parametrize("camera", CAMERAS)
def test_a_camera_that_is_not_straight_on_a_monster_only_draws_one(camera, beneath):
    match = on_monster(camera, discards=beneath, deck="orange-6 ...")
    assert (match["hand0"][3:], sizes(match, "film")) == (["orange-6"], [8, 8, 8])
    assert whose_turn(match) == 1


def test_the_base_takes_the_top_of_your_film():
    match = on_monster("skatto-base", film0="pink-4 ...")
    assert (match["hand0"][3:], len(match["film0"]), whose_turn(match)) == (["pink-4"], 7, 1)


def test_doppio_takes_from_the_film_and_the_deck():
    match = on_monster("skatto-doppio", film0="pink-4 black-2 yellow-5", deck="orange-6 ...")
    assert (match["hand0"][3:], len(match["film0"])) == (["pink-4", "orange-6"], 2)
    assert whose_turn(match) == 1


def test_selfie_takes_from_the_film_and_reverses_play():
    match = on_monster("skatto-selfie", 4, hand3="prenditempo ...")
    assert (len(match["film0"]), whose_turn(match)) == (7, 3)
    match.play(3, "prenditempo")
    assert whose_turn(match) == 2


def test_with_two_players_selfie_makes_the_other_miss_a_turn():
    assert whose_turn(on_monster("skatto-selfie", 2)) == 0


def test_zoom_takes_a_random_card_that_only_the_two_players_see():
    taken = set()
    for seed in "abcdefghijklmnop":
        hand = "red-1 red-2 red-3 red-4"
        match = on_monster("skatto-zoom", hand1=hand, deck="pink-4 ...", seed=seed)
        match.play(0, "seat1")
        card = match["hand0"][3]
        assert sorted(match["hand1"]) == sorted({*hand.split(), "pink-4"} - {card})
        assert card in str(match.log(1))
        assert card not in str(match.sent(2))
        taken.add(card)
    assert len(taken) == 4


@pytest.mark.parametrize(("source", "hand", "film"), [("film0", 4, 7), ("deck", 5, 8)])
def test_flash_takes_one_from_the_film_or_two_from_the_deck(source, hand, film):
    match = on_monster("skatto-flash")
    assert match.options(0) == {"film0", "deck"}
    match.play(0, source)
    assert (len(match["hand0"]), len(match["film0"])) == (hand, film)


# Jumping in


def test_everyone_may_flash_a_monster_even_its_player_and_the_next():
    match = on_monster(
        "red-2", hand0="red-2 skatto-flash ...", hand1="skatto-flash skatto-base ..."
    )
    assert [match.options(seat) - {"pass"} for seat in (0, 1, 2)] == [{"skatto-flash"}] * 2 + [
        set()
    ]
    match.pass_all()
    assert whose_turn(match) == 1


@pytest.mark.parametrize(("options", "milliseconds"), [({}, 2000), ({"reaction_seconds": 5}, 5000)])
def test_the_window_runs_in_full_though_nobody_has_a_flash(options, milliseconds):
    match = on_monster("red-2", timed=True, options=options)
    assert match.view(1)["prompt"]["closes_in"] == milliseconds
    match.pass_all()
    assert match.asked == []
    match.time_up()
    assert whose_turn(match) == 1


@pytest.mark.parametrize("seconds", [0, 6])
def test_the_window_lasts_from_one_to_five_seconds(seconds):
    with pytest.raises(Refusal, match="1, 2, 3, 4, 5"):
        Skattomostro.check_options(2, {"reaction_seconds": seconds})


def test_lots_and_not_speed_choose_between_claims_and_the_loser_stays_secret():
    def race(seed, order):
        hands = {"hand1": "skatto-flash ...", "hand2": "skatto-flash ..."}
        match = on_monster("red-2", seed=seed, **hands)
        for seat in order:
            match.play(seat, "skatto-flash")
        match.pass_all()
        (winner,) = match.asked
        assert "skatto-flash" in match[f"hand{3 - winner}"]
        assert {text["seat"] for text in match.log()} == {0, winner}
        return winner

    winners = [race(seed, (1, 2)) for seed in "abcdefgh"]
    assert winners == [race(seed, (2, 1)) for seed in "abcdefgh"]
    assert set(winners) == {1, 2}


def flashed_by_seat_two(source, **zones):
    hands = {"hand2": "skatto-flash skatto-base ...", "hand3": "skatto-base ..."}
    match = on_monster("red-2", 4, **hands, **zones)
    claim(match, 2, "skatto-flash")
    match.play(2, source)
    return match


@pytest.mark.parametrize(("direction", "following"), [(1, 3), (-1, 1)])
def test_play_goes_on_from_the_flash(direction, following):
    match = flashed_by_seat_two("deck", state={"direction": direction})
    assert sorted(match.asked) == [0, 1, 3]
    match.pass_all()
    assert (sizes(match, "hand"), whose_turn(match)) == ([4, 4, 5, 4], following)


@pytest.mark.parametrize(
    ("source", "hands", "films"),
    [("deck", [4, 4, 5, 5], [8, 8, 8, 8]), ("film2", [4, 4, 4, 4], [8, 8, 7, 7])],
)
def test_one_echo_repeats_the_flashs_choice_and_play_goes_on_from_it(source, hands, films):
    match = flashed_by_seat_two(source)
    claim(match, 3, "skatto-base")
    assert (sizes(match, "hand"), sizes(match, "film"), whose_turn(match)) == (hands, films, 0)


def test_a_flash_in_turn_can_be_echoed_too():
    match = on_monster("skatto-flash", 4, hand2="skatto-base skatto-doppio ...")
    match.play(0, "deck")
    assert match.options(2) == {"skatto-base", "pass"}
    claim(match, 2, "skatto-base")
    assert (len(match["hand2"]), whose_turn(match)) == (5, 3)


# Last sKatto! and pairs


def test_the_call_is_made_for_a_player_whose_film_is_down_to_one():
    assert not on_monster("skatto-base", film0=3).state.called
    match = on_monster("skatto-base", film0=2)
    assert {"key": "calls_last", "seat": 0} in match.log()
    assert {"last0", "last_deck"} <= set(match.view(None)["pieces"])


def test_a_pair_draws_two_and_lengthens_the_film_at_its_last_card():
    films = {"film0": 5, "film1": 1, "film2": 2}
    hand, deck = "blue-1 blue-4 red-4 prenditempo", "green-2 pink-3 black-5 ..."
    match = table(hand0=hand, deck=deck, state={"called": True}, **films)
    assert match.options(0) == {*hand.split(), "play_pair"}
    match.play(0, "play_pair", "blue-1 blue-4")
    assert match["hand0"] == ["red-4", "prenditempo", "green-2", "pink-3"]
    assert (match["film1"][0], sizes(match, "film")) == ("black-5", [5, 2, 2])
    assert match.prompt(1) == "claim_flash"
    assert match.state.called


def test_a_pair_is_any_two_of_a_family_aimed_at_any_film_of_one():
    match = table(hand0="blue-1 blue-4 blue-6 red-4", film1=1, film2=1)
    match.play(0, "play_pair")
    assert match.options(0) == {"blue-1 blue-4", "blue-1 blue-6", "blue-4 blue-6"}
    match.play(0, "blue-1 blue-6")
    assert match.options(0) == {"seat1", "seat2"}


@pytest.mark.parametrize(
    "zones", [{"film0": 1}, {"film1": 2}, {"film1": 1, "hand0": "blue-1 red-1 ..."}]
)
def test_a_pair_needs_two_of_a_family_and_a_rival_with_one_card_now(zones):
    match = table(state={"called": True}, **({"hand0": "blue-1 blue-4 ..."} | zones))
    assert "play_pair" not in match.options(0)


def test_a_film_of_one_that_was_swapped_for_can_be_paired():
    match = on_monster("ladrodirullini", 2, film1=1, hand1="blue-1 blue-4 ...")
    assert "play_pair" in match.options(1)


# The deck


def test_the_deck_is_rebuilt_at_once_without_the_top_discard_or_the_caged_monster():
    match = on_monster("prenditempo", deck="pink-4", discards="red-1 red-2", cage="blue-2")
    assert (sorted(match["deck"]), match["discards"]) == (["red-1", "red-2"], ["prenditempo"])
    assert (match["cage"], whose_turn(match)) == (["blue-2"], 1)


def test_an_action_goes_on_with_the_new_deck():
    match = on_monster("mostrodispetto", 2, deck="pink-4", discards="red-1 red-2")
    assert match["film1"][0] == "pink-4"
    assert match["hand0"][3] in ("red-1", "red-2")


# The end


def finished_film(**zones):
    hands = {
        "hand0": "skatto-base red-1 red-3 blue-6",
        "hand1": "red-2 red-4 pink-1 pink-3",
        "hand2": "red-6 green-1 skatto-zoom prenditempo",
    }
    return on_monster("skatto-base", film0="green-5", cage="pink-2", **(hands | zones))


def test_an_empty_film_names_any_family_but_the_caged_one_before_hands_are_shown():
    match = finished_film()
    assert match.options(0) == {"orange", "red", "blue", "green", "yellow", "purple", "black"}
    assert match.sees(0, "hand1") == []
    match.play(0, "red")
    assert match.sees(0, "hand1") == ["pink-1", "pink-3", "red-2", "red-4"]
    assert sheet(match) == [("film_left", [0, 8, 8]), ("red", [2, 2, 1]), ("their_sum", [4, 6, 6])]


@pytest.mark.parametrize(
    ("family", "winners"), [("red", [1]), ("green", [0]), ("black", [0, 1, 2])]
)
def test_most_monsters_wins_then_the_higher_sum_and_then_the_win_is_shared(family, winners):
    match = finished_film()
    match.play(0, family)
    assert match.result.winners == winners


def test_the_owner_names_the_family_when_scattomosso_empties_a_film():
    match = on_monster("scattomosso", 2, film1=1)
    assert (match.asked, match.prompt(1)) == ([1], "name_family")


def test_the_last_doppio_still_draws_and_its_empty_film_counts_before_the_empty_deck():
    match = on_monster("skatto-doppio", film0="pink-4", deck="orange-6", state={"called": True})
    assert (match["hand0"][3:], match.prompt(0)) == (["pink-4", "orange-6"], "name_family")
    assert {"key": "film_finished"} in match.log()


def test_no_echo_follows_a_flash_that_ends_the_match():
    match = on_monster("skatto-flash", film0=1, hand1="skatto-base ...")
    match.play(0, "film0")
    assert (match.asked, match.prompt(0)) == ([0], "name_family")


def test_an_echo_can_end_the_match():
    match = flashed_by_seat_two("film2", film3=1)
    claim(match, 3, "skatto-base")
    assert (match.asked, match.prompt(3)) == ([3], "name_family")


def test_after_a_call_the_last_card_of_the_deck_lets_the_shortest_film_name_the_family():
    match = on_monster("red-2", deck="pink-4", film2=3, state={"called": True})
    assert (match.asked, match.prompt(2)) == ([2], "name_family")


def test_a_call_earlier_in_the_same_action_makes_the_deck_the_last():
    match = on_monster("skatto-doppio", film0=2, deck="pink-4")
    assert (match["deck"], match.prompt(0)) == ([], "name_family")


def test_draws_from_the_empty_last_deck_are_lost():
    match = on_monster("skatto-flash", deck="pink-4", film1=2, state={"called": True})
    match.play(0, "deck")
    assert (len(match["hand0"]), match.prompt(1)) == (4, "name_family")


@pytest.mark.parametrize(
    ("hand", "winners"),
    [
        ("blue-1 blue-2 blue-3 black-6", [2]),
        ("blue-1 blue-2 black-6 yellow-6", [1]),
        ("blue-1 blue-2 black-4 black-6", [2]),
        ("blue-3 blue-4 black-1 black-2", [1, 2]),
        ("pink-1 pink-3 pink-4 blue-6", [1]),
    ],
)
def test_among_equal_shortest_films_the_best_family_that_is_not_caged_wins(hand, winners):
    hands = {
        "hand0": "prenditempo green-4 green-5 green-6",
        "hand1": "red-2 red-5 ...",
        "hand2": hand,
    }
    zones = {"deck": "green-3", "cage": "pink-2", "film1": 2, "film2": 2}
    match = on_monster("prenditempo", state={"called": True}, **hands, **zones)
    assert match.result.winners == winners
    assert match.result.ranks[0] == 3


def test_nothing_to_shuffle_ends_the_match_without_a_call():
    match = on_monster("prenditempo", deck="pink-4", discards="", film1=7)
    assert match.prompt(1) == "name_family"


@pytest.mark.parametrize(("played", "prompt"), [(498, "play_card"), (499, "name_family")])
def test_the_five_hundredth_turn_ends_the_match(played, prompt):
    assert on_monster("prenditempo", film1=7, state={"turns_played": played}).prompt(1) == prompt


def test_a_whole_family_wins_when_its_holders_turn_starts_after_the_window():
    match = on_monster("blue-2", hand1=RED_FAMILY)
    assert match.result is None
    match.pass_all()
    assert (match.result.winners, match.result.reason["key"]) == ([1], "won_en_plein")


def test_completing_a_family_does_not_win_until_the_next_turn():
    hand = "prenditempo red-1 red-2 red-3 red-4 red-5"
    match = on_monster("prenditempo", 2, hand0=hand, deck="red-6 ...", hand1="prenditempo ...")
    assert match.result is None
    match.play(1, "prenditempo")
    assert match.result.winners == [0]


def test_jumping_in_is_not_a_turn_for_an_en_plein():
    match = on_monster("blue-2", hand2=f"skatto-flash {RED_FAMILY}")
    claim(match, 2, "skatto-flash")
    match.play(2, "film2")
    match.pass_all()
    assert (match.result, whose_turn(match)) == (None, 0)


def test_a_zoom_can_break_a_whole_family_in_time():
    match = on_monster("skatto-zoom", 2, hand1=RED_FAMILY)
    assert (match.result, whose_turn(match)) == (None, 1)


# The house rule


def test_by_house_rule_a_flash_jumps_in_on_any_card_but_only_draws():
    zones = {"hand2": "skatto-flash ...", "options": {"flash_on_any_card": True}}
    match = on_monster("prenditempo", 4, **zones)
    claim(match, 2, "skatto-flash")
    assert (sizes(match, "hand"), sizes(match, "film")) == ([4] * 4, [8] * 4)
    assert match.prompt(0) == "claim_turn"
    match.pass_all()
    assert whose_turn(match) == 3


# Teaching


@pytest.mark.parametrize(
    ("hand", "film", "prompt"),
    [
        ("red-1 red-2 blue-3 green-4", 8, "play_card"),
        ("red-1 red-2 blue-3 skatto-base", 8, "snap_or_play"),
        ("red-1 red-2 blue-3 green-4", 1, "pair_or_play"),
    ],
)
def test_the_prompt_offers_a_photo_or_a_pair_only_to_one_who_has_it(hand, film, prompt):
    assert table(hand0=hand, film1=film, discards="purple-3").prompt(0) == prompt


def test_a_card_that_makes_no_pair_says_what_it_lacks():
    match = table(hand0="red-1 red-2 blue-3 prenditempo", film1=1)
    match.play(0, "play_pair")
    assert match.why_not(0, "blue-3") == {"key": "why_no_twin", "family": "blue"}
    assert match.why_not(0, "blue-3", "red-1") == {"key": "why_pair_colour", "family": "red"}
    assert match.why_not(0, "prenditempo") == {"key": "why_pair_from_hand"}


def test_another_camera_is_told_that_only_a_flash_jumps_in():
    match = on_monster("red-1", hand1="skatto-zoom ...")
    assert match.why_not(1, "skatto-zoom") == {"key": "why_only_flash"}
