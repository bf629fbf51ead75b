import pytest

from app import bots, texts
from app.rules.engine import Chance, Refusal
from app.rules.engine.records import encode
from app.rules.engine.text import without_typed
from app.rules.skattomostro.deck import BASE, DOPPIO, ZOOM
from app.rules.skattomostro.ma_chi_ti_conosce import bank
from app.rules.skattomostro.ma_chi_ti_conosce.rules import MaChiTiConosce
from tavolata.testing import position

TYPED = {
    "base": ["Tea or milk?", "Tea", "Milk"],
    "doppio": ["Tea?"],
    "zoom": ["What food?"],
}


def challenge(form, **setup):
    """Seat 0 asks, seat 1 answers, seat 2 bets and seat 3 guesses."""
    return position(MaChiTiConosce, 4, turned=f"skatto-{form}", **setup)


def asked(form, **setup):
    match = challenge(form, **setup)
    match.play(0, "write_question", text=TYPED[form])
    return match


def suggestions(match, seat=0):
    return sorted(match.options(seat) - {"more", "write_question"})


def settle(match, answer, guess, bet):
    match.play(1, f"answer{answer}")
    match.play(3, f"answer{guess}")
    match.play(2, bet)


def zoom(place, answers):
    match = asked("zoom")
    match.play(0, f"orange-{place}")
    match.play(1, "write_answers", text=answers)
    return match


def void_last_challenge(orange, blue, **setup):
    state = {"challenge": 12, "refusals": 2}
    match = challenge("doppio", state=state, first=1, prizes0=orange, prizes1=blue, **setup)
    match.play(0, "write_question", text=["Tea?"])
    match.play(1, "refuse")
    return match


def test_two_families_are_signals_and_the_rest_three_piles_of_prizes():
    match = position(MaChiTiConosce, 4)
    for pile in "pile16", "pile25", "pile34":
        assert sorted(face[-1] for face in match[pile]) == [pile[-2]] * 6 + [pile[-1]] * 6
        assert not [face for face in match[pile] if face.startswith(("orange", "blue"))]
    cards = match["deck"] + match["turned"]
    assert [cards.count(face.id) for face in (BASE, DOPPIO, ZOOM)] == [10, 8, 5]


def test_a_right_guess_takes_two_prizes_and_a_lost_bet_costs_nothing():
    match = asked("base", pile16="red-6 ...", pile25="pink-2 ...")
    settle(match, 2, 2, "will_miss")
    assert (match["guess"], match["bet"]) == (["blue-2"], ["orange-6"])
    match.play(3, "pile16", "pile25")
    assert (match["prizes0"], match["prizes1"]) == ([], ["red-6", "pink-2"])
    assert (match.asked, match.game.jobs) == ([1], [1, 2, 3, 0])


def test_a_wrong_guess_gives_a_card_and_a_winning_bet_takes_one():
    match = asked("doppio", pile34="red-4 ...", pile16="green-6 ...")
    assert [answer["key"] for answer in match.state.answers] == ["yes", "no"]
    settle(match, 1, 2, "will_miss")
    match.play(3, "pile34")
    match.play(2, "pile16")
    assert (match["prizes0"], match["prizes1"]) == (["red-4", "green-6"], [])


def test_the_askers_choose_where_the_true_zoom_answer_goes():
    match = zoom(3, ["pizza", "sushi", "soup"])
    assert [answer["typed"] for answer in match.state.answers] == ["sushi", "soup", "pizza"]
    seen = [match.sees(viewer, "position") for viewer in (0, 1, 2, 3, None)]
    assert seen == [["orange-3"]] * 3 + [[]] * 2
    assert sorted(match.asked) == [2, 3]
    match.play(3, "answer3")
    match.play(2, "will_guess")
    match.play(3, "pile16", "pile16")
    match.play(2, "pile25")
    assert (len(match["prizes0"]), len(match["prizes1"])) == (1, 2)


