"""Match Day: hit winners, spend the least useful card, and make the rival run."""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import BASE, DOPPIO, FLASH, MOSTRODISPETTO, PRENDITEMPO
from app.rules.skattomostro.match_day.court import AIMS, AT_NET, COURT, LOB, POWER, VOLLEY, reaches
from app.rules.skattomostro.match_day.position import CourtPlay
from app.rules.skattomostro.match_day.rules import LEAVE, SWAP, MatchDay

#: How hard it is to return a ball that many steps away.
TROUBLE = (-3, 0, 0.6, 0.8, 2)

BUTTON_REASONS = {LEAVE: "hint_leave", SWAP: "hint_swap"}
PLAY_REASONS = {
    "run": "hint_reaches",
    "shot": "hint_only_shot",
    "winner": "hint_winner",
    "mishit": "hint_mishit",
}

COST = 0.9
#: In points, as fitted to matches between normal bots: the serve, and a card against a Monster.
SERVE = 0.27
HELD = {
    MOSTRODISPETTO: 0.45, DOPPIO: 0.37, VOLLEY: 0.27, FLASH: 0.18, BASE: 0.07,
    LOB: -0.07, PRENDITEMPO: -0.27,
}  # fmt: skip


def choose(turn: Turn[MatchDay]) -> Any:
    game, seat = turn.game, turn.seat
    state, hand = game.state, game.hands[seat]
    aims = AIMS[state.side]
    rivals = [state.pawns[rival] for rival in game.members[1 - state.side]]
    partners = [other for other in game.members[state.side] if other != seat]

    def cost(face: Face) -> float:
        """A card that can both run and hit is worth keeping."""
        return 3 if face is MOSTRODISPETTO else 1.5 if face in POWER else 0

    def use(card: Card) -> float:
        """What a card would do for this seat right now."""
        job = game.job(seat)
        if job == "run":
            return reaches(card.face, state.pawns[seat], state.ball)
        if card.face in (LOB, VOLLEY):
            return 2 * (job == "hit" and game.wins(seat, card))
        return card.face in aims

    def can_return(who: int) -> bool:
        """Whether a seat has a run, if it needs one, and a shot besides."""
        hitters = [card for card in game.hands[who] if card.face in aims]
        return any(
            play.kind in ("shot", "winner")
            or (play.kind == "run" and any(card is not play.card for card in hitters))
            for play in game.plays(who)
        )

    def shot_terms(shot: CourtPlay) -> dict[str, float]:
        at_net, has_lob = shot.square in AT_NET, LOB in hand.faces
        return {
            "hint_far": TROUBLE[min(COURT.distance(rival, shot.square) for rival in rivals)],
            "hint_lure" if has_lob else "hint_off_net": at_net * (1.5 if has_lob else -1.5),
            "hint_keep_runners": -cost(shot.card.face),
        }

    def worth(answer: Any) -> float:
        if answer is LEAVE:
            stuck = turn.prompt == "partner_can"
            return 5 if stuck or (can_return(partners[0]) and not can_return(seat)) else -8
        if answer is SWAP:
            gain = max(map(use, game.hands[partners[0]]))
            return 4 * gain if gain > max(map(use, hand)) else -20
        if not isinstance(answer, CourtPlay):
            return -10
        face = answer.card.face
        if answer.kind == "shot":
            return sum(shot_terms(answer).values())
        return {"winner": 20, "mishit": -9, "run": -cost(face)}[answer.kind]

    if turn.prompt == "swap_take":
        pair = turn.best(lambda pair: (use(pair[0]), -use(pair[1]), pair[1].face not in aims))
        return turn.because(pair, "hint_swap" if use(pair[0]) else "hint_equal")
    answer = turn.best(worth)
    if not turn.explaining:
        return answer
    if not isinstance(answer, CourtPlay):
        return turn.because(answer, BUTTON_REASONS.get(answer, "hint_nothing_works"))
    alike = [
        each for each in turn.answers if isinstance(each, CourtPlay) and each.kind == answer.kind
    ]
    if answer.kind == "shot" and len(alike) > 1:
        return turn.because(answer, turn.deciding(answer, shot_terms, alike))
    if answer.kind == "run" and any(worth(each) < worth(answer) for each in alike):
        return turn.because(answer, "hint_cheapest_run")
    return turn.because(answer, PLAY_REASONS[answer.kind])


def round_of(game: MatchDay) -> int:
    return sum(map(sum, [*game.state.sets, game.state.points]))


def evaluate(game: MatchDay) -> list[float]:
    """All the points won so far, the serve, and the cards in hand for the next rally."""
    state = game.state
    worths = [
        sum(points[side] for points in [*state.sets, state.points])
        + SERVE * (side == state.side and not state.ball)
        + sum(HELD.get(card.face, 0) for seat in seats for card in game.hands[seat])
        for side, seats in enumerate(game.members)
    ]
    return [worths[side] for side in game.sides]
