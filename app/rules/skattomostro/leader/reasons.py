"""Leader: any card of the hand may be played, so every other tap is told what its thing is for."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, Zone, say
from app.rules.skattomostro.deck import VALUES
from app.rules.skattomostro.leader.position import LeaderPosition, winning_card


def why_not(turn: Turn[LeaderPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game = turn.game
    zone = tap.zone if isinstance(tap, Card) else tap
    if zone is game.deck:
        return "why_deck" if game.deck else "why_deck_empty"
    if zone is game.leader_card:
        key = "why_leader" if game.leader_card else "why_leader_drawn"
        return say(key, family=game.state.trumps)
    if zone is game.trick or (isinstance(tap, str) and tap.startswith(f"{game.trick.id}:")):
        return what_beats_the_trick(game) if game.trick else "why_trick_empty"
    if isinstance(zone, Zone) and zone in game.won:
        return "why_won" if zone.owner == turn.seat else "why_rivals_pile"
    return None


def what_beats_the_trick(game: LeaderPosition) -> Text:
    trumps = game.state.trumps
    face = winning_card(game.trick, trumps).face
    is_highest = face.value == max(VALUES)
    if face.family == trumps:
        return say("why_unbeatable" if is_highest else "why_beat_trump", card=face)
    if is_highest:
        return say("why_only_trump", card=face, trumps=trumps)
    return say("why_beat_card", card=face, family=face.family, trumps=trumps)
