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
    ZOOM,
)
from app.rules.skattomostro.skattomostro.rules import Skattomostro

COST = 0.6


def choose(turn: Turn[Skattomostro]) -> Any:
    game, seat = turn.game, turn.seat
    family = game.best_family(seat)
    match turn.prompt:
        case "play_card" | "snap_or_play" | "pair_or_play":
            play = turn.best(lambda play: _urge(game, seat, family, play)[0])
            if turn.explaining:
                turn.because(play, _urge(game, seat, family, play)[1])
            return play
        case "name_family":
            held = game.haul(seat, family)[0]
            return turn.because(family, "hint_best_colour" if held else "hint_equal")
        case "choose_flash":
            ready = game.haul(seat, family)[0] >= 2
            return turn.because(ready, "hint_hurry" if ready else "hint_more_cards")
        case "claim_turn":
            return turn.because(turn.answers[-1], "hint_save_flash")
        case "claim_flash" | "echo_film" | "echo_deck":
            return turn.because(turn.answers[0], "hint_free_go")
    return _aim(turn, family)


def _aim(turn: Turn[Skattomostro], family: str) -> Any:
    """The rival or the card that a play is aimed at."""
    films, hands = turn.game.films, turn.game.hands
    match turn.prompt:
        case "choose_film_to_grow" | "choose_film_to_swap":
            return turn.because(turn.best(lambda rival: -len(films[rival])), "hint_shortest_film")
        case "choose_film_to_take":
            return turn.because(turn.best(lambda rival: len(films[rival])), "hint_longest_film")
        case "choose_hand":
            return turn.because(turn.best(lambda rival: len(hands[rival])), "hint_biggest_hand")
        case "choose_from_album":
            card = turn.best(lambda card: (card.face.family == family, card.face.value))
            mine = card.face.family == family
            return turn.because(card, "hint_your_colour" if mine else "hint_highest")
        case "choose_to_cage":
            card = turn.best(lambda card: (card.face.family != family, -card.face.value))
            mine = card.face.family == family
            return turn.because(card, "hint_least_harm" if mine else "hint_spare_monster")
    pair = turn.best(lambda pair: pair[0].face.family != family)
    mine = pair[0].face.family == family
    return turn.because(pair, "hint_least_harm" if mine else "hint_spare_monster")


def _urge(
    game: Skattomostro, seat: int, family: str, play: Card | list[tuple[Card, Card]]
) -> tuple[float, str]:
    """How much the bot likes a play, and why."""
    if not isinstance(play, Card):
        if any(pair[0].face.family != family for pair in play):
            return 9, "hint_slow_leader"
        return -9, "hint_least_harm"
    face = play.face
    if face.kind == MONSTER:
        kin, mine = game.haul(seat, face.family)[0], face.family == family
        sets_up_next = len(game.films[game.after(seat, game.state.direction)]) == 1
        urge = 3 - 8 * mine - kin - face.value / 10 - 2 * sets_up_next
        return urge, "hint_least_harm" if mine else "hint_spare_monster"
    if face.kind == SKATTO:
        if not game.monster_on_top():
            return 0, "hint_keep_monsters"
        return 7 + (face is DOPPIO or face is FLASH), "hint_zoom" if face is ZOOM else "hint_photo"
    if face is ALBUMDEIRICORDI:
        if any(card.face.family == family for card in game.discards):
            return 10, "hint_album"
        return -1, "hint_keep_monsters"
    films = [len(game.films[rival]) for rival in game.others(seat)]
    if face is LADRODIRULLINI:
        gain = len(game.films[seat]) - min(films)
        return 2 * gain + 1, "hint_shorter_film" if gain > 0 else "hint_keep_monsters"
    if face is MOSTRODISPETTO:
        return (8, "hint_slow_leader") if min(films) <= 2 else (3, "hint_slow_rival")
    if face is SCATTOMOSSO:
        return max(films) - 4, "hint_long_film" if max(films) > 4 else "hint_keep_monsters"
    return (1, "hint_cage") if face is CATTURAMOSTRI else (4, "hint_keep_monsters")
