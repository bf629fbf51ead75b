"""Lessons, taken by taps."""

import re

import pytest
from playwright.sync_api import expect

from app.rules.lessons.player import lesson_of
from app.rules.lessons.script import topics
from app.rules.registry import games
from tests.browser.learner import NEXT, take_lesson
from tests.browser.player import DESKTOP

LESSONS = [(game, topic) for game, rules in games().items() for topic in topics(rules)]
SENTENCE = '[data-lesson="text"]'
STRAY_TARGETS = """[...document.querySelectorAll(".stage :is(button, .place, .piece)")]
  .filter(() => !document.querySelector(".veil, .closing"))
  .map((element) => element.getBoundingClientRect())
  .filter(({ width, bottom }) => width && bottom < innerHeight)
  .map(({ x, y, width, height }) => [x + width / 2, y + height / 4])"""
LEADER = "/games/leader/lesson"


def sentence(step):
    return lesson_of(games()["leader"]).moments[step].text["en"]


@pytest.mark.parametrize(("game", "topic"), LESSONS)
def test_every_lesson_can_be_taken_on_a_phone_with_nothing_covered(game, topic, new_player):
    learner = new_player(language=("it", "en")[LESSONS.index((game, topic)) % 2])
    learner.open(f"/games/{game}/lesson?topic={topic}")

    assert take_lesson(learner) == []

    learned = learner.page.evaluate("key => localStorage.getItem(key)", f"tavolata.learned.{game}")
    assert learned == (topic or "main")
    assert not learner.context.cookies()


@pytest.mark.parametrize("size", [{"width": 640, "height": 360}, DESKTOP])
def test_a_lesson_fits_other_screens(size, new_player):
    learner = new_player(screen=size, language="it")
    learner.open(LEADER)
    assert not learner.faults()
    assert take_lesson(learner) == []
    assert not learner.faults()


@pytest.mark.parametrize("game", ["skattomostro", "spaccafamiglie", "monster-lands"])
def test_stray_taps_never_leave_a_learner_stuck(game, new_player):
    learner = new_player()
    page = learner.page
    learner.open(f"/games/{game}/lesson")

    def tap_anywhere():
        things = page.evaluate(STRAY_TARGETS)
        for point in learner.dice.sample(things, min(3, len(things))):
            page.touchscreen.tap(*point)

    assert take_lesson(learner, before_looking=tap_anywhere) == []


def test_a_wrong_tap_is_explained_and_changes_nothing(new_player):
    learner = new_player()
    page, first_move = learner.page, lesson_of(games()["leader"]).moments[1]
    learner.open(LEADER)
    learner.tap(".hand .card")
    expect(page.locator(".help")).to_have_text("Just look for now, then tap Next.")
    learner.tap(NEXT)

    learner.tap(f".hand .card:not({NEXT})")
    expect(page.locator(".help")).to_contain_text(first_move.wrong.get("en", "follow the arrow"))
    page.locator('[data-id="deck"]').tap()
    expect(page.locator(".help")).to_contain_text("draw")

    expect(page.locator(".hand .card")).to_have_count(3)
    expect(page.locator(SENTENCE)).to_have_text(sentence(1))


def test_a_reload_keeps_ones_place_and_one_can_go_back_restart_or_leave(new_player):
    learner = new_player()
    page = learner.page
    learner.open(LEADER)
    for step in (1, 2, 3):
        learner.tap(NEXT)
        expect(page.locator(SENTENCE)).to_have_text(sentence(step))
    hand = page.locator(".hand .card").evaluate_all("all => all.map(card => card.dataset.face)")

    page.reload()
    expect(page.locator(SENTENCE)).to_have_text(sentence(3))
    for face in hand:
        expect(page.locator(f'.hand [data-face="{face}"]')).to_be_visible()
    learner.press("previous")
    expect(page.locator(SENTENCE)).to_have_text(sentence(2))
    learner.press("restart")
    expect(page.locator(SENTENCE)).to_have_text(sentence(0))
    assert take_lesson(learner) == []

    page.get_by_text("Start again").tap()
    learner.press("leave")
    expect(page).to_have_url(re.compile("/games/leader$"))


def test_one_tap_takes_a_nameless_learner_to_the_easy_bot(site, new_player):
    learner = new_player()
    learner.open(f"{LEADER}#99")
    learner.press("play-bot")

    expect(learner.page.locator(".hand .card")).to_have_count(3)
    table = site.stranger.get(f"/tables/{learner.page.url.rpartition('/')[2]}").json()
    assert [seat["bot"] for seat in table["seats"]] == [None, "easy"]


def test_a_learner_from_a_lobby_is_called_back_when_its_match_starts(site, new_player):
    ada, bob = site.guest("Ada"), site.guest("Bob")
    code = ada.open_table("leader", bob)
    learner = new_player(bob)
    with learner.page.expect_response(f"**/tables/{code}"):
        learner.open(f"{LEADER}?from={code}")

    ada.start(code)

    learner.page.get_by_role("link", name="Go and play").tap()
    expect(learner.page).to_have_url(re.compile(f"/t/{code}$"))
