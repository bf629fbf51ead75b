"""Why a die, a square or a thief cannot be tapped."""

from collections.abc import Sequence

from app.rules.engine import Card, Face, Tap, Text, Turn, say
from app.rules.skattomostro.monster_adventure.forest import FOREST, HOMING_VALUE
from app.rules.skattomostro.monster_adventure.position import Expedition

#: The questions at which every wrong tap has the same reason.
BY_PROMPT = {
    "offer_photo": "why_photo_first",
    "offer_capture": "why_photo_first",
    "take_film": "why_film_first",
    "offer_bomb": "why_bomb_first",
    "choose_peek": "why_needs_face_down",
    "choose_thief": "why_needs_thief",
    "choose_return": "why_house_or_start",
}


def why_not(turn: Turn[Expedition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, state = turn.game, turn.game.state
    if turn.prompt in BY_PROMPT:
        return BY_PROMPT[turn.prompt]
    square = _square_of(game, tap)
    if turn.prompt == "banish_thief":
        return _refuge(game, square)
    if turn.prompt == "steer_thief":
        laden = game.loot[state.active or 0]
        return say("why_thief_flees" if laden else "why_thief_hunts", n=turn.text["n"])
    dice = state.explorers[turn.seat].dice
    if chosen := dice.named(picked[0]) if picked else None:
        return _walk(game, turn.seat, chosen, square)
    if die := dice.named(tap):
        return "why_die_used" if die in dice.covered else "why_nothing_to_reopen"
    return "why_die_first"


def _square_of(game: Expedition, tap: Tap) -> str | None:
    """A tap on a card or a figure in the forest is meant for its square."""
    state = game.state
    figures: dict[Tap, str | None] = {f"thief{n}": at for n, at in enumerate(state.thieves)}
    for seat, explorer in enumerate(state.explorers):
        figures |= {f"pawn{seat}": explorer.square, f"house{seat}": explorer.house}
    square = tap.at if isinstance(tap, Card) else figures.get(tap, tap)
    return str(square) if square in FOREST.squares else None


def _walk(game: Expedition, seat: int, die: Face, square: str | None) -> str | Text:
    explorer = game.state.explorers[seat]
    if square is None:
        return "why_not_on_path"
    if square == explorer.square:
        return "why_already_here"
    steps = FOREST.distance(str(explorer.square), square)
    if square == explorer.house and steps >= HOMING_VALUE and die.value != HOMING_VALUE:
        return "why_home_by_four"
    return say("why_wrong_distance", n=steps, card=die)


def _refuge(game: Expedition, square: str | None) -> str:
    state, thief = game.state, game.state.active or 0
    if square not in game.refuges(thief):
        return "why_not_with_loot" if square == state.den else "why_needs_house"
    return "why_thief_is_there" if square == state.thieves[thief] else "why_one_thief_each"
