"""How the table is drawn: a ledger of majorities, the harbour, the Convoy, and one's own hold."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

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
from app.rules.raiders.expansion import ExpandedGame, Holding


@cache
def prize_art(prize: numbers.Prize) -> str:
    return " ".join(
        ["sym-spyglass"] * prize.spyglass
        + ["sym-doubloon"] * prize.doubloons
        + ["sym-cannonball"] * prize.cannonballs
    )


PRIZE_ART = {place: prize_art(prize) for place, prize in numbers.PRIZES.items()}


def layout(game: ExpandedGame) -> Json:
    shelf = [node for each in game.expansions for node in each.shelf()]
    harbour = [node for each in game.expansions for node in each.harbour()]
    # A small phone has no room for the captions beside the Characters, or with five players.
    room = "crowded" if harbour or game.players > 4 else "roomy"
    status = box(
        pile(game.deck, "deck"),
        spot("places"),
        spot("outlook"),
        pile(game.discards, "discards", style="bare", browse=True),
        style=f"status {room}",
    )
    return table(
        seating="strip",
        top=[
            spot("legend", style=room),
            status,
            box(spot("shelf"), *shelf, style="shelf"),
            *harbour,
        ],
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


def seat_nodes(game: ExpandedGame, seat: int) -> list[Node]:
    kept = [node for each in game.expansions for node in each.kept(seat)]
    return [
        spot(f"goods{seat}", style="goods"),
        spot(f"purse{seat}", style="purse"),
        box(spot(f"hold{seat}"), style="hold", private=True),
        pile(game.hauls[seat], "goods_cards", style="haul bare", browse=True),
        box(*kept, row(game.ships[seat], "ships", style="ships bare"), style="kept"),
    ]


def pieces(game: ExpandedGame) -> Iterator[Piece]:
    yield from ledger(game)
    yield from outlook(game)
    for seat in game.seats:
        yield from hold(game, seat)
    for expansion in game.expansions:
        yield from expansion.pieces()


def ledger(game: ExpandedGame) -> Iterator[Piece]:
    """Everyone's count of each Good, with a crown on its leaders, and what else they hold."""
    added = [holding for each in game.expansions for holding in each.holdings()]
    width = " narrow" if added else ""
    yield badge("ledger", "legend", say("ledger", n=scoring.MAJORITY_POINTS), style="title")
    for good, counts in scoring.majority_counts(game).items():
        art, leading = f"sym-{good}", scoring.leaders(counts)
        points = scoring.known_majority_points(game, good)
        column = say("good_column", good=good, n=points)
        yield badge(f"legend-{good}", "legend", good, art=art, label=column, style=f"good{width}")
        for seat, count in enumerate(counts):
            id, at = f"{good}{seat}", f"goods{seat}"
            if seat in leading:
                leads = say("leads_in", good=good, n=points)
                yield counter(id, at, count, leads, art=f"{art} sym-crown", style=f"lead{width}")
            else:
                yield counter(id, at, count, column, art=art, style=f"good{width}")
    for label, art, held in [
        Holding("doubloons", "sym-doubloon", game.state.doubloons),
        Holding("cannonballs", "sym-cannonball", game.state.cannonballs),
        Holding("ships", "sym-ship", [len(ships) for ships in game.ships]),
        *added,
    ]:
        yield badge(
            f"legend-{label}",
            "legend",
            f"short_{label}",
            art=art,
            label=label,
            style=f"held{width}",
        )
        for seat, count in enumerate(held):
            id, at = f"{label}-{seat}", f"purse{seat}"
            yield counter(id, at, count, label, art=art, style=label + width)


def hold(game: ExpandedGame, seat: int) -> Iterator[Piece]:
    """A seat's own Ships, and its Goods by Good and Place."""
    at, owner = f"hold{seat}", only(seat)
    ships = game.ships[seat]
    yield counter(f"fleet{seat}", ships, len(ships), "ships", art="sym-ship", to=owner)
    for place in PLACES:
        label = say("hold_row", place=place)
        yield badge(f"{place}{seat}", at, art=f"tag-{place}", label=label, style=place, to=owner)
    for face, count in Counter(game.hauls[seat].faces).items():
        style = f"{PLACES[face.value]} column{GOODS.index(face.family)}"
        label = say("hold_cell", good=face.family, place=PLACES[face.value], n=count)
        yield counter(f"{face.id}{seat}", at, count, label, style=style, to=owner)


def outlook(game: ExpandedGame) -> Iterator[Piece]:
    """Which Places a Threat has struck or may strike, and what comes next."""
    struck = [place_of(threat) for threat in game.struck]
    is_over = game.state.last_round is not None
    if not is_over:
        yield badge("threats_ahead", "places", "threats_ahead", style="title")
    for place in PLACES:
        fate = "struck" if place in struck else "spared" if is_over else "at_risk"
        label = say(f"place_{fate}", place=place)
        yield badge(f"place-{place}", "places", place, art=f"tag-{place}", label=label, style=fate)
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
        yield badge("threat_ahead", "outlook", "threat_ahead", style="title")
        label = say("threat_needs", n=needed)
        yield counter("next", "outlook", needed, label, art="sym-threat sym-cannonball")
    elif game.round < (game.state.last_round or 0):
        yield badge("ending", "outlook", "one_more_round", style="light")
    else:
        yield badge("ending", "outlook", "last_round", style="alert")
