"""Why a tap does nothing in sKatto! in campo."""

from collections.abc import Sequence

from app.rules.engine import Card, Face, Tap, Text, Turn, Zone, say
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    BASE,
    CATTURAMOSTRI,
    DOPPIO,
    FLASH,
    MOSTRODISPETTO,
    PRENDITEMPO,
    SELFIE,
    ZOOM,
)
from app.rules.skattomostro.skatto_in_campo.pitch import CORNERS, GOAL, NUMBER, PITCH, State, shots
from app.rules.skattomostro.skatto_in_campo.plays import SHOT_LENGTH, YELLOWS
from app.rules.skattomostro.skatto_in_campo.position import CampoPosition

Reason = str | Text

#: The questions that any card's own action can answer.
ACTIONS = ("play_for", "no_play", "second_card", "no_second_card")
#: The cards that answer a rival's move, and when.
REACTIONS = {
    SELFIE: "why_selfie",
    ALBUMDEIRICORDI: "why_album",
    **dict.fromkeys(YELLOWS, "why_yellow"),
}
#: What the other questions want, before a first tap and after it.
WANTED = {
    "place_keeper": ("why_own_goal", "why_own_goal"),
    "choose_exchange": ("why_own_cards", "why_own_cards"),
    "pass_back": ("why_pass_back", ""),
    "send_off": ("why_own_player", ""),
    "take_free_kick": ("why_own_player", ""),
    "take_penalty": ("why_own_player", "why_rivals_goal"),
    "take_corner": ("why_corner_taker", "why_corner_square"),
    "no_corner": ("why_no_corner", ""),
    "cross": ("why_cross", "why_receiver"),
    "bring_back": ("why_own_row", ""),
    "stop_shot": ("why_only_selfie", "why_on_line"),
    "stop_goal_kick": ("why_only_selfie", "why_on_line"),
    "stop_pass": ("why_stop_pass", "why_on_line"),
    "call_foul": ("why_only_yellow", ""),
    "call_var": ("why_only_album", ""),
}


def why_not(turn: Turn[CampoPosition], tap: Tap, picked: Sequence[Tap]) -> Reason | None:
    game, seat = turn.game, turn.seat
    zone = tap.zone if isinstance(tap, Card) else tap
    if zone is game.deck or zone is game.discards:
        return "why_piles"
    if zone is game.hands[1 - seat]:
        return None
    square, first = square_of(game, tap), picked[0] if picked else None
    held = tap.face if isinstance(tap, Card) and zone is game.hands[seat] else None
    chosen = first.face if isinstance(first, Card) else None
    if turn.prompt == "step_pawn":
        return why_no_step(game.state, seat, square, first) if square else "why_step_first"
    if turn.prompt in ACTIONS:
        if held and not any(play.card is tap for play in game.plays(seat)):
            return why_no_play(game, seat, held)
        if chosen:
            return why_not_there(game, seat, chosen, square)
        if first:
            return "why_own_goal"
        return "why_card_first" if game.plays(seat) else "why_steps_done"
    if turn.prompt == "stop_pass" and chosen is ALBUMDEIRICORDI:
        return "why_defender"
    if turn.prompt == "stop_pass" and held in (SELFIE, ALBUMDEIRICORDI) and not chosen:
        return "why_nobody_on_line" if held is SELFIE else "why_not_forward"
    if turn.prompt == "take_corner" and first and square in CORNERS[1 - seat]:
        return "why_taken"
    return WANTED[turn.prompt][bool(picked)]


def square_of(game: CampoPosition, tap: Tap) -> str:
    """The square under a pawn, the ball or a goal card. Empty for anything off the ground."""
    if isinstance(tap, Card) and tap.zone in game.goal_cards:
        return GOAL[game.goal_cards.index(tap.zone)][tap.zone.index(tap)]
    if isinstance(tap, Card | Zone | int):
        return ""
    square = game.state.ball if tap == "ball" else game.state.places.get(tap, tap)
    return square if square in (*PITCH.squares, *GOAL[0], *GOAL[1]) else ""


def why_no_step(state: State, seat: int, square: str, first: Tap | None) -> Reason:
    ours = state.team(seat)
    pawn = ours[str(first)] if first else state.stepping
    if square not in PITCH.points:
        return "why_no_entry"
    if square in ours and ours[square] not in state.to_step:
        return "why_has_stepped"
    if square in ours and not first:
        return say(
            "why_steps_now" if ours[square] == pawn else "why_no_room", n=NUMBER[ours[square]]
        )
    if not state.empty((square,)):
        return "why_taken"
    if square in PITCH.neighbours[state.places[pawn]]:
        return "why_boxes_in"
    return say("why_one_square", n=NUMBER[pawn])


def why_no_play(game: CampoPosition, seat: int, face: Face) -> Reason:
    ball = game.state.ball
    if face in REACTIONS:
        return REACTIONS[face]
    if face is CATTURAMOSTRI:
        return "why_last_player"
    if ball in GOAL[seat]:
        return "why_goal_kick"
    if ball in game.state.team(seat):
        return why_not_with_ball(game, face)
    if face not in (DOPPIO, FLASH, PRENDITEMPO):
        return say("why_needs_ball", card=face)
    if ball in GOAL[1 - seat]:
        return "why_keeper_safe"
    return "why_too_far" if ball in game.state.team(1 - seat) else "why_loose_ball"


def why_not_with_ball(game: CampoPosition, face: Face) -> Reason:
    if face in SHOT_LENGTH:
        key = "why_misses_goal" if game.only_at_goal else "why_overshoots"
        return say(key, card=face, n=SHOT_LENGTH[face])
    return {PRENDITEMPO: "why_own_ball", MOSTRODISPETTO: "why_no_dribble"}.get(face, "why_no_mate")


def why_not_there(game: CampoPosition, seat: int, face: Face, square: str) -> Reason:
    """A card has been chosen, and this is not where it can go."""
    ball, ours = game.state.ball, game.state.team(seat)
    if face is CATTURAMOSTRI:
        return "why_rival_player"
    if face is ZOOM:
        return "why_receiver"
    if face is MOSTRODISPETTO:
        return "why_landing"
    if ball in GOAL[seat]:
        return "why_goal_kick"
    if ball not in ours:
        return "why_too_far"
    if face is BASE and square in ours and square != ball:
        return say("why_next_number", n=NUMBER[ours[ball]])
    if game.only_at_goal and square in shots(seat, ball, SHOT_LENGTH[face]):
        return "why_only_at_goal"
    return say("why_shot_length", card=face, n=SHOT_LENGTH[face])
