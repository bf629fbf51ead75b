"""Monsters Fun Battle: open strong, answer cheaply, and give up a duel that costs too much."""

from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.deck import MONSTER, SELFIE
from app.rules.skattomostro.monsters_fun_battle.duel import Play, strength
from app.rules.skattomostro.monsters_fun_battle.rules import MonstersFunBattle

#: A lead this large is rarely answered, so a larger one is wasted.
SAFE_LEAD = 7

HORIZON = 10
COST = 2
#: In prizes, a point of strength in hand.
HELD = 0.06


def choose(turn: Turn[MonstersFunBattle]) -> Any:
    game, seat, state = turn.game, turn.seat, turn.game.state
    hand = game.monsters.hands[seat]
    match turn.prompt:
        case "challenge_anyone" | "challenge_richest" | "challenge_poorest":
            return turn.best(lambda rival: len(game.won[rival]))
        case "choose_colour":
            return turn.best(lambda family: strength(hand.faces, family))
        case "open" | "open_in_secret":
            return turn.best(lambda card: strength([card.face], state.doubled))
    assert state.opponent is not None
    rival = state.opponent if seat == state.challenger else state.challenger
    # Each card brings a reserve nearer its end, which costs a prize. The last duel has no refill.
    card_cost = 1 / game.reserve_size if game.prizes else 0.01
    selfies = game.side(seat).faces.count(SELFIE)
    threats = min(game.side(rival).faces.count(SELFIE), len(game.won[seat]))

    def gain(play: object) -> float:
        """In prizes, against withdrawing."""
        if not isinstance(play, Play):
            return 0
        chance = 0.35 + 0.5 * min(play.mine - play.theirs, SAFE_LEAD) / SAFE_LEAD
        stolen = selfies + sum(card.face is SELFIE for card in play.cards)
        stake = 1 + threats + min(stolen, len(game.won[rival]))
        spent = sum(
            card_cost + HELD * surplus(card.face) * bool(game.prizes) for card in play.cards
        )
        return chance * stake - spent - play.mine / 1000

    return turn.best(gain)


def evaluate(game: MonstersFunBattle) -> list[float]:
    """Prizes, the cards left before a reserve costs one, and the strength kept in hand."""
    worths: list[float] = [len(won) for won in game.won]
    if not game.prizes and not game.prize:
        return worths
    for seat in game.seats:
        for supply in game.monsters, game.boosts:
            hand = supply.hands[seat]
            worths[seat] += (len(hand) + len(supply.reserves[seat])) / game.reserve_size
            worths[seat] += HELD * sum(map(surplus, hand.faces))
    return worths


def surplus(face: Face) -> float:
    """How much stronger it is than the card that would replace it."""
    return face.value - 3.5 if face.kind == MONSTER else (strength([face], None) or 2.5) - 2
