from itertools import pairwise

import pytest

from app.rules.engine import Face
from app.rules.skattomostro.spaccafamiglie.combinations import best_combination
from app.rules.skattomostro.spaccafamiglie.rules import Spaccafamiglie
from tavolata.testing import position

NOTHING = ["orange-1 orange-3 orange-5", "purple-1 purple-3 purple-5", "yellow-1 yellow-3 yellow-5"]
CLOSING = "skatto-base pink-1 pink-2"


def table(*banks, deals=3, state=None, house=None, **given):
    """The head is the red 6, and seat 0 is to play."""
    zones = {
        f"bank{seat}": " ".join(
            card.replace("!", "") + f"@{slot}" + "!" * ("!" in card)
            for slot, card in enumerate(bank.split())
        )
        for seat, bank in enumerate(banks)
    }
    zones |= {"head": "red-6", "hand0": "green-2 black-6 pink-4", "hand1": "black-2 black-3 pink-3"}
    options = {"deals": deals} | ({house: True} if house else {})
    return position(Spaccafamiglie, len(banks), options=options, state=state, **zones | given)


def showdown(*banks, bet=3, answers=None, **given):
    match = table(*banks, **{"deals": 1, "hand0": CLOSING} | given)
    match.play(0, f"skatto-base bet {bet}")
    for seat, answer in enumerate(answers or [f"accept {bet}"] * (len(banks) - 1), 1):
        match.play(seat, answer)
    return match


def worth(bank):
    return best_combination([Face.named(id) for id in bank.split()], "red")


def bank(match, seat):
    return [match.game.banks[seat].at(slot).face.id for slot in range(3)]


def steal(match, victim, slot):
    prompt, card = match.match.prompts[0], match.game.banks[victim].at(slot)
    option = next(option for option in prompt["options"] if option["taps"] == [card.id])
    match.records.append(match.match.play(0, prompt["id"], option["id"]))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_deal(players):
    match = position(Spaccafamiglie, players)
    game = match.game
    assert (match.state.tokens, match.state.pot) == ([9] * players, players)
    assert {len(zone) for zone in game.hands + game.banks} == {3}
    assert (len(match["deck"]), match["deck"].count("skatto-base")) == (49 - 6 * players, 2)
    assert (game.head.top.face.kind, match.options(0) & {"deck"}) == ("monster", set())
    assert (len(match.sees(0, "bank0")), match.sees(1, "bank0")) == (3, [])


# Combinations


def test_the_combinations_from_best_to_worst():
    banks = [
        "red-1 red-2 red-3", "blue-4 blue-5 blue-6", "pink-6 green-6 black-6", "red-4 red-5 pink-1",
        "green-4 green-5 black-5", "yellow-6 purple-6 pink-2", "orange-1 orange-3 orange-5",
    ]  # fmt: skip
    assert all(worth(better) > worth(worse) for better, worse in pairwise(banks))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("blue-2 blue-3 blue-4", "pink-1 pink-2 pink-3"),
        ("blue-3 pink-3 black-3", "red-2 pink-2 black-2"),
        ("red-3 green-3 yellow-3", "blue-3 pink-3 black-3"),
        ("red-3 green-3 yellow-1", "blue-3 pink-3 red-5"),
    ],
)
def test_higher_numbers_win_and_then_the_heads_colour(better, worse):
    assert worth(better) > worth(worse)


def test_the_odd_card_counts_for_nothing_and_six_does_not_join_one():
    assert worth("blue-3 pink-3 red-5") == worth("green-3 black-3 pink-1")
    assert worth("red-6 red-1 blue-4") == worth(NOTHING[0])


# A turn


def test_a_bank_card_is_replaced_and_there_are_seven_ways_on():
    match = table("blue-3 blue-4 red-1", NOTHING[0], discards="blue-5")
    match.play(0, "red-1 green-2")
    assert bank(match, 0) == ["blue-3", "blue-4", "green-2"]
    takes = {"discards blue-3", "discards blue-4", "discards green-2"}
    assert match.options(0) == {"deck", *takes, "0", "1", "2"}
    match.play(0, "discards blue-3")
    assert (match["hand0"], match["discards"]) == (["black-6", "pink-4", "blue-5"], ["red-1"])
    assert (match.sees(1, "bank0"), match.asked) == (["blue-3"], [1])


