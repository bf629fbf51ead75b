"""For whoever writes a lesson: the table at each sentence, and where the script goes wrong."""

import sys

from app import texts
from app.rules.lessons.player import LEARNER, LessonError, LessonPlayer
from app.rules.lessons.script import script_of
from app.rules.registry import game_named
from app.testing.teaching import duration


class Printer(LessonPlayer):
    def _moment(self, step):
        print(f"\n{step.text['en']}")
        self.print_table()
        return super()._moment(step)

    def print_table(self):
        position = self.position
        for zone in position.game.all_zones:
            if 0 < len(zone) <= 12:
                cards = (f"{card}@{card.at}" if card.at is not None else card for card in zone)
                print(f"  {zone.id}:", *cards)
        for seat in position.asked:
            who = "you" if seat == LEARNER else f"seat {seat}"
            print(f"  {who}, {position.prompt(seat)}: {sorted(position.options(seat))[:20]}")


if __name__ == "__main__":
    rules = game_named(sys.argv[1])
    printer = Printer(rules, script_of(rules, *sys.argv[2:]))
    try:
        lesson = printer.play()
    except LessonError as error:
        print(f"\n{printer.position.state}")
        printer.print_table()
        sys.exit(str(error))
    print(f"\nResult: {printer.position.result}")
    print(*(f"{each}: about {duration(lesson, each):.0f} s" for each in texts.LANGUAGES))
