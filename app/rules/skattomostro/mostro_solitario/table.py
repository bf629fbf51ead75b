"""Three piles by three. A covered card shows as a band with its number and symbol."""

from collections.abc import Iterator

from app.rules.engine import Json, Piece, badge, board, counter, mark, pile, place, row, spot, table
from app.rules.skattomostro.mostro_solitario import piles
from app.rules.skattomostro.mostro_solitario.piles import CENTRE, FAMILY_SIZE, POSITIONS
from app.rules.skattomostro.mostro_solitario.position import MostroSolitarioPosition

PLACES = [f"place-{position}" for position in POSITIONS]
CELLS = [(1, 1), (1, 0), (2, 1), (1, 2), (0, 1), (2, 0), (2, 2), (0, 2), (0, 0)]


def layout(game: MostroSolitarioPosition) -> Json:
    places = [
        place(id, x, y, label=zone.id, holds=row(zone, zone.id, down=True))
        for id, (x, y), zone in zip(PLACES, CELLS, game.piles, strict=True)
    ]
    return table(
        top=[spot("goal")],
        centre=[board("garden", places, cell=0.8)],
        seats=[[pile(game.deck, "deck"), pile(game.drawn, "drawn", style="bare")]],
        seating="strip",
    )


def pieces(game: MostroSolitarioPosition) -> Iterator[Piece]:
    tableau = game.tableau
    yield counter("goal-centre", "goal", f"{len(tableau[CENTRE])}/{FAMILY_SIZE}", "in_centre")
    if piles.owes_family_row(tableau):
        built = f"{piles.longest_family_row(tableau)}/{FAMILY_SIZE}"
        yield counter("goal-row", "goal", built, "in_family_row")
    if not tableau[CENTRE]:
        yield badge("start", PLACES[CENTRE], "start_with_one", style="middle plain")
    for index, zone in enumerate(game.piles):
        if index >= len(tableau):
            yield mark(PLACES[index], "closed", label="closed")
        elif index != CENTRE and piles.is_family_row(tableau[index]):
            yield mark(PLACES[index], "locked", label="in_family_row")
        for card in zone[:-1]:
            face = card.face
            art = f"sym-{face.family}"
            yield counter(face.id, card, face.value, face.family, art=art, style=face.family)
