import pytest

from app.rules.registry import games
from app.rules.skattomostro.deck import FAMILIES
from tavolata.testing import position

#: For each game in which players choose a family: how to read them, and the zone of extras.
GAMES = {
    "findout-monsters": (lambda game: [dice.family for dice in game.state.dice], "maze"),
    "hero": (lambda game: [racer.family for racer in game.state.racers], None),
    "idola": (lambda game: [marker.top.face.family for marker in game.markers], None),
    "monster-adventure": (lambda game: [e.dice.family for e in game.state.explorers], "forest"),
    "sentiero-pazzo": (lambda game: [each.dice.family for each in game.state.walkers], "track"),
}
PICKS = [("purple", "green"), ("green", "red", "pink", "purple")]


def match_of(id, picked):
    return position(games()[id], len(picked), colours=[FAMILIES.index(each) for each in picked])


def test_these_are_the_games_that_ask_for_a_colour():
    assert {id for id, rules in games().items() if rules.info.picks_colour} == set(GAMES)


@pytest.mark.parametrize("picked", PICKS)
@pytest.mark.parametrize("id", GAMES)
def test_each_seat_plays_the_family_of_its_portrait(id, picked):
    families_of, _ = GAMES[id]
    assert families_of(match_of(id, picked).game) == list(picked)


@pytest.mark.parametrize("picked", PICKS)
@pytest.mark.parametrize("id", [id for id, (_, zone) in GAMES.items() if zone])
def test_no_card_of_the_board_could_be_taken_for_a_pawn(id, picked):
    match, houses = match_of(id, picked), {f"{family}-5" for family in picked}
    theirs = {face for face in match[GAMES[id][1]] if face.partition("-")[0] in picked}
    assert theirs == (houses if id == "monster-adventure" else set())
    pieces = match.view(0)["pieces"]
    assert [pieces[f"pawn{seat}"]["art"].split("-")[1] for seat in match.game.seats] == [*picked]


@pytest.mark.parametrize(
    ("id", "kept"),
    [
        ("findout-monsters", "yellow"),
        ("findout-monsters", "black"),
        ("monster-adventure", "yellow"),
    ],
)
def test_nobody_plays_a_family_that_the_rulebook_keeps_for_the_game(id, kept):
    families_of, _ = GAMES[id]
    first, second = families_of(match_of(id, (kept, "pink")).game)
    assert first not in (kept, "pink")
    assert second == "pink"
    assert FAMILIES.index(kept) in games()[id].info.reserved_colours
