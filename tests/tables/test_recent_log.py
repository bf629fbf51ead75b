from app.rules.engine import EVERYONE, only, say
from app.rules.engine.audience import SPECTATORS
from app.rules.engine.events import Said
from app.tables.model.recent_log import LINES, RecentLog


def numbers(recent_log, viewer):
    return [line["text"]["n"] for line in recent_log.told_to(viewer)]


def test_one_seats_secret_lines_do_not_shorten_anothers_log():
    recent_log = RecentLog(players=2)
    for n in range(500):
        recent_log.add([Said(say("line", n=n), EVERYONE if n < 100 else only(1))])
    assert (
        numbers(recent_log, only(0))
        == numbers(recent_log, SPECTATORS)
        == list(range(100 - LINES, 100))
    )
    assert numbers(recent_log, only(1)) == list(range(500 - LINES, 500))
