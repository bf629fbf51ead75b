from app.rules.skattomostro.deck import PRENDITEMPO, monster
from app.rules.skattomostro.dice import Dice


def test_a_row_reopens_only_when_all_of_it_is_covered():
    dice = Dice.of("red", [1], PRENDITEMPO)
    dice.cover(monster("red", 1))
    assert not dice.renew()
    assert dice.open == [PRENDITEMPO]
    dice.cover(PRENDITEMPO)
    assert dice.renew()
    assert dice.open == [monster("red", 1), PRENDITEMPO]


def test_a_covered_die_is_drawn_as_a_back_with_its_number():
    dice = Dice.of("red", [1, 2])
    dice.cover(monster("red", 2))
    assert [(piece.art, piece.number) for piece in dice.pieces(0)] == [("red-1", 1), ("back", 2)]
