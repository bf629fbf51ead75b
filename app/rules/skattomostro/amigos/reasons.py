"""Why a tap does nothing in Amigos. Any card of the hand can always be played."""

from collections.abc import Sequence

from app.rules.engine import Tap, Text, Turn, Zone, say
from app.rules.skattomostro.amigos.position import AmigosPosition
from app.rules.skattomostro.shared import one_colour, zone_of


def why_not(turn: Turn[AmigosPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    if turn.prompt == "choose_for_hand":
        return "why_reserve_first" if picked else "why_keep_first"
    if zone is game.deck or zone is game.reserve:
        return "why_drawing"
    if zone in game.won:
        return "why_won"
    if zone and zone in game.groups:
        return what_it_needs(zone)
    return None if zone in game.hands else "why_from_hand"


def what_it_needs(group: Zone) -> Text:
    face = group.top.face
    if len(group) == 1:
        return say("why_single", family=face.family, value=face.value)
    if one_colour(group):
        return say("why_colour_pair", family=face.family)
    return say("why_number_pair", value=face.value)
