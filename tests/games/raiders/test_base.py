from collections import Counter

import pytest

from app.rules.engine import Chance, Refusal
from app.rules.raiders.rules import Raiders
from app.testing.playing import start
from tavolata.testing import position
from tests.games.raiders.harbour import cards, ended, raiders, raids, scored, take
from tests.support.server import ok, problem, serving

EXAMPLE = "rum-inn rum-pier rum-tower cloth-tower jewels-beach"
FOR_FIVE = {"lost_treasure": True, "cursed_loot": True}


def dealt(players, seed=0, **options):
    return start(Raiders, players, Raiders.check_options(players, options), seed)[0]


def threat_depths(game):
    """How many cards lie above each Threat of the deck."""
    return [n for n, card in enumerate(reversed(game.deck)) if card.face.kind == "threat"]


# Setting up


@pytest.mark.parametrize("options", [{}, {"lost_treasure": True}, {"cursed_loot": True}])
def test_five_need_both_the_treasure_and_the_loot(options):
    with pytest.raises(Refusal) as refused:
        Raiders.check_options(5, options)
    assert refused.value.code == "five_need_expansions"
    assert Raiders.check_options(5, FOR_FIVE)
    assert Raiders.check_options(4, options)


def test_the_api_tells_a_host_what_five_need(tmp_path):
    with serving(tmp_path) as server:
        ada, five = server.guest("Ada"), {"game": "raiders", "seats": 5}
        refused = ada.request("POST", "/tables", json=five)
        assert problem(refused) == (422, "five_need_expansions")
        assert "lost_treasure and cursed_loot" in refused.text
        assert (
            len(ok(ada.request("POST", "/tables", json=five | {"options": FOR_FIVE}))["seats"]) == 5
        )


@pytest.mark.parametrize(("players", "copies"), [(2, 2), (3, 3), (4, 4), (5, 4)])
def test_the_deal(players, copies):
    game = dealt(players, **FOR_FIVE).game
    faces = Counter(card.face for card in [*game.deck, *game.convoy])
    assert [n for face, n in faces.items() if face.kind == "goods"] == [copies] * 24
    assert (len(game.convoy), len(game.out_of_play), len(threat_depths(game))) == (5, 1, 3)
    assert (game.state.doubloons, game.state.cannonballs) == ([3] * players, [0] * players)


@pytest.mark.parametrize(("players", "pile"), [(2, 12), (3, 18), (4, 23), (5, 26)])
def test_each_threat_has_up_to_six_cards_of_its_pile_under_it(players, pile):
    under = set()
    for seed in range(20):
        depths = threat_depths(dealt(players, seed, **FOR_FIVE).game)
        under |= {(pile + 1) * number + pile - above for number, above in enumerate(depths)}
    assert under == set(range(7))


def test_a_bot_imagines_threats_wherever_they_could_be_and_nowhere_else():
    knowledge = dealt(2).knowledge(0)
    games = [knowledge.imagine(Chance(str(n))).game for n in range(60)]
    first, second, third = map(set, zip(*map(threat_depths, games), strict=True))
    assert (first, second, third) == (set(range(6, 13)), set(range(19, 26)), set(range(32, 39)))
    assert {game.out_of_play.top.face.id for game in games} == {
        f"threat-{place}" for place in ("inn", "beach", "tower", "pier")
    }


def test_what_a_bot_imagines_owes_nothing_to_where_the_threats_are():
    def imagined(order):
        def arrange(game):
            game.rearrange(game.deck, order(game.deck))

        match = position(Raiders, 2, state=arrange).match
        return match.knowledge(0).imagine(Chance("bot")).game.deck.faces

    assert imagined(list) == imagined(lambda deck: [*deck[1:], deck[0]])


# Raiding


def test_neighbours_must_all_share_a_good_or_all_share_a_place():
    match = raiders(convoy=EXAMPLE, state={"doubloons": [1, 0]})
    assert raids(match, 0) == {
        "rum-inn rum-pier",
        "rum-pier rum-tower",
        "rum-tower cloth-tower",
        "rum-inn rum-pier rum-tower",
    }
    assert len(match.options(0)) == 4 + 5


def test_three_cards_cost_a_doubloon_and_the_convoy_is_restored_on_the_right():
    deck = "silver-inn sabres-inn pistols-pier ..."
    match = raiders(convoy=EXAMPLE, deck=deck, state={"doubloons": [1, 0]})
    take(match, 0, "rum-inn", "rum-pier", "rum-tower")
    assert match["haul0"] == ["rum-inn", "rum-pier", "rum-tower"]
    assert match["convoy"] == ["cloth-tower", "jewels-beach", *deck.split()[:3]]
    assert (match.state.doubloons, match.state.cannonballs, match.asked) == ([0, 0], [0, 0], [1])