@pytest.mark.parametrize("viewer", [3, None])
def test_the_guesser_is_sent_the_same_whichever_zoom_answer_is_true(viewer):
    typings = {1: ["a", "b", "c"], 2: ["b", "a", "c"], 3: ["c", "a", "b"]}
    matches = [zoom(place, typed) for place, typed in typings.items()]
    assert len({encode([match.sent(viewer), match.view(viewer)]) for match in matches}) == 1


def test_a_bot_that_guesses_cannot_tell_which_zoom_answer_is_true():
    def imagined(match):
        knowledge = match.match.knowledge(3)
        runners = [knowledge.imagine(Chance(str(n))) for n in range(20)]
        assert not any(runner.answers for runner in runners)
        return [runner.game.position.top.face.value for runner in runners]

    places = imagined(zoom(1, ["a", "b", "c"]))
    assert places == imagined(zoom(3, ["c", "a", "b"]))
    assert set(places) == {1, 2, 3}


def test_a_tapped_zoom_answer_is_put_among_two_other_samples():
    match = challenge("zoom")
    question = suggestions(match)[0]
    match.play(0, question, "orange-2")
    match.play(1, f"{question}_5")
    answers = [answer["key"] for answer in match.state.answers]
    assert (answers[1], len(set(answers))) == (f"{question}_5", 3)


def test_answer_guess_and_bet_stay_secret_until_all_are_in():
    views = set()
    for answer, bet in ("answer1", "will_guess"), ("answer2", "will_miss"):
        match = asked("base")
        match.play(1, answer)
        match.play(2, bet)
        views.add(encode([match.sent(3), match.view(3)]))
    assert len(views) == 1


@pytest.mark.parametrize(
    "lines",
    [["?" * 141, "a", "b"], ["Which?", "a" * 51, "b"], ["Which?", "Tea", "tea"], ["", "a", "b"]],
)
def test_typed_text_must_fit_and_differ(lines):
    with pytest.raises(Refusal):
        challenge("base").play(0, "write_question", text=lines)


def test_typed_text_can_be_left_out_of_a_record():
    match = zoom(1, ["pizza", "sushi", "soup"])
    seen = [match.sent(3), match.view(3), match.log(3)]
    for words in "What food?", "sushi":
        assert words in str(seen)
        assert words not in str(without_typed(seen))


def test_only_the_answerer_refuses_and_the_third_refusal_voids_the_challenge():
    match = challenge("doppio")
    for _ in range(3):
        assert (match.state.challenge, match["turned"]) == (1, ["skatto-doppio"])
        match.play(0, suggestions(match)[0])
        assert "refuse" not in match.options(2) | match.options(3)
        match.play(3, "answer1")
        match.play(1, "refuse")
    assert (match.state.challenge, match.asked) == (2, [1])
    assert match["prizes0"] + match["prizes1"] + match["guess"] == []


def test_more_goes_once_through_the_questions_not_yet_asked():
    match = challenge("doppio", state={"used": ["yesno_7"]})
    seen = suggestions(match)
    while "more" in match.options(0):
        match.play(0, "more")
        seen += suggestions(match)
    assert sorted(seen) == sorted(set(bank.QUESTIONS[DOPPIO]) - {"yesno_7"})
    assert not match.sent(1)


def test_an_empty_pile_cannot_be_chosen():
    match = asked("base", pile16="")
    settle(match, 1, 1, "will_guess")
    assert match.options(3) == {"pile25", "pile34"}


@pytest.mark.parametrize(("is_open", "seen"), [(False, ["pink-2"]), (True, ["pink-2", "red-6"])])
def test_the_other_pair_sees_only_the_top_prize(is_open, seen):
    piles = {"pile16": "red-6 ...", "pile25": "pink-2 ..."}
    match = asked("base", options={"open_prizes": is_open}, **piles)
    settle(match, 1, 1, "will_miss")
    match.play(3, "pile16", "pile25")
    assert (match.sees(0, "prizes1"), match.sees(1, "prizes1")) == (seen, ["pink-2", "red-6"])
    assert ("tally1" in match.view(0)["pieces"]) == is_open
    assert "red-6" not in str(match.log(0))


