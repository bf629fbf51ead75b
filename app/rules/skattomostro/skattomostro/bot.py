"""sKattoMostro!: collect one family, take photos while it is strong, and slow the leader down."""

from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    CATTURAMOSTRI,
    DOPPIO,
    FLASH,
    LADRODIRULLINI,
    MONSTER,
    MOSTRODISPETTO,
    SCATTOMOSSO,
    SKATTO,
)
from app.rules.skattomostro.skattomostro.rules import Skattomostro

COST = 0.6


def choose(turn: Turn[Skattomostro]) -> Any:
    game, seat = turn.game, turn.seat
    family = game.best_family(seat)
    match turn.prompt:
        case "play_card" | "snap_or_play":
            return turn.best(lambda play: _urge(game, seat, family, play))
        case "name_family":
            return family
        case "choose_flash":
            return game.haul(seat, family)[0] >= 2
        case "choose_film_to_grow" | "choose_film_to_swap":
            return turn.best(lambda rival: -len(game.films[rival]))
        case "choose_film_to_take":
            return turn.best(lambda rival: len(game.films[rival]))
        case "choose_hand":
            return turn.best(lambda rival: len(game.hands[rival]))
        case "choose_from_album":
            return turn.best(lambda card: (card.face.family == family, card.face.value))
        case "choose_to_cage":
            return turn.best(lambda card: (card.face.family != family, -card.face.value))
        case "choose_pair":
            return turn.best(lambda pair: pair[0].face.family != family)
    # A window: throw in a Flash or an echo whenever there is one.
    return turn.answers[0]


def _urge(
    game: Skattomostro, seat: int, family: str, play: Card | list[tuple[Card, Card]]
) -> float:
    films = [len(game.films[rival]) for rival in game.others(seat)]
    if not isinstance(play, Card):
        return 9 if any(pair[0].face.family != family for pair in play) else -9
    face = play.face
    if face.kind == MONSTER:
        kin = game.haul(seat, face.family)[0]
        sets_up_next = len(game.films[game.after(seat, game.state.direction)]) == 1
        return 3 - 8 * (face.family == family) - kin - face.value / 10 - 2 * sets_up_next
    if face.kind == SKATTO:
        return 7 + (face is DOPPIO or face is FLASH) if game.monster_on_top() else 0
    if face is ALBUMDEIRICORDI:
        return 10 if any(card.face.family == family for card in game.discards) else -1
    if face is LADRODIRULLINI:
        return 2 * (len(game.films[seat]) - min(films)) + 1
    if face is MOSTRODISPETTO:
        return 8 if min(films) <= 2 else 3
    if face is SCATTOMOSSO:
        return max(films) - 4
    return 1 if face is CATTURAMOSTRI else 4