@pytest.mark.parametrize(("doubloons", "longest"), [(0, 2), (1, 3), (9, 3)])
def test_the_longest_raid(doubloons, longest):
    match = raiders(convoy=cards("rum", 5), state={"doubloons": [doubloons, 0]})
    assert max(len(raid.split()) for raid in raids(match, 0)) == longest


@pytest.mark.parametrize(
    ("card", "doubloons", "cannonballs"),
    [("pistols-inn", 1, 0), ("silver-beach", 1, 0), ("sabres-tower", 1, 0), ("jewels-pier", 0, 1)],
)
def test_a_single_card_wins_the_prize_of_its_place(card, doubloons, cannonballs):
    match = raiders()
    take(match, 0, card)
    assert (match.state.doubloons[0], match.state.cannonballs[0]) == (doubloons, cannonballs)
    won = "won_doubloons" if doubloons else "won_cannonballs"
    assert {"key": won, "seat": 0, "n": 1} in match.log()


def test_the_spyglass_shows_the_threat_out_of_play_to_the_spy_alone():
    match = raiders(out_of_play="threat-pier")
    take(match, 0, "sabres-tower")
    take(match, 1, "pistols-inn")
    assert [match.sees(seat, "out_of_play") for seat in (0, 1, None)] == [["threat-pier"], [], []]
    assert match.view(0)["pieces"]["safe"]["at"] == "place-pier"
    assert "safe" not in match.view(1)["pieces"]


def test_a_turn_has_one_raid_and_at_most_one_rascal_action_in_either_order():
    rascals = {"hire_parrot 3", "hire_chest 2", "hire_letter 3"}
    match = raiders(state={"doubloons": [9, 9]}, deck="rum-inn rum-pier rum-beach rum-tower ...")
    assert "end_turn" not in match.options(0)
    match.play(0, "hire_chest 2")
    assert not rascals & match.options(0)
    take(match, 0, "pistols-inn")
    take(match, 1, "cloth-inn")
    assert match.options(1) == {*rascals, "end_turn"}
    assert len(match["convoy"]) == 4


def test_with_nothing_to_raid_or_draw_the_turn_passes():
    match = raiders(convoy="", deck="", state={"doubloons": [9, 9], "last_round": 0})
    assert match.result.scores == [0, 0]


# Rascal actions


def test_the_chest_keeps_one_good():
    match = raiders(state={"doubloons": [2, 0]}, deck="rum-inn silver-inn ...")
    match.play(0, "hire_chest 2", "silver-inn keep_group 1 silver")
    assert (match["haul0"], match["discards"]) == (["silver-inn"], ["rum-inn"])
    assert match.state.doubloons == [0, 0]


def test_the_letter_keeps_one_place_and_wins_no_prize():
    deck = "rum-inn map silver-inn cloth-pier ..."
    match = raiders("lost_treasure", state={"doubloons": [3, 0]}, deck=deck)
    match.play(0, "hire_letter 3")
    assert match.state.tallies["keys"] == [1, 0]
    assert "rum-inn keep_group 2 inn" in match.options(0)
    match.play(0, "cloth-pier keep_group 1 pier")
    assert (match["haul0"], match["discards"]) == (["cloth-pier"], ["map", "rum-inn", "silver-inn"])
    assert match.state.cannonballs == [0, 0]


def test_a_short_deck_gives_what_it_has():
    match = raiders(state={"doubloons": [3, 0]}, deck="rum-inn")
    match.play(0, "hire_letter 3")
    assert match["haul0"] == ["rum-inn"]


def test_the_parrot_lets_old_and_new_goods_be_turned_up():
    zones = {"ships0": "rum-beach", "deck": "wreck sabres-pier ..."}
    match = raiders("cursed_loot", state={"doubloons": [3, 0]}, **zones)
    match.play(0, "hire_parrot 3")
    assert match.options(0) == {"rum-beach", "sabres-pier", "done"}
    assert match.sees(1, "ships0") == []
    match.play(0, "rum-beach", "done")
    assert (match["haul0"], match["ships0"]) == (["rum-beach"], ["wreck", "sabres-pier"])


def test_the_parrot_asks_even_if_no_ship_is_a_good():
    options = ("lost_treasure", "flying_knives")
    match = raiders(*options, state={"doubloons": [3, 0]}, deck="map knife ...")
    match.pass_all()
    match.play(0, "hire_parrot 3")
    assert match.options(0) == {"done"}
    assert (match.state.tallies["keys"], match.state.tallies["knives"]) == ([0, 0], [1, 1])


