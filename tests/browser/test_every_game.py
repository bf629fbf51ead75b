import pytest

from app.rules.registry import games
from app.testing.playing import tables
from tests.browser.player import Player, play

MOVES = 30
#: The first of them.
BY_KEYBOARD = 6


def fullest_table(rules):
    """The most players, since they are the hardest to fit, with the fewest variants."""
    return max(tables(rules), key=lambda table: table[0])


@pytest.mark.parametrize("game", games())
def test_it_can_be_played_by_keys_and_on_a_small_phone(game, site, new_player, pytestconfig):
    players, options = fullest_table(games()[game])
    host = site.guest("Ada")
    code = host.open_table(game, bots=players - 1, **options)
    host.start(code)
    ada = new_player(host)
    ada.open(f"/t/{code}")

    play([ada], moves=BY_KEYBOARD, act=Player.act_by_keys)
    play([ada], moves=None if pytestconfig.getoption("--to-the-end") else MOVES)

    view = host.connect(code).view
    assert view["table"]["status"] in ("playing", "finished")
    assert view["result"] or len(ada.taps) == MOVES
    assert not ada.faults()
