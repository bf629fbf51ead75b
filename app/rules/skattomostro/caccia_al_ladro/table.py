"""Caccia al Ladro's table: two piles, and over them a set that is laid or a hand that is seen."""

from collections.abc import Iterator

from app.rules.engine import Json, Piece, badge, box, fan, mark, only, pile, row, say, spot, table
from app.rules.skattomostro.caccia_al_ladro.position import TRIPLE, CacciaAlLadroPosition


def layout(game: CacciaAlLadroPosition) -> Json:
    piles = box(
        pile(game.deck, "deck"),
        pile(game.discards, "discards", style="uncounted"),
        style="piles",
    )
    return table(
        centre=[piles, row(game.on_show, "on_show", style="bare optional"), spot("photo")],
        seats=[[fan(hand)] for hand in game.hands],
    )


def pieces(game: CacciaAlLadroPosition) -> Iterator[Piece]:
    seat, rival = game.state.turn, game.state.looked_at
    hand = game.hands[seat]
    if len(hand) % TRIPLE == 1:
        yield mark(hand.top, "new", label="just_drawn", to=only(seat))
    if rival is not None:
        faces = sorted(card.face.id for card in game.hands[rival])
        caption, art = say("hand_of", seat=rival), " ".join(faces)
        label = say("holds", seat=rival, cards=faces)
        yield badge(
            "seen", "photo", caption, art=art, label=label, style="light stacked", to=only(seat)
        )
        yield mark(rival, "watched", label="watched")
