"""Raiders: why a card cannot join a raid, and what each other thing on the table is for."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, Zone, say
from app.rules.raiders.base import BaseGame
from app.rules.raiders.cards import GOODS_CARD, good_of, place_of

#: The questions of an ordinary turn. Any other must be answered before anything else is done.
BEFORE_RAID, AFTER_RAID = ("raid",), ("buy_or_end", "go_on", "last_chance_for_token")
#: The zones that no tap ever moves, by id without the seat. Each has a text `why_ZONE`.
ONLY_TO_LOOK_AT = ("deck", "discards", "haul", "looming", "witch", "loot")


def why_not(turn: Turn[BaseGame], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game = turn.game
    zone = tap.zone if isinstance(tap, Card) else tap
    if isinstance(zone, Zone) and (name := zone.id.rstrip("0123456789")) in ONLY_TO_LOOK_AT:
        return f"why_{name}"
    if zone is game.ships[turn.seat]:
        if isinstance(tap, Card) and tap.face.kind != GOODS_CARD:
            return say("why_stays_a_ship", card=tap)
        return "why_ships"
    if isinstance(zone, Zone) and zone.owner not in (None, turn.seat):
        return None
    if picked:
        cards = [each for each in picked if isinstance(each, Card) and each.zone is game.convoy]
        if cards and cards[0].face.kind == GOODS_CARD and isinstance(tap, Card):
            return why_not_in_raid(turn, tap, cards) if zone is game.convoy else "why_picked"
        return "why_picked"
    if turn.prompt == "reorder" and zone is game.convoy:
        return "why_in_place"
    if turn.prompt not in (*BEFORE_RAID, *AFTER_RAID):
        return f"why_first_{turn.prompt}"
    if zone is game.convoy and turn.prompt in AFTER_RAID:
        return "why_raided"
    if isinstance(tap, str) and tap.startswith("pair"):
        return "why_token_placed"
    return None


def why_not_in_raid(turn: Turn[BaseGame], card: Card, picked: list[Card]) -> Text:
    game = turn.game
    if card.face.kind != GOODS_CARD:
        return say("why_not_goods", card=card)
    if not game.match(turn.seat, [*picked, card]):
        return what_would_match(picked)
    indexes = [game.convoy.index(each) for each in (*picked, card)]
    run = game.convoy[min(indexes) : max(indexes) + 1]
    if any(each.face.kind != GOODS_CARD for each in run) or not game.match(turn.seat, run):
        return say("why_not_neighbours")
    if len(run) not in game.raid_costs:
        return say("why_too_many", n=max(game.raid_costs))
    return say("why_costs", n=len(run), cost=game.raid_costs[len(run)])


def what_would_match(picked: list[Card]) -> Text:
    good, place = good_of(picked[0]), place_of(picked[0])
    same_good = all(good_of(card) == good for card in picked)
    same_place = all(place_of(card) == place for card in picked)
    if same_good and same_place:
        return say("why_needs_either", good=good, place=place)
    if same_good:
        return say("why_needs_good", good=good)
    return say("why_needs_place", place=place) if same_place else say("why_no_match")
