"""What a slow phone goes through: `python -m benchmarks.phone`. See docs/speed.md."""

import argparse
import json
import random
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from app.rules.registry import games
from app.testing.playing import tables
from tests.browser import chromium
from tests.browser.player import Player
from tests.support.server import Guest, Server, server_process

#: Chromium's own "Fast 4G" preset, in milliseconds and bytes a second.
FAST_4G = {"latency": 165, "downloadThroughput": 1_012_500, "uploadThroughput": 168_750}
CPU_SLOWDOWN = 4
LONG_TASK_MS = 50

NOTE_WHEN_PLAYABLE = """
new MutationObserver(() => {
  if (document.querySelector('[data-action="sit"], .match[data-prompt]')) {
    requestAnimationFrame(() => setTimeout(() => (window.playableAt ??= performance.now())));
  }
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
#: Leaves a mark in each task in which the benchmark looks for something to tap.
MARK_SEARCHES = """() => {
  for (const [name, search] of Object.entries(eyes)) {
    eyes[name] = (...given) => (console.timeStamp("search"), search(...given));
  }
}"""
#: Time for a move to arrive and its cards to land, before the next is made.
REST_MS = 700
TRACED = ["devtools.timeline", "disabled-by-default-devtools.timeline"]


@contextmanager
def slow_phone(
    browser: Browser, server: Server, guest: Guest | None, slowdown: int = CPU_SLOWDOWN
) -> Iterator[tuple[Player, Any]]:
    player = Player(browser, server.url, token=guest and guest.token)
    devtools = player.context.new_cdp_session(player.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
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


def trace_moves(browser: Browser, server: Server, game: str, moves: int, slowdown: int) -> bytes:
    """Chromium's trace of seat 0's page at the fullest table, animations on.

    Moves come one at a time, as people make them: seat 0's by taps, the others' by socket.
    """
    players, options = list(tables(games()[game]))[-1]
    host, *friends = (server.guest(f"Player {seat}") for seat in range(players))
    code = host.open_table(game, *friends, **options)
    host.start(code)
    rivals, dice = [friend.connect(code) for friend in friends], random.Random(0)
    with slow_phone(browser, server, host, slowdown) as (player, _):
        page = player.page
        page.emulate_media(reduced_motion="no-preference")
        player.open(f"/t/{code}")
        page.wait_for_selector(".match .seat")
        page.wait_for_timeout(3 * REST_MS)
        page.evaluate(MARK_SEARCHES)
        browser.start_tracing(page=page, categories=TRACED)
        for _ in range(moves):
            sight = player.look(patience=0)
            if sight["over"]:
                break
            if sight["ready"]:
                player.act(sight)
            elif rival := next((each for each in rivals if each.catch_up()["prompt"]), None):
                rival.move(dice)
            page.wait_for_timeout(REST_MS)
        return browser.stop_tracing()


def page_tasks(trace: bytes) -> list[dict[str, Any]]:
    """The tasks of the page's main thread, without the benchmark's searches."""
    events = json.loads(trace)["traceEvents"]
    marks = [event for event in events if event["name"] == "TimeStamp"]
    thread = marks[0]["pid"], marks[0]["tid"]
    return [
        task
        for task in events
        if (task["name"], task["pid"], task["tid"]) == ("RunTask", *thread)
        and "dur" in task
        and not any(0 <= mark["ts"] - task["ts"] <= task["dur"] for mark in marks)
    ]


def describe(tasks: list[dict[str, Any]]) -> str:
    long = sum(task["dur"] > LONG_TASK_MS * 1000 for task in tasks)
    longest, busiest = (max(task.get(time, 0) for task in tasks) / 1000 for time in ("dur", "tdur"))
    return (
        f"{long} tasks over {LONG_TASK_MS} ms, the longest {longest:.0f} ms"
        f" (by the thread's CPU time, {busiest:.0f} ms)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "games", nargs="*", default=["spazzatavola", "monster-adventure", "raiders"]
    )
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--moves", type=int, default=40, help="moves and taps, of all the seats")
    parser.add_argument("--slowdown", type=int, default=CPU_SLOWDOWN, help="during the moves")
    parser.add_argument("--traces", type=Path, help="a folder to keep them in, for DevTools")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        server_process(folder, program="tests.support.seeded") as server,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        host = server.guest()
        lobby = host.open_table("skattomostro", empty=2)
        running = host.open_table("skattomostro", bots=2)
        host.start(running)
        pages = ("An invite", lobby, None), ("A running match", running, host)
        for name, code, guest in pages if arguments.loads else ():
            loads = [cold_load(browser, server, code, guest) for _ in range(arguments.loads)]
            milliseconds, size = map(statistics.median, zip(*loads, strict=True))
            print(f"{name}: playable in {milliseconds:.0f} ms, {size / 1000:.0f} KB")
        for game in arguments.games if arguments.moves else ():
            trace = trace_moves(browser, server, game, arguments.moves, arguments.slowdown)
            print(f"{game}: {describe(page_tasks(trace))}")
            if arguments.mentions:
                (arguments.mentions / f"{game}.json").write_bytes(trace)


if __name__ == "__main__":
    main()
