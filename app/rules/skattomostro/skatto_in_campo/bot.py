"""sKatto! in campo: step to where a card in hand hits the goal, chase the ball, always react."""

from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.deck import BASE, DOPPIO, FLASH, ZOOM
from app.rules.skattomostro.skatto_in_campo.pitch import (
    DEPTH,
    GOAL,
    GOAL_CARD,
    GROUND,
    PITCH,
    shots,
)
from app.rules.skattomostro.skatto_in_campo.plays import SHOT_LENGTH, Play
from app.rules.skattomostro.skatto_in_campo.rules import (
    END_TURN,
    EXCHANGE,
    SkattoInCampo,
)

#: For each side and square, the cards that can hit the goal from there.
SCORERS = [
    {
        square: {
            face
            for face, length in SHOT_LENGTH.items()
            if any(end in GOAL[1 - seat] for end in shots(seat, square, length))
        }
        for square in PITCH.squares
    }
    for seat in (0, 1)
]
WORTH = {"goal_kick": 6, "pressing": 3, "referee": 2, "injury": 4, "tackle": 7}
REASONS = {
    "goal_kick": "hint_goal_kick", "pressing": "hint_pressing", "referee": "hint_referee",
    "injury": "hint_injury", "tackle": "hint_win_ball",
}  # fmt: skip

#: The rest of this turn, and the next.
ROUNDS = 2
COST = 0.75


def choose(turn: Turn[SkattoInCampo]) -> Any:
    game, seat = turn.game, turn.seat
    depth = DEPTH[seat]
    match turn.prompt:
        case "step_pawn":
            return best_step(turn)
        case "place_keeper":
            return turn.because(turn.any(), "hint_hide")
        case "choose_exchange":
            spare = spares(turn)
            cards = turn.best(lambda cards: sum(1 if card in spare else -1 for card in cards))
            return turn.because(cards, "hint_spare" if spare else "hint_equal")
        case "pass_back" | "take_free_kick" | "take_penalty":
            foremost = turn.best(lambda it: depth[it[0] if type(it) is tuple else it])
            return turn.because(foremost, "hint_foremost")
        case "bring_back":
            return turn.any()
        case "send_off":
            spared = turn.best(lambda at: (at != game.state.ball, -depth[at]))
            return turn.because(spared, "hint_least_missed")
        case "take_corner":
            taker = turn.best(lambda taker: -depth[taker[0]] if type(taker) is tuple else -99)
            return turn.because(taker, "hint_corner_taker")
        case "play_for" | "no_play" | "second_card":
            action = turn.best(lambda answer: worth(turn, answer))
            return turn.because(action, reason_for(turn, action)) if turn.explaining else action
    play = turn.best(lambda answer: depth.get(answer.square, 0) if type(answer) is Play else -1)
    reasons = {"cross": "hint_foremost", "call_var": "hint_var"}
    return turn.because(play, reasons.get(turn.prompt, "hint_win_ball"))


def best_step(turn: Turn[SkattoInCampo]) -> Any:
    state, seat = turn.game.state, turn.seat
    depth, ball = DEPTH[seat], state.ball
    held = set(turn.game.hands[seat].faces)
    attacking = ball in state.team(seat) or ball not in PITCH.points
    loose = ball not in state.places.values()

    def gain(step: tuple[str, str]) -> float:
        pawn, to = step
        start = state.places[pawn]
        if start == ball:
            return (
                20 * bool(SCORERS[seat][to] & held) + 2 * len(SCORERS[seat][to]) + min(depth[to], 6)
            )
        if attacking:
            return len(SCORERS[seat][to]) - abs(depth[to] - 5)
        away = GROUND.distance(to, ball)
        return 15 if away == (0 if loose else 1) else -away

    pawn, to = step = turn.best(gain)
    if state.places[pawn] == ball:
        return turn.because(step, "hint_in_range" if SCORERS[seat][to] & held else "hint_carry")
    if attacking:
        return turn.because(step, "hint_support")
    if to == ball:
        return turn.because(step, "hint_loose_ball")
    marks = not loose and to in PITCH.neighbours[ball]
    return turn.because(step, "hint_mark" if marks else "hint_chase")