# Threats


def test_a_threat_waits_for_the_refill_and_another_card_is_drawn():
    match = raiders(state={"doubloons": [3, 0]}, deck="threat-inn rum-inn rum-pier rum-beach ...")
    match.play(0, "hire_parrot 3", "rum-inn", "done")
    assert (match["looming"], match["ships0"]) == (["threat-inn"], ["rum-pier"])
    take(match, 0, "cloth-inn")
    assert (match["struck"], match["discards"]) == (["threat-inn"], ["rum-inn", "cloth-inn"])


def test_the_second_threat_takes_its_place_from_whoever_lacks_two_cannonballs():
    match = raiders(
        "welcome_to_shella",
        players=3,
        state={"cannonballs": [2, 1, 0]},
        tallies={"gunners": [1, 0, 1], "tokens": [0, 0, 0]},
        struck="threat-inn",
        deck="threat-pier rum-beach ...",
        haul0="cloth-pier",
        haul1="silver-pier sabres-pier pistols-pier rum-inn",
        ships1="rum-pier",
        haul2="silver-pier",
    )
    take(match, 0, "pistols-inn")
    assert match["haul0"] == ["cloth-pier", "pistols-inn"]
    assert (match["haul1"], match["ships1"]) == (["rum-inn"], ["rum-pier"])
    assert (match["haul2"], match.state.tallies["gunners"]) == (["silver-pier"], [1, 0, 0])
    assert match.state.cannonballs == [2, 1, 0]


def test_two_threats_strike_in_the_order_drawn():
    deck, haul = "threat-pier threat-tower rum-inn ...", "rum-pier rum-tower"
    match = raiders(state={"cannonballs": [0, 1]}, deck=deck, haul1=haul)
    take(match, 0, "pistols-inn")
    assert match["haul1"] == ["rum-pier"]


@pytest.mark.parametrize(("turn", "then"), [(0, [1, 2, 0, 1, 2]), (2, [0, 1, 2])])
def test_after_the_third_threat_the_round_is_finished_and_one_more_played(turn, then):
    zones = {"struck": "threat-inn threat-beach", "deck": "threat-tower " + cards("rum", 8)}
    match = raiders(players=3, state={"turn": turn}, convoy=cards("cloth", 5), **zones)
    for seat in [turn, *then]:
        assert match.asked == [seat]
        take(match, seat, match["convoy"][0])
        if seat in match.asked:
            match.play(seat, "end_turn")
    assert match.result


# The score

HAULS = {
    "haul0": cards("rum", 4) + cards("silver", 3),
    "ships0": "sabres-inn sabres-pier",
    "haul1": cards("rum", 4) + cards("silver", 1) + cards("cloth", 2),
    "haul2": cards("rum", 1) + cards("jewels", 2),
}


def test_cards_ships_and_majorities_score_and_doubloons_do_not():
    match = ended(players=3, state={"doubloons": [0, 0, 3], "cannonballs": [0, 2, 0]}, **HAULS)
    assert (match.result.scores, match.result.winners) == ([21, 17, 10], [0])
    assert scored(match, "goods_cards_each") == [7, 7, 3]
    assert scored(match, "ships_each") == [4, 0, 0]
    assert match.sees(None, "ships0") == ["sabres-inn", "sabres-pier"]


def test_the_witch_and_a_smuggler_turn_that_score_round():
    match = ended(
        "castaway_witch",
        "smugglers_and_strugglers",
        players=3,
        witch="rum-pier! pistols-pier",
        smugglers0="",
        smugglers1="smuggler-rum-cloth",
        smugglers2="",
        **HAULS,
    )
    match.play(1, "rum")
    assert match.result.scores == [18, 24, 10]


def test_three_tied_leaders_split_a_majority_and_a_good_that_nobody_has_scores_nothing():
    match = ended(players=3, haul0="rum-inn", haul1="rum-pier", haul2="rum-beach")
    assert match.result.scores == [1 + 2] * 3


def test_equal_totals_share_the_win():
    assert ended(haul0="rum-inn", haul1="cloth-pier").result.winners == [0, 1]


def test_the_ledger_crowns_whoever_leads_in_a_good():
    pieces = raiders(players=3, **HAULS).view(None)["pieces"]
    crowned = {id for id, piece in pieces.items() if "sym-crown" in piece.get("art", "")}
    assert crowned == {"rum0", "rum1", "silver0", "cloth1", "jewels2"}
    assert [pieces[f"rum{seat}"]["number"] for seat in range(3)] == [4, 4, 1]
