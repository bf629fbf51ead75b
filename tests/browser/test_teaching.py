"""What teaches during a match: the goal, tips, reasons, captions, news and the voice."""

import pytest
from playwright.sync_api import expect

from app import texts
from tests.browser.learner import NEXT

LEADER = texts.for_game("en", "skattomostro", "leader")
#: A browser with these voices, which notes what it is asked to say.
VOICES = """
  window.heard = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => %s.map((lang) => ({ lang }));
  speechSynthesis.speak = ({ text, lang }) => heard.push(`${lang} ${text}`);
"""
OVERLAPS = """(bubble, selector) => {
  const one = bubble.getBoundingClientRect();
  return [...document.querySelectorAll(selector)].some((element) => {
    const other = element.getBoundingClientRect();
    return one.left < other.right && other.left < one.right
      && one.top < other.bottom && other.top < one.bottom;
  });
}"""
#: Runs a function of the page's modules.
WITH_MODULE = """async ([path, code, argument]) => {
  const entry = document.querySelector('script[type="module"][src*="play.js"]').src;
  return new Function("module", "argument", code)(await import(new URL(path, entry)), argument);
}"""


@pytest.fixture
def against_bots(site, new_player):
    """Ada's phone, in a match that the seat `first` begins."""

    def sit(game="leader", bots=1, first=0, voices=(), **device):
        host = site.guest("Ada")
        code = host.post("/tables", game=game, seats=bots + 1, first=first).json()["code"]
        ada = new_player(host, **device)
        ada.context.add_init_script(VOICES % list(voices))
        ada.open(f"/t/{code}")
        expect(ada.page.locator(".lobby-seat.mine")).to_be_visible()
        assert host.post(f"/tables/{code}/start", fill="easy").is_success
        expect(ada.page.locator(".prompt")).to_be_visible()
        return ada

    return sit


def hold(player, selector, words):
    """Press a thing until it is explained, and let go."""
    player.page.locator(selector).first.hover()
    player.page.mouse.down()
    expect(player.page.locator(".help")).to_contain_text(words)
    player.page.mouse.up()


def test_the_bot_waits_for_the_goal_card_and_a_tip_comes_once(against_bots):
    ada = against_bots(first=1, tips=True)
    page = ada.page
    expect(page.locator(".goal li").first).to_have_text(LEADER["goal"])
    page.reload()
    expect(page.locator(".goal li .art").first).to_be_visible()
    assert not ada.faults()
    expect(page.locator('[data-id="trick"] .card')).to_have_count(0)

    ada.tap(NEXT)

    expect(page.locator('[data-id="trick"] .card')).to_have_count(1)
    expect(page.locator(".tip p")).to_have_text(LEADER["tip_play_card"])
    assert not page.locator(".tip").evaluate(OVERLAPS, ".prompt, .lit")
    ada.tap(NEXT)
    page.reload()
    assert ada.look()["targets"]
    expect(page.locator(NEXT)).to_have_count(0)
    ada.press("rules")
    expect(page.locator(".sheet .goal-lines li").first).to_have_text(LEADER["goal"])


def test_tips_can_be_turned_off(against_bots):
    ada = against_bots(tips=True)
    ada.tap(NEXT)
    expect(ada.page.locator(".tip p")).to_be_visible()
    ada.press("menu")
    ada.page.get_by_label("Show tips").uncheck()
    expect(ada.page.locator(".tip p")).to_have_count(0)
    assert ada.page.evaluate("localStorage.getItem('tavolata.tips')") == "off"


def test_others_are_told_who_is_reading_and_their_taps_wait(site, new_player):
    host, guest = site.guest("Ada"), site.guest("Bob")
    code = host.open_table("leader", guest)
    ada, bob = new_player(host), new_player(guest, tips=True)
    for player in ada, bob:
        player.open(f"/t/{code}")
        expect(player.page.locator(".lobby-seat.mine")).to_be_visible()
    host.start(code)

    expect(ada.page.locator(".readers")).to_contain_text("Bob is new to this game")
    ada.tap(".hand .lit")
    bob.tap(NEXT)

    expect(ada.page.locator(".readers")).to_be_empty()
    expect(ada.page.locator(".hand .lit")).to_have_count(3)
    bob.tap(".hand .card")
    expect(bob.page.locator(".help")).to_have_text("Not yet: it's Ada's turn")


def test_a_card_that_cannot_be_played_gives_its_reason_with_symbols(against_bots):
    ada = against_bots("mostro")
    page = ada.page
    ada.look()
    prompt = page.locator(".prompt").text_content()

    ada.tap(".hand [aria-disabled]")

    expect(page.locator(".help .symbol").first).to_be_visible()
    expect(page.locator(".prompt")).to_have_text(prompt)
    assert not page.locator(".help").evaluate(OVERLAPS, ".prompt, .lit")


