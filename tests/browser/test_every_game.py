import pytest

from app.rules.registry import games
from tests.browser.audit.moments import fullest_table
from tests.browser.player import Player, play

MOVES = 30
#: The first of them.
BY_KEYBOARD = 6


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
