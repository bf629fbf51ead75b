"""Who gets what from the pot, once the banks are shown."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from app.rules.skattomostro.spaccafamiglie.combinations import Combination


class PotShares(NamedTuple):
    #: Those with the best bank. Others can still get tokens that the winners did not match.
    winners: tuple[int, ...]
    consoled: list[int]
    won: Counter[int]


def share_out(
    pot: int, stakes: Mapping[int, int], banks: Mapping[int, Combination], consoles_closer: bool
) -> PotShares:
    """The antes go to the best bank, and each token of the bet to the best that matched it.

    `stakes` has everyone who stayed in, clockwise from the closer.
    """
    closer = next(iter(stakes))

    def paid(tokens: int) -> list[int]:
        return [seat for seat, stake in stakes.items() if stake >= tokens]

    def best_who_paid(tokens: int) -> tuple[int, ...]:
        highest = max(banks[seat] for seat in paid(tokens))
        tied = tuple(seat for seat in paid(tokens) if banks[seat] == highest)
        return (closer,) if closer in tied else tied

    parts = Counter({best_who_paid(0): pot - sum(stakes.values())})
    for token in range(1, stakes[closer] + 1):
        parts[best_who_paid(token)] += len(paid(token))

    # The consolation is a loser's own first token of the bet.
    losers = [seat for seat in paid(1) if seat not in best_who_paid(1)]
    consoled = [seat for seat in losers if consoles_closer or seat != closer]
    if consoled:
        parts[best_who_paid(1)] -= len(consoled)

    won = Counter[int]()
    for seats, tokens in parts.items():
        share, odd_tokens = divmod(tokens, len(seats))
        won.update({seat: share + (order < odd_tokens) for order, seat in enumerate(seats)})
    return PotShares(best_who_paid(0), consoled, won)
