"""Idola: conquer, steal what can conquer, and leave on top only the numbers that suit us."""

from collections.abc import Iterable
from math import exp
from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.idola.rules import Idola

CONQUEST = 10

HORIZON = 6
COST = 1.4


def choose(turn: Turn[Idola]) -> Any:
    game, seat = turn.game, turn.seat
    tops = game.open_positions()

    def ready(card: Card, faces: Iterable[Face | None]) -> bool:
        return any(face and face.value == card.face.value for face in faces)

    claims = [
        (card.face.value, 1 if player == seat else -4)
        for player, cards in enumerate(game.rows)
        for card in cards
        if card.face.family == game.families[player]
    ]

    def outlook(faces: list[Face | None]) -> list[int]:
        """Who could conquer on these top cards. Every rival moves before we do."""
        numbers = [face.value for face in faces if face]
        return [claim for number, claim in claims if number in numbers]

    def loot(card: Card) -> float:
        owner = game.owners.get(card.face.family)
        if owner == seat:
            return 3 + ready(card, tops.values())
        return 2 + 3 * ready(card, tops.values()) if owner == card.zone.owner else -1

    def effect(answer: Any) -> tuple[list[int], str, float]:
        """The outlook after an answer, and what it gains at once."""
        if not isinstance(answer, tuple):
            return outlook([*tops.values()]), "hint_keep", 0.5
        card, position = answer
        rest = [top for at, top in tops.items() if at != position]
        owner = game.owners.get(card.face.family)
        if owner == seat:
            return outlook(rest), "hint_conquer", CONQUEST
        if owner is not None:
            return outlook(rest), "hint_no_gift", -CONQUEST
        below = tops[position]
        steals = below and below.family == card.face.family and not game.state.drawn and game.deck
        robbed = game.others(seat) if steals else ()
        spoils = [loot(each) for rival in robbed for each in game.rows[rival]]
        return outlook([*rest, card.face]), "hint_earns_steal", max([0, *spoils])

    def worth(answer: Any) -> float:
        chances, _, gain = effect(answer)
        return sum(chances) + gain

    def terms(answer: Any) -> dict[str, float]:
        chances, reason, gain = effect(answer)
        mine = sum(claim for claim in chances if claim > 0)
        return {reason: gain, "hint_sets_up": mine, "hint_blocks": sum(chances) - mine}

    if turn.prompt == "steal_or_draw":
        taken = turn.best(lambda answer: loot(answer) if isinstance(answer, Card) else 0)
        if not isinstance(taken, Card):
            return turn.because(taken, "hint_no_loot")
        own = taken.face.family == game.families[seat]
        return turn.because(taken, "hint_steal_own" if own else "hint_steal_theirs")
    choice = turn.best(worth)
    if not turn.explaining:
        return choice
    # Gifts are so bad that they would be the reason for every other move.
    sensible = [answer for answer in turn.answers if "hint_no_gift" not in terms(answer)]
    differ = len({worth(answer) for answer in sensible}) > 1
    return turn.because(choice, turn.deciding(choice, terms, sensible if differ else None))


def round_of(game: Idola) -> int:
    return len(game.state.winners)


def evaluate(game: Idola) -> list[float]:
    """The challenges won, and each seat's chance of this one once a card has been played."""
    at_stake = sum(game.values[len(game.state.winners) :][:1])
    numbers = {top.value for top in game.open_positions().values() if top}
    odds = []
    for seat, held in enumerate(game.held()):
        row, colour = game.rows[seat], game.families[seat]
        own = [card.face.value for card in row if card.face.family == colour]
        ready = sum(number in numbers for number in own)
        to_come = sum(c.face.family == colour and c.face.value in numbers for c in game.deck)
        # The weights are a logistic fit to the results of matches between normal bots.
        strength = 0.85 * held + 0.75 * (held == game.target - 1) + 0.3 * len(row) + 0.4 * len(own)
        strength += ready * (0.6 if seat == game.state.to_play else 0.3) + 0.08 * to_come
        odds.append(exp(strength) if any(game.ring.values()) else 1)
    return [game.scores()[seat] + at_stake * odds[seat] / sum(odds) for seat in game.seats]
