"""Takes pictures of seat 0's view of a game in play, on a phone and a desktop."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.commands import CommandError
from app.commands.simulate import read_options, smallest_table
from app.rules.engine import Refusal
from app.rules.registry import game_named
from tests.browser import chromium
from tests.browser.player import DESKTOP, PHONE, Player
from tests.support.server import serving

MOST_MATCHES = 40


def read_arguments():
    parser = argparse.ArgumentParser("scripts/screenshot", description=__doc__)
    add = parser.add_argument
    add("game")
    add("--players", type=int, help="default: the fewest")
    add("--option", action="append", default=[], metavar="NAME=VALUE")
    add("--language", choices=["en", "it"], default="en")
    add("--moves", type=moves, default=0, metavar="N|end", help="seat 0's moves before the picture")
    add("--prompt", metavar="KEY", help="then play on, until seat 0's prompt has this text key")
    add("--taps", type=int, default=0, metavar="N", help="first tap N lit things, on the phone")
    add("--tips", action="store_true", help="show the goal card and tips, as to a newcomer")
    add("--scale", type=int, default=1, help="pixels to a point")
    add("--out", type=Path, default=Path(tempfile.gettempdir()), metavar="FOLDER")
    add("--name", help="starts the files' names (default: the game)")
    return parser.parse_args()


def moves(text):
    return float("inf") if text == "end" else int(text)


def reach_moment(host, wanted):
    """The code of a table that waits at the moment wanted. It may take several matches."""
    rules, options = game_named(wanted.game), read_options(wanted.option)
    players = wanted.players or smallest_table(rules, options)
    rules.check_options(players, options)
    keys_seen = set()
    for _ in range(MOST_MATCHES):
        code = host.open_table(wanted.game, bots=players - 1, **options)
        host.start(code)
        client, made = host.connect(code), 0
        while prompt := client.until(_needs_me)["prompt"]:
            key = prompt["say"]["key"]
            keys_seen.add(key)
            if made >= wanted.moves and wanted.prompt in (None, key):
                return code
            client.move(random)
            made += 1
        if wanted.moves == float("inf") or client.view["table"]["status"] == "halted":
            return code
        client.close()
    sys.exit(f"{MOST_MATCHES} matches ended before that. Prompts: {', '.join(sorted(keys_seen))}")


def _needs_me(view):
    return view["prompt"] or view["table"]["status"] != "playing"


def photograph(player, code, wanted):
    """Save the pictures, and return what was wrong with the page."""
    page, faults = player.page, []
    player.open(f"/t/{code}")
    for _ in range(wanted.taps):
        player.act(player.look())
    for name, screen in ("phone", PHONE), ("desktop", DESKTOP):
        page.set_viewport_size(screen)
        page.wait_for_load_state("networkidle")
        sight = player.look(patience=5)
        faults += [f"{name}: {fault}" for fault in _faults(sight)]
        path = wanted.out / f"{wanted.name or wanted.game}-{name}.png"
        page.screenshot(path=path, animations="disabled")
        print(path)
    return faults + player.errors


def _faults(sight):
    if sight["scrolls"]:
        yield "the page scrolls"
    if covered := sight["covered"]:
        yield f"covered or off the screen: {', '.join(covered)}"
    elif not sight["ready"]:
        yield "nothing can be tapped"


def main():
    wanted = read_arguments()
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        host = server.guest("Ada")
        try:
            code = reach_moment(host, wanted)
        except (CommandError, Refusal) as error:
            sys.exit(str(error))
        with sync_playwright() as playwright, chromium.launch(playwright) as browser:
            device = {"language": wanted.language, "token": host.token, "scale": wanted.scale}
            player = Player(browser, server.url, tips=wanted.tips, **device)
            faults = photograph(player, code, wanted)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