def test_a_hint_names_the_move_and_says_why(against_bots):
    ada = against_bots()
    ada.press("hint")

    card = ada.page.locator(".card:has(.bulb)").get_attribute("data-name")
    expect(ada.page.locator(".help b")).to_have_text(f"Tap the {card}")
    reason = ada.page.locator(".help b + span").text_content()
    assert reason in [words for key, words in LEADER.items() if key.startswith("hint_")]


def test_holding_explains_a_thing_and_never_uses_it(against_bots):
    ada = against_bots()
    page = ada.page

    hold(ada, ".hand .lit", LEADER["help_monster"])
    hold(ada, '[data-id="deck"]', LEADER["about_deck"])
    hold(ada, ".rival .portrait", "the computer plays")
    hold(ada, '[data-action="menu"]', "Settings")
    hold(ada, ".log summary", "all that has happened")

    expect(page.locator(".sheet, .log[open]")).to_have_count(0)
    expect(page.locator(".hand .lit")).to_have_count(3)


def test_holding_a_thing_for_sale_does_not_buy_it(against_bots):
    ada = against_bots("raiders")
    prompt = ada.look()["prompt"]
    for thing in ada.page.locator(".lit").all()[:3]:
        thing.hover()
        ada.page.mouse.down()
        expect(ada.page.locator(".help p")).to_be_visible()
        ada.page.mouse.up()
    assert ada.look()["prompt"] == prompt
    expect(ada.page.locator(".stage [aria-pressed]")).to_have_count(0)


def test_asking_what_things_are_plays_nothing_until_it_is_turned_off(against_bots):
    ada = against_bots()
    ada.press("rules")
    ada.press("what-is-this")

    ada.tap(".hand .lit")
    expect(ada.page.locator(".help")).to_contain_text(LEADER["help_monster"])
    expect(ada.page.locator(".hand .lit")).to_have_count(3)

    ada.page.get_by_text("Back to the game").tap()
    ada.tap(".hand .lit")
    expect(ada.page.locator(".recap")).to_contain_text("trick")


def test_each_rivals_last_move_stays_in_sight(against_bots):
    ada = against_bots("scala-di-mostri", bots=2, first=1)
    for _ in "live", "after a reload":
        ada.look()
        log = ada.page.locator(".log li").all_text_contents()
        for name in ada.page.locator(".rival .name").all_text_contents():
            last = [line for line in log if line.startswith(name)][-1]
            expect(ada.page.locator(".recap span", has_text=last).last).to_be_in_viewport()
        ada.page.reload()


def test_what_is_done_to_me_is_kept_until_i_move(against_bots):
    lines = [
        {"key": "takes_card", "seat": 1, "rival": 0},
        {"key": "takes_card", "seat": 2, "rival": 1},
        {"key": "drew", "seat": 1, "n": 0},
        {"key": "drew", "seat": 2, "n": 1},
    ]
    code = """
      const news = new module.News();
      const kept = () => news.chosen(0, 0, () => 1).map(({ text, toMe }) => [text, toMe]);
      news.add(argument.map((text) => ({ type: "log", text })), 0, false);
      const before = kept();
      news.isStale = true;
      news.add([{ type: "log", text: argument[1] }], 0, false);
      return [before, kept()];
    """
    before, after = against_bots().page.evaluate(WITH_MODULE, ["teaching/news.js", code, lines])
    assert before == [[lines[0], True], [lines[2], False], [lines[3], False]]
    assert after == [[lines[1], False]]


def test_at_most_two_shouts_show_at_once(screen):
    page = screen("mostro", 8).page
    shouts = [{"type": "shout", "text": {"key": "mostro", "seat": seat}} for seat in range(5)]
    seats = page.evaluate(
        """async events => {
          await patch({ ops: [], events });
          return [...document.querySelectorAll(".shout")].map(({ dataset }) => dataset.seat);
        }""",
        shouts,
    )
    assert seats == ["3", "4"]


def test_the_speaker_reads_prompts_reasons_and_lessons_in_the_pages_language(against_bots):
    ada = against_bots(language="it", voices=["en-GB", "it-IT"])
    page = ada.page
    ada.look()
    assert page.evaluate("heard") == []

    ada.press("aloud")
    assert "Gioca una carta" in page.evaluate("heard.pop()")
    page.locator('[data-id="deck"]').tap()
    expect(page.locator(".help p")).to_be_visible()
    assert page.evaluate("heard.pop()") == f"it-IT {page.locator('.help').text_content()}"

    ada.open("/games/leader/lesson")
    sentence = page.locator('[data-lesson="text"]').text_content()
    assert page.evaluate("heard") == [f"it-IT {sentence}"]


def test_the_speaker_hides_where_the_language_has_no_voice(against_bots):
    ada = against_bots(language="it", voices=["en-GB"])
    expect(ada.page.locator(".recap")).to_be_visible()
    expect(ada.page.locator('[data-action="aloud"]')).to_be_hidden()
