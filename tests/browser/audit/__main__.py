"""Lists what is wrong with games' tables on six screens, and can put them on a contact sheet."""

import argparse
import sys
import tempfile
from base64 import b64encode
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.commands.simulate import read_options
from app.rules.registry import game_named, games
from tests.browser import chromium
from tests.browser.audit.auditor import SCREENS, Auditor, in_words
from tests.browser.audit.moments import moments
from tests.browser.player import Player
from tests.support.server import serving

SHEET_WIDTH = 2000
TALLEST_PICTURE = 570


def read_arguments():
    parser = argparse.ArgumentParser("scripts/audit", description=__doc__)
    add = parser.add_argument
    add(
        "games",
        nargs="*",
        metavar="GAME",
        type=lambda name: name.replace("_", "-"),
        help="default: all",
    )
    add("--screen", action="append", choices=SCREENS, help="default: all")
    add(
        "--moment", action="append", metavar="NAME", help="a prompt's key, as in the list of faults"
    )
    add("--players", type=int, help="default: the most, without and with variants")
    add("--option", action="append", default=[], metavar="NAME=VALUE", help="with --players")
    add("--language", choices=["en", "it"], default="it")
    add("--sheet", type=Path, metavar="FOLDER", help="save a picture of all that was looked at")
    return parser.parse_args()


def audit(browser, server, rules, wanted):
    host = server.guest()
    player = Player(
        browser, server.url, language=wanted.language, token=host.token, art=bool(wanted.sheet)
    )
    auditor = Auditor(player, host, rules)
    size, options = wanted.players, read_options(wanted.option)
    played = moments(rules, auditor.summary, size and [(size, rules.check_options(size, options))])
    print(f"== {rules.info.id}: {' '.join(moment.name for moment in played)}", flush=True)
    figures = []

    def photograph(screen, moment, faults):
        picture = b64encode(player.page.screenshot(type="jpeg", quality=85)).decode()
        figures.append(
            f'<figure style="margin: 4px; color: {"red" if faults else "black"}">'
            f"<figcaption>{screen} {escape(moment.name)}</figcaption>"
            f'<img style="max-height: {TALLEST_PICTURE}px" src="data:image/jpeg;base64,{picture}">'
            "</figure>"
        )

    chosen = [moment for moment in played if not wanted.moment or moment.name in wanted.moment]
    found = auditor.run(chosen, wanted.screen or SCREENS, photograph if wanted.sheet else None)
    player.close()
    if wanted.sheet:
        save_sheet(browser, figures, wanted.sheet / f"{rules.info.id}.png")
    return "\n".join(filter(None, [in_words(found), *player.errors]))


def save_sheet(browser, figures, path):
    with browser.new_page(viewport={"width": SHEET_WIDTH, "height": 100}) as page:
        page.set_content(f'<body style="display: flex; flex-wrap: wrap">{"".join(figures)}')
        page.screenshot(path=path, full_page=True)
    print(path)


def main():
    wanted, is_faulty = read_arguments(), False
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder) as server,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        for game in wanted.games or games():
            faults = audit(browser, server, game_named(game), wanted)
            print(faults or "Nothing is wrong.", flush=True)
            is_faulty |= bool(faults)
    sys.exit(is_faulty)


if __name__ == "__main__":
    main()
