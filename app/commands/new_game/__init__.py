"""`tavolata new-game`: writes a small working game, to be changed into one's own."""

import json
import re
from pathlib import Path
from string import Template
from typing import Annotated
from unicodedata import normalize

from typer import Argument

from app.commands import CommandError
from app.commands.flags import Games

TEMPLATE = Path(__file__).parent / "template"
LONGEST_ID = 40


def new_game(
    name: Annotated[str, Argument(help='What players will call it, such as "Carta alta".')],
    games: Games = None,
) -> None:
    """Write a small working game and its test, in the folder `games` unless told."""
    from app.rules.registry import games as known_games

    words = re.findall(
        "[a-z0-9]+", normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    )
    id, parent = "-".join(words), games or Path("games")
    if not (id[:1].isalpha() and len(id) <= LONGEST_ID and name.isprintable()):
        raise CommandError(f"A name starts with a Latin letter, and has at most {LONGEST_ID}.")
    if id in known_games():
        raise CommandError(f"There is already a game called {id}. Choose another name.")
    folder = parent / "_".join(words)
    values = {
        "id": id,
        "name": json.dumps(" ".join(name.split()), ensure_ascii=False),
        "Class": "".join(map(str.capitalize, words)) + "Game",
    }
    try:
        folder.mkdir(parents=True)
        for path in TEMPLATE.glob("*.template"):
            text = Template(path.read_text(encoding="utf-8")).substitute(values)
            (folder / path.stem.replace("NAME", folder.name)).write_text(text, encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {folder}: {error.strerror}.") from None
    print(f"Wrote {folder}. Its rules are in rules.py. Now try:")
    print(f"  tavolata serve --games {parent}")
    print(f"  tavolata simulate {id} --games {parent} --bots normal,random")
    print(f"  pytest {folder}")
