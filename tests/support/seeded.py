"""`tavolata`, with the same deal, bots' names and bots' choices every time, so that a browser
test that fails once fails again. TEST_SEED picks another deal."""

import os
from hashlib import sha256
from types import SimpleNamespace

from app import bots
from app.cli import main
from app.tables.model import avatars, seating, table_match

SEED = os.environ.get("TEST_SEED", "0")
choose = bots.choose


def choose_by_position(level, knowledge, _seed, *rest):
    position = knowledge._checkpoint + repr((knowledge._answers, knowledge.seat)).encode()
    return choose(level, knowledge, sha256(position).hexdigest(), *rest)


def first_free_name(taken):
    return next(name for name in avatars.BOT_NAMES if name not in taken)


if __name__ == "__main__":
    table_match.secrets = SimpleNamespace(token_hex=lambda _: SEED)
    seating.secrets = SimpleNamespace(randbelow=lambda _: 0)
    seating.pick_bot_name = first_free_name
    bots.choose = choose_by_position
    main()
