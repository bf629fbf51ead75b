"""A small tournament from its form to its podium, and a class on the projector."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.player import DESKTOP, play
from tests.support.server import ok
from tests.tournaments.cup import Cup

AT_A_TABLE = re.compile("/t/")
PROJECTOR = {"width": 1280, "height": 720}
#: Of each name on the slide: its type's share of the screen's height, and whether it shows whole.
NAMES = """() => [...document.querySelectorAll("#slide bdi")].map((name) => {
  const [box, slide] = [name, name.closest("#slide")].map((it) => it.getBoundingClientRect());
  const inside = box.top >= slide.top && box.bottom <= slide.bottom;
  const whole = inside && name.scrollWidth <= name.clientWidth + 1;
  return [parseFloat(getComputedStyle(name).fontSize) / innerHeight, whole];
})"""


def test_a_teacher_runs_two_rounds_for_two_children(new_player):
    teacher, ada, ugo = new_player(screen=DESKTOP), new_player(), new_player(language="it")
    desk = teacher.page
    ada.page.clock.install()
    teacher.open("/tournaments")
    desk.select_option("[name=size]", "2")
    desk.select_option("[name=game-0]", "leader")
    teacher.press("remove-round")
    desk.fill("[name=name]", "Teacher")
    teacher.press("create")
    expect(desk.locator("[data-action=start]")).to_be_disabled()
    link = urlsplit(desk.url).path

    for child, name in ((ada, "Ada"), (ugo, "<b>Ugo</b>")):
        child.open(link)
        child.page.fill("[name=name]", name)
        child.press("enter")
        expect(child.page.locator("#you h2")).to_contain_text(name)
    assert ada.faults() == []
    # The round finds Ada in the middle of the lesson.
    ada.press("lesson")
    expect(ada.page.locator("[data-lesson=text]")).to_be_visible()
    teacher.press("start")
    for child in (ada, ugo):
        expect(child.page).to_have_url(AT_A_TABLE)

    teacher.press("pause")
    expect(ada.page.locator(".holdup")).to_have_text("The organiser has paused every table.")
    assert teacher.faults() == []
    teacher.press("resume")
    play([ada, ugo], moves=3)
    teacher.press("end-round")
    teacher.press("confirm")
    first_table = ugo.page.url
    ugo.page.get_by_text("Si torna alla classifica").tap()
    expect(ada.page.get_by_text("Back to the standings in")).to_be_visible()
    ada.page.clock.run_for(15_000)
    expect(ada.page.locator(".ranking tbody tr")).to_have_count(2)

    # Ugo is still looking at the result, as he has touched it.
    teacher.press("start")
    expect(ada.page).to_have_url(AT_A_TABLE)
    expect(ugo.page).to_have_url(ada.page.url)
    assert ugo.page.url != first_table
    for action in ("menu", "standings", "leave", "confirm"):
        ada.press(action)
    expect(ada.page.locator("[data-action=return]")).to_be_visible()
    for action in ("menu", "resign", "confirm"):
        ugo.press(action)
    expect(desk.locator(".podium")).to_be_visible()

    desk.locator(".ranking button", has_text="Ugo").click()
    desk.fill("[name=alias]", "Ugo")
    teacher.press("rename")
    for round in ("Round 1", "Round 2"):
        desk.get_by_role("button", name=round).click()
        expect(desk.get_by_role("button", name=round)).to_have_attribute("aria-pressed", "true")
        teacher.press("correct")
        for name, place in (("Ugo", "1"), ("Ada", "2")):
            desk.locator("[role=dialog] label", has_text=name).locator("select").select_option(
                place
            )
        teacher.press("save")
        expect(desk.locator(".round-tables small")).to_have_text("Corrected")
    ugo.open(link)
    expect(ugo.page.locator(".podium > [data-rank='1']")).to_have_text("Ugo1200 punti")


def test_an_untouched_projector_shows_thirty_names_large_at_every_stage(site, new_player):
    cup = Cup(site, games=["leader"], table_size=4, round_minutes=30)
    for number in range(30):
        cup.enter(site.guest(f"{'Alessandro' if number % 2 else 'Eva'} {chr(65 + number % 26)}"))
    page = new_player(screen=PROJECTOR).page
    page.clock.install()
    page.goto(cup.view()["screen"])

    def check(selector):
        expect(page.locator(f"#slide {selector} bdi")).to_have_count(30)
        page.evaluate("document.fonts.ready")
        sizes, whole = zip(*page.evaluate(NAMES), strict=True)
        assert all(whole)
        # On a picture 1.5 m high, that is type of 5 cm.
        assert min(sizes) > 1 / 30

    expect(page.locator(".way-in .qr svg")).to_be_visible()
    check(".names")
    tables = cup.start()
    check(".seating")
    expect(page.get_by_role("timer")).to_be_visible()

    def finish(round, numbers):
        for table in numbers:
            ranks = list(range(1, len(table["seats"]) + 1))
            ok(cup.ask("PUT", f"/rounds/{round}/tables/{table['number']}/result", ranks=ranks))

    finish(1, tables[:1])
    expect(page.locator(".seating > [data-status=finished]")).to_have_count(1)
    page.clock.fast_forward(26_000)
    check(".ranks")
    ok(cup.ask("PATCH", rounds=1))
    finish(1, tables[1:])
    expect(page.locator(".podium > [data-rank='1']")).to_be_visible()


def test_a_child_is_told_why_someone_absent_is_last_and_reads_whole_names(site, new_player):
    cup = Cup(site, games=["leader"], table_size=2, rounds=1)
    cup.enter(site.guest("Maria Vittoria De Santis"))
    ada = new_player()
    ada.open(cup.path)
    ada.page.fill("[name=name]", "Ada")
    ada.press("enter")
    expect(ada.page.locator("#you h2")).to_contain_text("Ada")
    cup.start()
    expect(ada.page.get_by_role("button", name="Menu")).to_be_attached()
    ok(cup.ask("PATCH", "/rounds/1", seconds_left=0))
    expect(ada.page.get_by_text("whoever never came to the table is last")).to_be_visible()
    ada.press("standings")
    names = ada.page.locator(":is(.podium, .ranking) bdi")
    expect(names).to_have_count(4)
    assert names.evaluate_all("all => all.every((it) => it.scrollWidth <= it.clientWidth + 1)")
