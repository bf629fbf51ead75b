from app.rules.engine import EVERYONE, only, say
from app.rules.engine.audience import SPECTATORS
from app.rules.engine.events import Said
from app.tables.story import LINES, Story


def numbers(story, viewer):
    return [line["text"]["n"] for line in story.told_to(viewer)]


def test_one_seats_secret_lines_do_not_shorten_anothers_log():
    story = Story(players=2)
    for n in range(500):
        story.add([Said(say("line", n=n), EVERYONE if n < 100 else only(1))])
    assert numbers(story, only(0)) == numbers(story, SPECTATORS) == list(range(100 - LINES, 100))
    assert numbers(story, only(1)) == list(range(500 - LINES, 500))
