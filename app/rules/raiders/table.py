"""How the table is drawn: a ledger of majorities, the harbour, the Convoy, and one's own hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from app.rules.engine import (
    Json,
    Node,
    Piece,
    badge,
    box,
    counter,
    only,
    pile,
    row,
    say,
    spot,
    table,
)
from app.rules.raiders import numbers, scoring, threats
from app.rules.raiders.cards import GOODS, PLACES, place_of
from app.rules.raiders.expansion import Holding

if TYPE_CHECKING:
    from app.rules.raiders.base import BaseGame

PRIZE_ART = {
    place: " ".join(
        ["sym-spyglass"] * prize.spyglass
        + ["sym-doubloon"] * prize.doubloons
        + ["sym-cannonball"] * prize.cannonballs
    )
    for place, prize in numbers.PRIZES.items()
}


def layout(game: BaseGame) -> Json:
    status = box(
        pile(game.deck, "deck"),
        spot("places"),
        spot("outlook"),
        pile(game.discards, "discards", style="bare", browse=True),
        style="status",
    )
    shelf = [node for each in game.expansions for node in each.shelf()]
    harbour = [node for each in game.expansions for node in each.harbour()]
    return table(
        seating="strip",
        top=[spot("legend"), status, box(spot("shelf"), *shelf, style="shelf"), *harbour],
        centre=[
            row(game.convoy, "convoy", slots=game.convoy_size, style="bare"),
            box(
                row(game.revealed, "revealed", style="bare"),
                row(game.looming, "looming", style="bare"),
                style="news",
            ),
        ],
        seats=[seat_nodes(game, seat) for seat in game.seats],
    )


def seat_nodes(game: BaseGame, seat: int) -> list[Node]:
    kept = [node for each in game.expansions for node in each.kept(seat)]
    return [
        spot(f"goods{seat}", style="goods"),
        spot(f"purse{seat}", style="purse"),
        box(spot(f"hold{seat}"), style="hold", private=True),
        pile(game.hauls[seat], "goods_cards", style="haul bare", browse=True),
        box(*kept, row(game.ships[seat], "ships", style="ships bare"), style="kept"),
    ]


def pieces(game: BaseGame) -> Iterator[Piece]:
    yield from ledger(game)
    yield from outlook(game)
    for seat in game.seats:
        yield from hold(game, seat)
    for expansion in game.expansions:
        yield from expansion.pieces()


def ledger(game: BaseGame) -> Iterator[Piece]:
    """Everyone's count of each Good, with a crown on its leaders, and what else they hold."""
    added = [holding for each in game.expansions for holding in each.holdings()]
    width = " narrow" if added else ""
    for good, counts in scoring.majority_counts(game).items():
        art, leading = f"sym-{good}", scoring.leaders(counts)
        yield badge(f"legend-{good}", "legend", art=art, label=good, style=f"good{width}")
        for seat, count in enumerate(counts):
            id, at = f"{good}{seat}", f"goods{seat}"
            if seat in leading:
                leads = say("leads_in", good=good)
                yield counter(id, at, count, leads, art=f"{art} sym-crown", style=f"lead{width}")
            else:
                yield counter(id, at, count, good, art=art, style=f"good{width}")
    for label, art, held in [
        Holding("doubloons", "sym-doubloon", game.state.doubloons),
        Holding("cannonballs", "sym-cannonball", game.state.cannonballs),
        Holding("ships", "sym-ship", [len(ships) for ships in game.ships]),
        *added,
    ]:
        yield badge(f"legend-{label}", "legend", art=art, label=label, style=f"held{width}")
        for seat, count in enumerate(held):
            id, at = f"{label}-{seat}", f"purse{seat}"
            yield counter(id, at, count, label, art=art, style=label + width)


def hold(game: BaseGame, seat: int) -> Iterator[Piece]:
    """A seat's own Ships, and its Goods by Good and Place."""
    at, owner = f"hold{seat}", only(seat)
    ships = game.ships[seat]
    yield counter(f"fleet{seat}", ships, len(ships), "ships", art="sym-ship", to=owner)
    for place in PLACES:
        yield badge(f"{place}{seat}", at, art=f"tag-{place}", label=place, style=place, to=owner)
    for face, count in Counter(game.hauls[seat].faces).items():
        style = f"{PLACES[face.value]} column{GOODS.index(face.family)}"
        yield counter(f"{face.id}{seat}", at, count, face.id, style=style, to=owner)


def outlook(game: BaseGame) -> Iterator[Piece]:
    """Which Places a Threat has struck or may strike, and what comes next."""
    struck = [place_of(threat) for threat in game.struck]
    is_over = game.state.last_round is not None
    for place in PLACES:
        fate = "struck" if place in struck else "spared" if is_over else "at_risk"
        label = say(f"place_{fate}", place=place)
        yield badge(f"place-{place}", "places", art=f"tag-{place}", label=label, style=fate)
    for secret in game.out_of_play:
        place, spies = place_of(secret), secret.shown
        if spies:
            label = say("place_spared", place=place)
            yield badge("safe", f"place-{place}", art="sym-shield", label=label, to=spies)
        for seat in game.seats:
            if spies & only(seat) and not is_over:
                yield badge(f"spy{seat}", seat, art="sym-spyglass", label="has_spied")
    if not is_over:
        needed = threats.cannonballs_needed(game)
        yield counter("next", "outlook", needed, "next_threat", art="sym-threat sym-cannonball")
    elif game.round < (game.state.last_round or 0):
        yield badge("ending", "outlook", "one_more_round", style="light")
    else:
        yield badge("ending", "outlook", "last_round", style="alert")
