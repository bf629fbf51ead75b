"""Why a tap does nothing in Monster Lands."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, Zone, say
from app.rules.skattomostro.deck import PRENDITEMPO
from app.rules.skattomostro.monster_lands.position import LandsPosition
from app.rules.skattomostro.shared import zone_of


def why_not(turn: Turn[LandsPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, seat, zone = turn.game, turn.seat, zone_of(tap)
    if zone in game.banners or zone in game.secrets:
        return "why_family_card"
    if zone is not None and zone.owner not in (None, seat):
        return None
    if zone is game.deck:
        return "why_deck" if game.deck else "why_deck_ended"
    if turn.prompt == "relocate":
        return why_no_move(game, seat, tap, picked)
    if zone is game.skattos[seat]:
        return "why_skatto_later"
    if tile_of(game, tap):
        return "why_taken"
    fitting = game.fitting([*game.drawn, *game.held[seat]])
    if isinstance(tap, Card) and tap not in fitting:
        return say("why_no_place", family=tap.face.family, value=tap.face.value)
    if len(fitting) > 1 and not picked:
        return "why_card_first"
    if isinstance(tap, Card | Zone):
        return "why_tap_cell"
    return what_it_needs(
        picked[0] if picked and isinstance(picked[0], Card) else next(iter(fitting))
    )


def why_no_move(game: LandsPosition, seat: int, tap: Tap, picked: Sequence[Tap]) -> str | Text:
    tile = tile_of(game, tap)
    if zone_of(tap) is game.held[seat]:
        return "why_too_late"
    if picked and (lifted := tile_of(game, picked[0])):
        return "why_taken" if tile else what_it_needs(lifted)
    if not tile:
        return "why_monster_first"
    if tile.face.family not in game.families(seat):
        return say("why_not_your_family", families=game.families(seat))
    if tile.face.value > (purse := len(game.skattos[seat])):
        return say("why_too_dear", value=tile.face.value, purse=purse)
    return "why_nowhere_else"


def tile_of(game: LandsPosition, tap: Tap) -> Card | None:
    """The card of the map that was tapped, itself or by its cell."""
    if isinstance(tap, str):
        return game.map.at(tap)
    return tap if isinstance(tap, Card) and tap.zone is game.map else None


def what_it_needs(card: Card) -> Text:
    if card.face is PRENDITEMPO:
        return say("why_must_touch")
    return say("why_needs", family=card.face.family, value=card.face.value)
