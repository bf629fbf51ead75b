"""Monsters Fun Battle: open strong, answer cheaply, and give up a duel that costs too much."""

from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.deck import MONSTER, SELFIE
from app.rules.skattomostro.monsters_fun_battle.duel import DuelPlay, strength
from app.rules.skattomostro.monsters_fun_battle.rules import MonstersFunBattle

#: A lead this large is rarely answered, so a larger one is wasted.
SAFE_LEAD = 7
REASONS = ("hint_hard_to_answer", "hint_selfie_steals", "hint_cheap")

HORIZON = 10
COST = 2
#: In prizes, a point of strength in hand.
HELD = 0.06


def choose(turn: Turn[MonstersFunBattle]) -> Any:
    game, seat, state = turn.game, turn.seat, turn.game.state
    hand = game.monsters.hands[seat]
    match turn.prompt:
        case "challenge_anyone" | "challenge_richest" | "challenge_poorest":
            return turn.because(turn.best(lambda rival: len(game.won[rival])), "hint_most_prizes")
        case "choose_colour":
            family = turn.best(lambda family: strength(hand.faces, family))
            return turn.because(family, "hint_doubles_most")
        case "open" | "open_in_secret":
            card = turn.best(lambda card: strength([card.face], state.doubled))
            return turn.because(card, "hint_strongest", n=strength([card.face], state.doubled))
    return reply(turn)


def reply(turn: Turn[MonstersFunBattle]) -> Any:
    game, seat = turn.game, turn.seat
    rival = game.facing(seat)
    # Each card brings a reserve nearer its end, which costs a prize. The last duel has no refill.
    card_cost = 1 / game.reserve_size if game.prizes else 0.01
    selfies = game.side(seat).faces.count(SELFIE)
    threats = min(game.side(rival).faces.count(SELFIE), len(game.won[seat]))

    def gains(play: object) -> tuple[float, float, float]:
        """In prizes, against withdrawing: one for each of `REASONS`."""
        if not isinstance(play, DuelPlay):
            return 0, 0, 0
        chance = 0.35 + 0.5 * min(play.mine - play.theirs, SAFE_LEAD) / SAFE_LEAD
        stolen = selfies + sum(card.face is SELFIE for card in play.cards)
        spent = sum(
            card_cost + HELD * surplus(card.face) * bool(game.prizes) for card in play.cards
        )
        loot = chance * min(stolen, len(game.won[rival]))
        return chance * (1 + threats), loot, -spent - play.mine / 1000

    choice = turn.best(lambda play: sum(gains(play)))
    if not turn.explaining:
        return choice
    if not isinstance(choice, DuelPlay):
        return turn.because(choice, "hint_too_costly")
    reason = turn.deciding(choice, lambda play: dict(zip(REASONS, gains(play), strict=True)))
    return turn.because(choice, reason, mine=choice.mine, theirs=choice.theirs)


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