def test_the_first_discard_of_another_colour_can_only_draw():
    match = table(*NOTHING[:2], deck="blue-1 ...")
    match.play(0, "green-2")
    assert match.options(0) == {"deck"}
    match.play(0, "deck")
    assert match["hand0"] == ["black-6", "pink-4", "blue-1"]


def test_face_up_cards_can_be_neither_discarded_nor_turned_again():
    match = table("blue-1! blue-3! red-5!", NOTHING[0], discards="blue-5")
    assert match.options(0) == {"green-2", "black-6", "pink-4"}
    match.play(0, "green-2")
    assert match.options(0) == {"deck"}


@pytest.mark.parametrize("turned", ["", "!"])
def test_the_robbed_player_fills_the_gap_face_down_and_draws(turned):
    match = table(
        NOTHING[0], f"blue-1 blue-3{turned} blue-5", NOTHING[1],
        hand0="red-1 pink-1 pink-2", hand1="skatto-base skatto-base pink-3", deck="green-6 ...",
    )  # fmt: skip
    match.play(0, "red-1")
    steal(match, 1, 1)
    assert (match["hand0"], match.options(1)) == (["pink-1", "pink-2", "blue-3"], {"pink-3"})
    assert "blue-3" not in str(match.sent(2))
    match.play(1, "pink-3")
    assert (bank(match, 1), match.sees(0, "bank1")) == (["blue-1", "pink-3", "blue-5"], [])
    assert (match["hand1"][-1], match.prompt(1)) == ("green-6", "discard_or_close")


def test_a_skatto_never_enters_the_bank():
    options = table(*NOTHING[:2], hand0=CLOSING).options(0)
    assert {each for each in options if "skatto" in each} == {
        f"skatto-base bet {n}" for n in (1, 2, 3)
    }


def test_with_no_deck_the_next_holder_of_a_skatto_must_close():
    match = table(*NOTHING, deck="blue-1", hand0=CLOSING, hand2="skatto-base green-1 green-3")
    match.play(0, "pink-1", "deck")
    assert (match.asked, match.options(2)) == ([2], {"bet 1", "bet 2", "bet 3"})


def test_four_players_reshuffle_only_once():
    match = table(
        *NOTHING, "blue-2 blue-4 blue-6", deck="blue-1", hand0="skatto-base skatto-base pink-1"
    )
    match.play(0, "pink-1", "deck")
    assert (match["deck"], match["discards"]) == (["pink-1"], [])
    match.play(1, "pink-3", "deck")
    assert (match.asked, match.prompt(0)) == ([0], "choose_bet")


# The bet


def test_the_best_bank_still_in_takes_the_pot_less_consolations():
    banks = "pink-4 green-4 black-1", "blue-1 blue-2 yellow-6", "pink-5 green-5 black-5"
    match = showdown(*banks, answers=["accept 3", "withdraw"])
    assert (match.result.scores, match.result.winners) == ([7, 14, 9], [1])
    assert [line.values for line in match.result.sheet] == [[10, 10, 10], [-3, 4, -1]]
    assert (len(match.sees(0, "bank2")), match.sees(0, "hand1")) == (3, [])


def test_the_closer_wins_a_tie():
    assert showdown(*NOTHING).result.scores == [16, 7, 7]


def test_others_who_tie_split_the_pot_and_the_odd_token_goes_clockwise():
    match = showdown(NOTHING[0], "blue-1 blue-2 yellow-6", "green-1 green-2 purple-6")
    assert match.result.scores == [7, 12, 11]


def test_the_bet_is_within_the_closers_means():
    match = table(*NOTHING[:2], hand0=CLOSING, state={"tokens": [2, 16]})
    assert {each for each in match.options(0) if "bet" in each} == {
        "skatto-base bet 1",
        "skatto-base bet 2",
    }