def worth(turn: Turn[SkattoInCampo], answer: Any) -> float:
    game, seat = turn.game, turn.seat
    state, depth = game.state, DEPTH[seat]
    if answer is END_TURN:
        return 0.5
    if answer is EXCHANGE:
        return 1 if spares(turn) else 0
    if type(answer) is not Play:
        seen = [state.seen[at] for at in GOAL[seat] if at in state.seen]
        return 3.5 if GOAL_CARD in seen or len(seen) == 2 else -1
    kind, card, square = answer
    if kind == "shot" and square in GOAL[1 - seat]:
        target = game.goal_cards[1 - seat][GOAL[1 - seat].index(square)]
        return 10 * (target.face is GOAL_CARD) if turn.knows(target) else 9
    if kind in ("shot", "pass", "dribble"):
        keeps_ball = kind == "dribble" or square in state.team(seat)
        return min(depth[square], 6) - depth[state.ball] - 0.4 if keeps_ball else -5
    if kind == "injury":
        return WORTH[kind] + (2 if square == state.ball else -2.5)
    if kind == "referee" and state.ball in state.team(seat):
        return 0
    return WORTH[kind] + (card.face is DOPPIO) + 0.1 * depth.get(square, 0)


def reason_for(turn: Turn[SkattoInCampo], action: Any) -> str:
    """The branch of `worth` that an action took."""
    if action is END_TURN:
        return "hint_keep_cards"
    if action is EXCHANGE:
        return "hint_exchange"
    if type(action) is not Play:
        return "hint_hide_again"
    goal = GOAL[1 - turn.seat]
    if action.square in goal:
        target = turn.game.goal_cards[1 - turn.seat][goal.index(action.square)]
        return "hint_known_goal" if turn.knows(target) else "hint_shoot"
    return REASONS.get(action.kind, "hint_forward")


def spares(turn: Turn[SkattoInCampo]) -> list[Card]:
    """Everything but one of each card that kicks or tackles."""
    hand = turn.game.hands[turn.seat]
    kept = [hand.find(face) for face in (BASE, DOPPIO, FLASH, ZOOM)]
    return [card for card in hand if card not in kept]


def round_of(game: SkattoInCampo) -> int:
    return game.state.turns


def evaluate(game: SkattoInCampo) -> list[float]:
    """The goals, and those to be expected soon, as fitted to matches between normal bots."""
    state, ball = game.state, game.state.ball
    worths = []
    for seat in game.seats:
        team, held = state.team(seat), set(game.hands[seat].faces)
        is_next = seat == game.after(game.first, state.turns)
        worth = 0.03 * (len(team) + len(held & {BASE, FLASH})) + 0.05 * (DOPPIO in held)
        worth += 0.012 * sum(DEPTH[seat][at] >= 4 for at in team)
        worth += 0.05 * sum(at in state.seen for at in GOAL[1 - seat])
        if ball in team and is_next:
            can_shoot = any(SCORERS[seat][to] & held for to in state.empty(PITCH.neighbours[ball]))
            worth += 0.04 + 0.024 * min(DEPTH[seat][ball], 6) + 0.16 * can_shoot
        elif ball in team:
            is_marked = any(GROUND.distance(at, ball) <= 2 for at in state.team(1 - seat))
            worth += 0.048 * min(DEPTH[seat][ball], 6) - 0.09 - 0.07 * is_marked
        elif ball in GOAL[seat]:
            worth += 0.15 * bool(held & {BASE, ZOOM}) - (0.08 if is_next else 0.3)
        elif is_next and ball in PITCH.points and ball not in state.places.values():
            worth += 0.19 * any(at in team for at in PITCH.neighbours[ball])
        worths.append(state.goals[seat] + worth)
    return worths
