"""A teacher starts a club, and two children share a tablet."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.server import ok

REGISTER = "Classe 2B;\n;\nD'Amico;Niccolò\nRossi;Ada\n;\nNeri;Bruno\n".encode("cp1252")


def upload(page, contents):
    file = {"name": "classe.csv", "mimeType": "text/csv", "buffer": contents}
    page.locator('input[type="file"]').set_input_files(file)


def test_from_a_register_to_children_signed_in_on_one_tablet(new_player, site):
    guest = site.guest("Maestra")
    teacher = new_player(guest, language="it")
    page = teacher.page
    teacher.open("/clubs")
    page.get_by_label("Nome del club").fill("Classe 2B")
    teacher.press("create")
    expect(page.locator('[data-action="preview"]')).to_be_enabled()
    upload(page, b"PK\x03\x04")
    expect(page.locator("#roster .problem")).to_contain_text("Salvalo come CSV")
    teacher.errors.clear()
    upload(page, REGISTER)
    teacher.press("swap")
    expect(page.get_by_label("Il nome alla riga 3")).to_have_value("Niccolò D'Amico")
    page.get_by_label("Aggiungi Bruno Neri").uncheck()
    page.get_by_label("Il nome alla riga 4").fill("Ada")
    assert teacher.faults() == []
    page.get_by_role("button", name="Aggiungi 2 bambini").tap()
    expect(page.locator(".sign-in-card h2")).to_have_text(["Ada", "Niccolò D'Amico"])
    words = page.locator(".card-words").first.inner_text().split()
    cards = ok(guest.get(urlsplit(page.url).path))["items"]

    tablet = new_player()
    tablet.open("/card")
    expect(tablet.page.locator('[data-action="sign-in"]')).to_be_enabled()
    boxes = tablet.page.locator("#card input")
    boxes.first.tap()
    tablet.page.keyboard.type(f"{' '.join(words[:4])}x {words[4]}\n")
    expect(tablet.page.locator("#card .problem")).to_contain_text("Nearly!")
    assert tablet.faults() == []
    boxes.nth(3).fill(words[3].upper())
    tablet.press("sign-in")
    expect(tablet.page.get_by_text("Hello, Ada!")).to_be_visible()
    assert tablet.faults() == []
    tablet.open(f"/card#{urlsplit(cards[1]['url']).fragment}")
    expect(tablet.page.get_by_text("Hello, Niccolò D'Amico!")).to_be_visible()

    # The teacher tries a card on her own phone, and is not signed out unawares.
    club = urlsplit(page.url).path.removesuffix("/cards")
    teacher.open(f"/card#{urlsplit(cards[1]['url']).fragment}")
    expect(page.locator("#displaced")).to_contain_text("Maestra")
    teacher.open(f"{club}/manage")
    page.locator("summary", has_text="Niccolò").first.tap()
    page.locator("summary:visible", has_text="persa").tap()
    teacher.press("replace-card")
    expect(page.locator(".sign-in-card h2")).to_have_text(["Niccolò D'Amico"])
    tablet.page.reload()
    expect(tablet.page.locator("#card")).to_be_visible()