def test_a_closer_with_nothing_bets_nothing_and_everyone_stays_in():
    match = table(NOTHING[0], "blue-1 blue-2 blue-3", hand0=CLOSING, state={"tokens": [0, 18]})
    match.play(0, "skatto-base bet 0")
    assert (match.result.scores, match.result.reason["key"]) == ([0, 20], "all_tokens")


@pytest.mark.parametrize(("has", "scores"), [(0, [18, 2]), (1, [17, 3]), (2, [15, 5])])
def test_a_short_player_wins_the_antes_and_only_what_they_matched(has, scores):
    banks = NOTHING[0], "blue-1 blue-2 blue-3"
    match = showdown(*banks, answers=[f"accept {has}"], state={"tokens": [18 - has, has]})
    assert match.result.scores == scores


def test_what_the_winner_did_not_match_goes_to_the_best_of_the_others():
    banks = NOTHING[0], "blue-1 blue-2 blue-3", "green-4 yellow-4 purple-6"
    match = showdown(*banks, answers=["accept 1", "accept 3"], state={"tokens": [13, 1, 13]})
    # Seat 1 gets 3 antes and 3 tokens, less 2 consolations. Seat 2 gets the other 4.
    assert match.result.scores == [11, 4, 15]


def test_a_player_with_no_token_is_out_and_the_lead_skips_them():
    match = showdown(
        *NOTHING, answers=["accept 0", "withdraw"], deals=2, state={"tokens": [18, 0, 9]}
    )
    assert (match.state.out, match.state.deal, match.asked) == ([1], 2, [2])
    assert (match.state.tokens, match.state.pot, match["hand1"]) == ([20, 0, 8], 2, [])


def test_three_players_left_of_four_get_no_second_deck():
    answers = ["accept 0", "withdraw", "withdraw"]
    banks = *NOTHING, "blue-2 blue-4 blue-6"
    match = showdown(*banks, answers=answers, deals=2, state={"tokens": [18, 0, 9, 9]})
    assert (match.state.out, match.state.may_reshuffle) == ([1], False)


@pytest.mark.parametrize(("options", "deals"), [({}, 3), ({"deals": 1}, 1), ({"deals": 10}, 10)])
def test_the_match_ends_after_the_agreed_number_of_deals(options, deals):
    def close(deal):
        state = {"deal": deal}
        match = position(Spaccafamiglie, 2, options=options, state=state, hand0=CLOSING)
        match.play(0, "skatto-base bet 1")
        match.play(1, "withdraw")
        return match

    assert close(deals).result.scores == [11, 9]
    assert deals == 1 or close(deals - 1).state.deal == deals


# House rules


@pytest.mark.parametrize("colours", ["blue-1 blue-3 blue-6", "blue-1 blue-3 green-6"])
@pytest.mark.parametrize(("house", "winner"), [(None, 1), ("any_of_a_colour", 0)])
def test_cards_of_a_colour_that_are_not_in_a_row(colours, house, winner):
    match = showdown(colours, "green-5 yellow-5 purple-1", house=house)
    assert match.result.winners == [winner]


def test_a_closer_who_loses_may_get_no_consolation():
    match = showdown(NOTHING[0], "blue-1 blue-2 blue-3", NOTHING[1], house="closer_unconsoled")
    assert match.result.scores == [6, 17, 7]


# Reasons


def test_why_a_card_cannot_be_discarded_or_stolen():
    match = table("blue-1! blue-3 red-5", "green-1! green-3 green-5", hand0=CLOSING)
    assert match.why_not(0, "blue-1")["key"] == "why_turned_stays"
    assert match.why_not(0, "skatto-base", "blue-3")["key"] == "why_only_monsters"
    assert match.why_not(0, "deck")["key"] == "why_discard_first"
    match.play(0, "pink-1")
    reason = {"key": "why_cannot_steal", "family": "red", "card": "pink-1"}
    assert match.why_not(0, "green-1") == reason
