"""Why a tap does nothing in Mostro Solitario."""

from collections.abc import Sequence

from app.rules.engine import Tap, Text, Turn, say
from app.rules.skattomostro.deck import VALUES
from app.rules.skattomostro.mostro_solitario import piles
from app.rules.skattomostro.mostro_solitario.piles import CENTRE, Pile
from app.rules.skattomostro.mostro_solitario.position import MOST_MOVES, MostroSolitarioPosition
from app.rules.skattomostro.mostro_solitario.table import PLACES
from app.rules.skattomostro.shared import zone_of

USABLE = "why_usable"


def why_not(
    turn: Turn[MostroSolitarioPosition], tap: Tap, picked: Sequence[Tap]
) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    if zone is game.deck or zone is game.drawn:
        if game.drawn:
            return say("why_place_first", card=game.drawn.top)
        if picked:
            return "why_finish_move"
        return "why_nothing_drawn" if game.deck else "why_deck_empty"
    if (index := _pile_at(game, tap)) is None:
        return None
    if game.drawn and index in turn.answers:
        return USABLE
    if index >= game.state.open_positions:
        return "why_corner_order" if game.state.open_positions in turn.answers else "why_closed"
    if game.drawn:
        return _why_no_fit(game.tableau[index], index, tuple(game.drawn.faces))
    source = _pile_at(game, picked[0]) if picked else None
    return _why_not_from(game, index) if source is None else _why_not_to(game, source, index)


def _pile_at(game: MostroSolitarioPosition, tap: Tap) -> int | None:
    if isinstance(tap, str) and tap in PLACES:
        return PLACES.index(tap)
    zone = zone_of(tap)
    return next((index for index, pile in enumerate(game.piles) if pile is zone), None)


def _why_not_from(game: MostroSolitarioPosition, source: int) -> str:
    pile = game.tableau[source]
    if not pile:
        return "why_empty"
    if source == CENTRE or piles.is_family_row(pile):
        return "why_stays"
    if game.state.moves_since_draw >= MOST_MOVES:
        return "why_too_many_moves"
    return USABLE if any(move[0] == source for move in game.moves()) else "why_no_move"


def _why_not_to(game: MostroSolitarioPosition, source: int, target: int) -> str | Text:
    if source == target or any((move[0], move[2]) == (source, target) for move in game.moves()):
        return USABLE
    cards, onto = game.tableau[source], game.tableau[target]
    if not onto and target != CENTRE:
        return "why_changes_nothing"
    builds = target == CENTRE or piles.is_family_row(onto)
    if game.options["mixed_piles_only"] and (builds or cards[-1] in piles.side_takes(onto)):
        return "why_mixed_only"
    return _why_no_fit(onto, target, cards)


def _why_no_fit(onto: Pile, index: int, cards: Pile) -> str | Text:
    """Why a pile takes neither the last of these cards, nor any block that ends with it."""
    if index == CENTRE and not onto:
        return "why_start_with_one"
    if index == CENTRE or piles.is_family_row(onto):
        wanted = piles.centre_takes(onto)
        return say("why_next_in_family", card=next(iter(wanted))) if wanted else "why_complete"
    neighbours = [value for value in VALUES if abs(value - onto[-1].value) == 1]
    for size in range(1, len(cards) + 1):
        if cards[-size].value in neighbours:
            colours = {face.family for face in onto}
            twice = next(face.family for face in cards[-size:] if face.family in colours)
            return say("why_colour_twice", family=twice)
    if len(neighbours) == 1:
        return say("why_needs_number", n=neighbours[0])
    return say("why_needs_either", low=neighbours[0], high=neighbours[1])
