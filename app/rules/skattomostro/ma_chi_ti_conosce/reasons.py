"""Why a tap does nothing in ... ma chi ti conosce !?"""

from collections.abc import Sequence

from app.rules.engine import Tap, Turn
from app.rules.skattomostro.ma_chi_ti_conosce.position import MaChiTiConoscePosition
from app.rules.skattomostro.shared import zone_of


def why_not(turn: Turn[MaChiTiConoscePosition], tap: Tap, picked: Sequence[Tap]) -> str | None:
    game, zone = turn.game, zone_of(tap)
    if isinstance(tap, str) and tap.startswith("answer"):
        return "why_you_bet" if turn.prompt == "bet_on" else "why_already_answered"
    if zone in game.prize_piles:
        return "why_prizes_later" if zone else "why_pile_empty"
    if zone in game.prizes:
        return "why_already_won"
    if zone is game.turned:
        return "why_sets_the_question"
    if zone is game.position:
        return "why_secret_number"
    return "why_only_shows" if zone in (game.guess, game.bet) else None
