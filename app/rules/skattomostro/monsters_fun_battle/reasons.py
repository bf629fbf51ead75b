"""Why a tap does nothing in Monsters Fun Battle."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.deck import MONSTER, ZOOM
from app.rules.skattomostro.monsters_fun_battle.duel import monsters_in, replies, strength
from app.rules.skattomostro.monsters_fun_battle.position import MonstersFunBattlePosition
from app.rules.skattomostro.shared import zone_of

BattleTurn = Turn[MonstersFunBattlePosition]
NOT_THAT_RIVAL = {"challenge_richest": "why_not_richest", "challenge_poorest": "why_not_poorest"}


def why_not(turn: BattleTurn, tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    if isinstance(tap, int) and turn.prompt.startswith("challenge"):
        return "why_not_yourself" if tap == turn.seat else NOT_THAT_RIVAL.get(turn.prompt)
    if zone is None:
        return None
    for supply in game.monsters, game.boosts:
        if zone is supply.hands[turn.seat] and isinstance(tap, Card):
            return _of_own_card(turn, tap, [each for each in picked if isinstance(each, Card)])
        if zone in supply.reserves:
            return "why_no_drawing"
        if zone is supply.discards:
            return "why_used_up"
    if zone in (game.prizes, game.prize, *game.won):
        return "why_win_prizes"
    if zone in (game.attack, game.defence):
        return "why_stays_in_ring"
    return "why_pairing" if zone in (game.pairings, game.pairing) else None


def _of_own_card(turn: BattleTurn, card: Card, picked: list[Card]) -> str | Text:
    if turn.prompt.startswith("challenge"):
        return "why_rival_first"
    if turn.prompt == "choose_colour":
        return "why_colour_first"
    game, doubled = turn.game, turn.game.state.doubled
    mine, theirs = game.side(turn.seat), game.side(game.facing(turn.seat))
    needed = strength(theirs.faces, doubled)
    if not mine and ZOOM not in theirs.faces:
        if card.face.kind != MONSTER:
            return "why_monster_first"
        return say("why_too_weak", n=strength([card.face], doubled), needed=needed)
    chosen = [*picked, card]
    if len(monsters_in(chosen)) > 1:
        return "why_one_monster"
    if sum(each.face is ZOOM for each in chosen) > len(monsters_in(theirs)):
        return "why_nothing_to_zoom"
    boosts = game.boosts.hands[turn.seat]
    by_boosts_alone = replies(mine, theirs, doubled, [], boosts, needs_monster=False)
    if any(set(chosen) <= set(play.cards) for play in by_boosts_alone):
        return "why_replace_monster"
    return say("why_cannot_match", needed=needed)
