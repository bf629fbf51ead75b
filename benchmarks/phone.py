"""What a slow phone goes through: `python -m benchmarks.phone`. See docs/speed.md."""

import argparse
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from app.rules.registry import games
from tests.browser import chromium
from tests.browser.player import Player, play
from tests.support.playing import tables
from tests.support.server import Guest, Server, server_process

#: Chromium's own "Fast 4G" preset, in milliseconds and bytes a second.
FAST_4G = {"latency": 165, "downloadThroughput": 1_012_500, "uploadThroughput": 168_750}
CPU_SLOWDOWN = 4

NOTE_WHEN_PLAYABLE = """
new MutationObserver(() => {
  if (document.querySelector('[data-action="sit"], .match[data-prompt]')) {
    requestAnimationFrame(() => setTimeout(() => (window.playableAt ??= performance.now())));
  }
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
NOTE_LONG_TASKS = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((t) => t.duration)))
    .observe({ type: "longtask" });
}"""


@contextmanager
def slow_phone(
    browser: Browser, server: Server, guest: Guest | None
) -> Iterator[tuple[Player, Any]]:
    player = Player(browser, server.url, token=guest and guest.token)
    devtools = player.context.new_cdp_session(player.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    try:
        yield player, devtools
    finally:
        player.close()


def cold_load(
    browser: Browser, server: Server, code: str, guest: Guest | None
) -> tuple[float, int]:
    """Milliseconds until there is something to tap, and the bytes of everything loaded."""
    sizes: list[int] = []
    with slow_phone(browser, server, guest) as (player, devtools):
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", {"offline": False, **FAST_4G})
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        devtools.on(
            "Network.webSocketFrameReceived",
            lambda frame: sizes.append(len(frame["response"]["payloadData"])),
        )
        player.page.add_init_script(NOTE_WHEN_PLAYABLE)
        player.open(f"/t/{code}")
        milliseconds = player.page.wait_for_function("window.playableAt").json_value()
        player.page.wait_for_load_state("networkidle")
    return milliseconds, sum(sizes)


def long_tasks(browser: Browser, server: Server, game: str, moves: int) -> list[float]:
    """The tasks of over 50 ms while a game is played at its fullest table, animations on."""
    players, options = list(tables(games()[game]))[-1]
    host = server.guest()
    code = host.open_table(game, bots=players - 1, **options)
    host.start(code)
    with slow_phone(browser, server, host) as (player, _):
        player.page.emulate_media(reduced_motion="no-preference")
        player.open(f"/t/{code}")
        play([player], moves=2)
        player.page.evaluate(NOTE_LONG_TASKS)
        play([player], moves=2 + moves)
        durations: list[float] = player.page.evaluate("longTasks")
    return durations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "games", nargs="*", default=["spazzatavola", "monster-adventure", "raiders"]
    )
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--moves", type=int, default=20)
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        server_process(folder) as server,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        host = server.guest()
        lobby = host.open_table("skattomostro", empty=2)
        running = host.open_table("skattomostro", bots=2)
        host.start(running)
        for name, code, guest in ("An invite", lobby, None), ("A running match", running, host):
            loads = [cold_load(browser, server, code, guest) for _ in range(arguments.loads)]
            milliseconds, size = map(statistics.median, zip(*loads, strict=True))
            print(f"{name}: playable in {milliseconds:.0f} ms, {size / 1000:.0f} KB")
        for game in arguments.games if arguments.moves else ():
            tasks = long_tasks(browser, server, game, arguments.moves)
            longest = f", the longest {max(tasks):.0f} ms" if tasks else ""
            print(f"{game}: {len(tasks)} tasks over 50 ms in {arguments.moves} turns{longest}")


if __name__ == "__main__":
    main()