def test_twelve_challenges_have_everyone_answer_three_times_and_bots_refuse_none():
    match, answerers = position(MaChiTiConosce, 4), []
    while not match.result:
        seat = match.asked[0]
        if match.prompt(seat).startswith("tap_true"):
            answerers.append(seat)
        index = bots.choose("normal", match.match.knowledge(seat), str(len(answerers)))
        match.match.play(seat, match.match.prompts[seat]["id"], str(index))
    assert answerers == [1, 2, 3, 0] * 3
    assert len(set(match.state.used)) == 12


def test_the_pair_with_more_cards_steals_one_before_the_values_are_added():
    match = void_last_challenge("red-1 pink-1 green-2", "pink-5 red-5")
    assert (match.result.scores, match.result.winners) == ([9, 5, 9, 5], [0, 2])
    assert len(match.sees(None, "prizes0")) == 4


def test_thirteen_cards_worth_41_beat_ten_worth_44_by_stealing_a_five():
    orange = (
        "pink-6 red-6 green-6 black-6 pink-3 red-3 green-3"
        " pink-2 red-2 pink-1 red-1 green-1 black-1"
    )
    blue = "pink-5 red-5 green-5 yellow-5 purple-5 black-5 pink-4 red-4 yellow-3 black-3"
    results = [void_last_challenge(orange, blue, seed=str(seed)).result for seed in range(30)]
    sheets = {tuple(result.scores[:2]): result.sheet for result in results}
    assert set(sheets) == {(46, 39), (45, 40), (44, 41)}
    assert [line.values[:2] for line in sheets[46, 39]] == [[13, 10], [41, 44], [5, -5]]


def test_equal_counts_steal_nothing_and_equal_sums_share_the_win():
    result = void_last_challenge("red-1 red-6", "pink-3 pink-4").result
    assert (result.scores, result.winners) == ([7] * 4, [0, 1, 2, 3])


def test_nothing_is_stolen_from_a_pair_that_has_nothing():
    assert void_last_challenge("", "pink-3").result.scores == [0, 3, 0, 3]


def test_a_bot_has_fixed_tastes_that_follow_from_its_name():
    match = challenge("zoom")
    match.play(0, suggestions(match)[0], "orange-1")
    knowledge = match.match.knowledge(1)
    tastes = [{bots.choose("normal", knowledge, seed, name) for seed in "123"} for name in "abcdef"]
    assert {len(answers) for answers in tastes} == {1}
    assert len(set.union(*tastes)) > 1


def test_a_bot_refuses_a_typed_zoom():
    match = asked("zoom")
    match.play(0, "orange-1")
    index = bots.choose("normal", match.match.knowledge(1), "seed")
    assert match.match.prompts[1]["options"][index]["label"] == "refuse"


@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_the_bank_has_over_150_different_questions_with_their_answers(language):
    written = texts.read(language, "games/ma-chi-ti-conosce.bank")
    questions, keys = set(), set()
    for form, count in (BASE, 2), (DOPPIO, 0), (ZOOM, 6):
        for key in bank.QUESTIONS[form]:
            parts = [f"{key}_{number}" for number in range(1, count + 1)]
            assert len({written[part].casefold() for part in parts}) == count
            questions.add(written[key])
            keys |= {key, *parts}
    assert keys == set(written)
    assert len(questions) == sum(map(len, bank.QUESTIONS.values())) >= 150


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_nobody_is_told_how_many_prizes_another_pair_has(viewer):
    match = asked("base", prizes1="red-1 red-2 red-3!")
    settle(match, 1, 1, "will_miss")
    match.play(3, "pile16")
    prizes = match.view(viewer)["zones"]["prizes1"]
    assert ("count" in prizes, len(prizes["cards"])) == (False, 1)
    assert "prizes1/count" not in str(match.sent(viewer))
    assert len(match.sees(1, "prizes1")) == 4


def test_why_the_bettor_cannot_tap_an_answer_or_a_prize():
    match = asked("base")
    assert match.why_not(2, "answer1")["key"] == "why_you_bet"
    assert match.why_not(2, "pile16")["key"] == "why_prizes_later"
