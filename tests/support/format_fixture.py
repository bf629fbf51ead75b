"""Makes a backup that holds every game, finished and in mid-match, and a list of what is in it."""

import gzip
import json
import lzma
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

from app.rules.registry import games
from app.store.database.backups import back_up, restore
from app.testing.playing import tables
from tests.support.server import ROOT, database_in, ok, play_out, serving

FIXTURES = ROOT / "tests/fixtures"
MOVES_BEFORE_STOPPING = 5
#: A backup's own lines. xz makes them a third of the size that gzip does.
PACKED = ".ndjson.xz"


def play(guest, rules, moves=None):
    """A match against bots at the game's smallest table."""
    players, options = next(tables(rules))
    code = guest.open_table(rules.info.id, bots=players - 1, **options)
    match = guest.start(code)
    client = guest.connect(code)
    play_out(client, moves=moves)
    # Until the guest is asked again, the bots could still end the match.
    client.until(lambda view: view["prompt"] or view["result"])
    client.close()
    return {"code": code, "match": match, "result": client.view["result"]}


def both_matches(guest, rules):
    finished = play(guest, rules)
    for moves in range(MOVES_BEFORE_STOPPING, -1, -1):
        running = play(guest, rules, moves)
        if ok(guest.get(f"/tables/{running['code']}"))["status"] == "playing":
            return {"finished": finished, "running": running}
    raise AssertionError(f"{rules.info.id} ends before anyone moves")


def make(name):
    archive = FIXTURES / f"{name}{PACKED}"
    with tempfile.TemporaryDirectory() as folder:
        with serving(folder) as server, ThreadPoolExecutor(8) as pool:
            guest = server.guest("Ada")
            played = list(pool.map(partial(both_matches, guest), games().values()))
        backup = Path(folder) / "backup"
        back_up(database_in(folder), backup)
        FIXTURES.mkdir(exist_ok=True)
        archive.write_bytes(lzma.compress(gzip.decompress(backup.read_bytes())))
    listed = {
        "guest": {"id": guest.id, "name": guest.name, "token": guest.token},
        "games": dict(zip(games(), played, strict=True)),
    }
    (FIXTURES / f"{name}.json").write_text(json.dumps(listed, indent=2) + "\n")
    print(f"{archive}: {len(played)} games, {archive.stat().st_size // 1000} kB")


def load(listed, database, folder):
    """Restore the backup that goes with a list. Returns its guest, and its matches by game."""
    lines = lzma.decompress(listed.with_suffix(PACKED).read_bytes())
    (folder / "backup").write_bytes(gzip.compress(lines, compresslevel=1))
    restore(database, folder / "backup")
    contents = json.loads(listed.read_text())
    return contents["guest"], contents["games"]


if __name__ == "__main__":
    make(sys.argv[1] if sys.argv[1:] else f"format-{version('tavolata')}")
