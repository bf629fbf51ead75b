"""What a slow phone goes through: `python -m benchmarks.phone`. See docs/speed.md."""

import argparse
import json
import math
import random
import statistics
import tempfile
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from app.rules.registry import games
from app.testing.playing import tables
from tests.browser import chromium
from tests.browser.player import Player
from tests.support.server import Guest, Server, play_out, server_process

#: Chromium's own "Fast 4G" preset, in milliseconds and bytes a second.
FAST_4G = {"latency": 165, "downloadThroughput": 1_012_500, "uploadThroughput": 168_750}
CPU_SLOWDOWN = 4
LONG_TASK_MS = 50

NOTE_WHEN_PLAYABLE = """
window.playableAt = new Promise((note) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('[data-action="sit"], .match[data-prompt]')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => note(performance.now())));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});
"""
#: Leaves a mark in each task in which the benchmark looks for something to tap.
MARK_SEARCHES = """() => {
  for (const [name, search] of Object.entries(eyes)) {
    eyes[name] = (...given) => (console.timeStamp("search"), search(...given));
  }
}"""
#: Waits for a move to arrive and its cards to land, before the next is made.
REST = """async () => {
  const wait = (ms) => new Promise((done) => setTimeout(done, ms));
  await wait(250);
  while (document.querySelector(".layer > .card")) await wait(30);
}"""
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
        milliseconds = player.page.evaluate("playableAt")
        player.page.wait_for_load_state("networkidle")
    return milliseconds, sum(sizes)


def trace_moves(
    browser: Browser, server: Server, game: str, skipped: int, moves: int, slowdown: int
) -> bytes:
    """Chromium's trace of seat 0's page at the fullest table, animations on.

    Moves come one at a time, as people make them: seat 0's by taps, the others' by socket.
    """
    players, options = list(tables(games()[game]))[-1]
    host, *friends = (server.guest(f"Player {seat}") for seat in range(players))
    code = host.open_table(game, *friends, **options)
    host.start(code)
    own, *rivals = (guest.connect(code) for guest in (host, *friends))
    play_out(own, *rivals, moves=skipped)
    own.close()
    if own.view["result"]:
        return trace_moves(browser, server, game, skipped // 3, moves, slowdown)
    dice = random.Random(0)
    with slow_phone(browser, server, host, 1) as (player, devtools):
        page = player.page
        player.open(f"/t/{code}")
        page.wait_for_selector(".match .seat")
        page.emulate_media(reduced_motion="no-preference")
        page.evaluate(REST)
        page.evaluate(MARK_SEARCHES)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        browser.start_tracing(page=page, categories=TRACED)
        for _ in range(moves):
            sight = page.evaluate("console.timeStamp('move'), eyes.waitToAct(0)")
            if sight["over"]:
                break
            if sight["ready"]:
                player.act(sight)
            elif rival := next((each for each in rivals if each.catch_up()["prompt"]), None):
                rival.move(dice)
            page.evaluate(REST)
        trace = browser.stop_tracing()
    for rival in rivals:
        rival.close()
    return trace


def longest_tasks(trace: bytes) -> list[dict[str, Any]]:
    """For each move, the longest task of the page's main thread, but for the benchmark's own."""
    events = json.loads(trace)["traceEvents"]
    marks = [event for event in events if event["name"] == "TimeStamp"]
    starts = sorted(mark["ts"] for mark in marks if mark["args"]["data"]["message"] == "move")
    thread = marks[0]["pid"], marks[0]["tid"]
    by_move = defaultdict(list)
    for task in events:
        if (
            (task["name"], task["pid"], task["tid"]) == ("RunTask", *thread)
            and "dur" in task
            and task["ts"] > starts[0]
            and not any(0 <= mark["ts"] - task["ts"] <= task["dur"] for mark in marks)
        ):
            by_move[bisect(starts, task["ts"])].append(task)
    return [max(tasks, key=itemgetter("dur")) for tasks in by_move.values()]


def describe(tasks: list[dict[str, Any]]) -> str:
    """With under a hundred moves, p99 is the longest."""
    clock, cpu = (sorted(task.get(time, 0) / 1000 for task in tasks) for time in ("dur", "tdur"))
    p99 = math.ceil(0.99 * len(tasks)) - 1
    return (
        f"median {statistics.median(clock):.0f} ms, p99 {clock[p99]:.0f} ms"
        f" ({cpu[p99]:.0f} of CPU time),"
        f" {sum(time > LONG_TASK_MS for time in clock)} of {len(tasks)} over {LONG_TASK_MS} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(games()), help="all, unless named")
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--moves", type=int, default=8, help="moves and taps, of all the seats")
    parser.add_argument("--skip", type=int, default=20, help="moves made first, to fill the table")
    parser.add_argument("--slowdown", type=int, default=CPU_SLOWDOWN, help="during the moves")
    parser.add_argument("--traces", type=Path, help="a folder to keep them in, for DevTools")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(games()):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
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
        every_move = []
        for game in arguments.games if arguments.moves else ():
            trace = trace_moves(
                browser, server, game, arguments.skip, arguments.moves, arguments.slowdown
            )
            tasks = longest_tasks(trace)
            every_move += tasks
            print(f"{game}: {describe(tasks)}", flush=True)
            if arguments.traces:
                arguments.traces.mkdir(parents=True, exist_ok=True)
                (arguments.traces / f"{game}.json").write_bytes(trace)
        if every_move:
            print(f"The longest task of each move: {describe(every_move)}")


if __name__ == "__main__":
    main()
