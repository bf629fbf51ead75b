"""The door of a safe: the code on top, five rows with their clues, and a keypad of colours."""

from collections.abc import Iterator

from app.rules.engine import Json, Node, Piece, badge, board, mark, only, place, row, say, table
from app.rules.skattomostro.deck import FAMILIES
from app.rules.skattomostro.fitwell.clues import (
    LENGTH,
    ROWS,
    Colours,
    colours_of,
    is_cracked,
    is_over,
    points,
)
from app.rules.skattomostro.fitwell.position import FitWellPosition

#: Sizes are in keys of the keypad, which is as wide as the board.
WIDTH = len(FAMILIES)
ROW_HEIGHT = 1.42
LEFT = 0.6


def top_of(number: int) -> float:
    return round(0.15 + number * ROW_HEIGHT, 2)


def row_places(number: int) -> Iterator[Node]:
    y = top_of(number)

    def part(id: str, x: float, width: float, style: str, label: str, caption: str = "") -> Node:
        name = say(label, n=number)
        return place(id, x, y, size=(width, ROW_HEIGHT), style=style, label=name, caption=caption)

    yield part(f"line{number}", 0, WIDTH, "line", "row", str(number))
    for slot in range(LENGTH):
        yield part(f"row{number}-{slot}", LEFT + slot, 1, "socket", "row")
    yield part(f"colours{number}", 3.8, 0.95, "blank", "colour_clue")
    for index in range(LENGTH):
        yield part(f"places{number}-{index}", 4.75 + index * 0.28, 0.7, "blank", "place_clue")
    yield part(f"words{number}", 5.9, WIDTH - 5.9, "blank readout", "row")


def layout(game: FitWellPosition) -> Json:
    places = [place("sign", 0, 0, size=(WIDTH, ROW_HEIGHT), style="sign", label="code")]
    for code in game.codes:
        cards = row(code, "code", slots=LENGTH, style="optional")
        size = (LENGTH, ROW_HEIGHT)
        places.append(
            place(f"{code.id}-vault", LEFT, 0, size=size, style="vault", label="code", holds=cards)
        )
    places += [part for number in ROWS for part in row_places(number)]
    keypad = top_of(len(ROWS) + 1) + 0.15
    for x, family in enumerate(FAMILIES):
        style, art = f"key {family}", f"sym-{family}"
        places.append(place(family, x, keypad, size=(1, 1.15), style=style, label=family, art=art))
    return table(centre=[board("safe", places, cards=game.rows)], seats=[[], []], seating="strip")


def used_keys(colours: Colours, seat: int) -> list[Piece]:
    return [mark(colour, "used", to=only(seat)) for colour in colours]


def pieces(game: FitWellPosition) -> Iterator[Piece]:
    setter = game.state.setter
    yield badge("whose", "sign", say("code_of", seat=setter), owner=setter, style="middle plain")
    for number, attempt in enumerate(game.attempts, 1):
        words = say("clue_words", n=attempt.colours, places=attempt.places)
        yield badge(f"clue{number}", f"words{number}", words, style="middle plain")
    if len(game.code) == LENGTH and not is_over(game.attempts):
        yield mark(f"line{len(game.attempts) + 1}", "current")
    if len(game.code) < LENGTH:
        yield from used_keys(colours_of(game.code), setter)
    yield from used_keys(game.draft, game.guesser)
    for seat, attempts in enumerate(game.state.attempts):
        if is_cracked(attempts):
            yield badge(f"half{seat}", seat, say("found_in", n=len(attempts)), style="light")
        elif is_over(attempts):
            scored = points(attempts, game.options["scored_rows"])
            yield badge(f"half{seat}", seat, say("not_found", n=scored), style="light")
