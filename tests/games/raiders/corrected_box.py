"""Corrects the numbers before the game is loaded, as an edit would, and prints what is shown."""

import json

from app.rules.raiders import numbers

numbers.START_DOUBLOONS = 5
numbers.GOOD_POINTS = 3
numbers.PRIZES["pier"] = numbers.Prize(doubloons=2)
numbers.PRIZES["beach"] = numbers.Prize(cannonballs=1)
numbers.RASCALS["parrot"] = numbers.Rascal(cost=6, cards=3)
numbers.RASCALS["chest"] = numbers.Rascal(cost=4, cards=7)
numbers.THREAT_STRENGTHS = (2, 4, 6)
numbers.NIGHT_SIDES["captain"] = (("tower", "ship"), 8)
numbers.SMUGGLER_PAIRS = (("rum", "pistols"), *numbers.SMUGGLER_PAIRS[1:-1], ("pistols", "rum"))
numbers.GEM_VALUES = (3, 3, 4, 4, 4)
numbers.FEW_KNIVES_POINTS = (0, 1, 2)


def shown():
    from app import texts
    from app.rules.lessons.player import lesson_of
    from app.rules.lessons.script import topics
    from app.rules.raiders.rules import Raiders
    from app.web.assets import files

    return {
        "texts": {each: texts.for_game(each, "raiders", "raiders") for each in texts.LANGUAGES},
        "pages": {each: texts.rules_page(each, "raiders") for each in texts.LANGUAGES},
        "art": files()["art/raiders.svg"].decode(),
        "lessons": {
            topic: " ".join(moment.text["en"] for moment in lesson_of(Raiders, topic).moments)
            for topic in topics(Raiders)
        },
    }


if __name__ == "__main__":
    print(json.dumps(shown()))
