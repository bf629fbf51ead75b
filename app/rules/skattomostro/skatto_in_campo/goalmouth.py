"""What happens in front of goal: shots on target, goals, penalties and corners."""

from abc import abstractmethod

from app.rules.engine import Asking, Button, Card, Option, Step, ask, pause, say
from app.rules.skattomostro.deck import ALBUMDEIRICORDI, BASE
from app.rules.skattomostro.skatto_in_campo.pitch import (
    BOX,
    CORNER_CARD,
    CORNERS,
    GOAL,
    GOAL_CARD,
    NUMBER,
)
from app.rules.skattomostro.skatto_in_campo.plays import Play, Reaction, options, receivers
from app.rules.skattomostro.skatto_in_campo.position import CampoPosition

GIVE_UP = Button("give_up", style="quiet")


class CampoRules(CampoPosition):
    """The parts of an ordinary turn that the goalmouth calls on."""

    @abstractmethod
    def spend(self, seat: int, *cards: Card) -> None: ...

    @abstractmethod
    def play(self, seat: int, play: Play) -> Step: ...

    @abstractmethod
    def react(self, seat: int, prompt: str, *allowed: Reaction) -> Asking[str]: ...

    @abstractmethod
    def ask_to_arrange(self, seat: int) -> Step: ...


def shot_on_goal(game: CampoRules, seat: int) -> Step:
    state, rival = game.state, 1 - seat
    card = game.goal_cards[rival][GOAL[rival].index(state.ball)]
    yield pause(0.9, "on_target")
    game.show(card)
    face = state.seen[state.ball] = card.face
    told = {GOAL_CARD: "scored", CORNER_CARD: "corner"}.get(face, "saved")
    game.shout(told, seat=seat, card=face)
    yield pause(2, say(told, seat=seat))
    game.hide(card)
    if face is GOAL_CARD:
        yield from goal(game, seat)
    elif face is CORNER_CARD:
        yield from corner(game, seat)
    else:
        state.give_keeper(rival)


def goal(game: CampoRules, seat: int) -> Step:
    """The VAR cancels it if the album is drawn from among the three goal cards."""
    state, rival = game.state, 1 - seat
    state.goals[seat] += 1
    checked = yield from game.react(rival, "call_var", ("var", [ALBUMDEIRICORDI], [""]))
    cancelled = bool(checked) and game.chance.below(len(GOAL[rival]) + 1) == 0
    if checked:
        yield pause(2, "checking")
        game.shout("cancelled" if cancelled else "goal_stands")
    if cancelled:
        state.goals[seat] -= 1
        state.give_keeper(rival)
    else:
        state.line_up(kick_off=rival)
    if game.turns_left > 1:
        yield from game.ask_to_arrange(rival)


def claim_penalty(game: CampoRules, seat: int) -> bool:
    """A penalty is compulsory for whoever holds a base, so the card is spent at once."""
    game.disclose()
    if card := game.hands[seat].find(BASE):
        game.shout("penalty", seat=seat, card=card)
        game.spend(seat, card)
    return card is not None


def penalty(game: CampoRules, seat: int) -> Step:
    state, rival = game.state, 1 - seat
    yield from game.ask_to_arrange(rival)
    kicks = [(at, to) for at in state.team(seat) for to in GOAL[rival]]
    at, to = yield ask(seat, "take_penalty", [Option(k, k, then="aim_penalty") for k in kicks])
    state.ball = at
    for spot in state.empty((BOX[rival][GOAL[rival].index(to)],)):
        state.put(state.team(seat)[at], spot)
    yield pause(1.2, say("penalty", seat=seat))
    state.ball = to
    yield from shot_on_goal(game, seat)


def corner(game: CampoRules, seat: int) -> Step:
    state, rival, hand = game.state, 1 - seat, game.hands[seat]
    team, ball = state.team(seat), state.ball
    takers = [
        Option((at, flag), (at,), "from_here", confirm=True, then="choose_flag")
        if at == flag
        else Option((at, flag), (at, flag), then="choose_flag")
        for at, pawn in team.items()
        if any(receivers(card.face, NUMBER[pawn], team) for card in hand)
        for flag in CORNERS[rival]
        if flag == at or state.empty((flag,))
    ]
    choice = yield ask(seat, "take_corner" if takers else "no_corner", [*takers, GIVE_UP])
    if choice is not GIVE_UP:
        at, flag = choice
        taker = team[at]
        state.places[taker] = state.ball = flag
        passes = [
            Play("pass", card, to)
            for card in hand
            for to in receivers(card.face, NUMBER[taker], team)
        ]
        choice = yield ask(seat, "cross", [*options(passes), GIVE_UP])
        if choice is not GIVE_UP:
            yield from game.play(seat, choice)
            return
        state.places[taker], state.ball = at, ball
    game.log("corner_given_up", seat=seat)
    state.give_keeper(rival)
