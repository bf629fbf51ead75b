"""The checks that a game inherits, as a list for a test runner."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from app import texts
from app.rules.engine import Game
from app.rules.folders import folder_of
from app.rules.lessons.script import topics
from app.testing import promises, teaching, wording
from app.testing.playing import table_name, tables

#: The share of a game's moves on which the check for leaks must have something to compare.
USUAL_FLOOR = 0.75


@dataclass(frozen=True)
class Check:
    """Call it. It raises `AssertionError` if the game fails it."""

    name: str
    run: Callable[[], None]

    def __call__(self) -> None:
        self.run()

    def __str__(self) -> str:
        return self.name


def inherited_checks(rules: type[Game], secrecy_floor: float = USUAL_FLOOR) -> list[Check]:
    """At every table size and option. Files that the game goes without are not checked."""
    return [Check(name, run) for name, run in _checks(rules, secrecy_floor)]


def _checks(rules: type[Game], floor: float) -> Iterator[tuple[str, Callable[[], None]]]:
    id, folder = rules.info.id, folder_of(rules)
    clocks = {"untimed": False, "timed": True}
    for table in tables(rules):
        name = table_name(rules, *table)
        yield f"{name} ends", partial(promises.check_matches_end, rules, *table)
        for clock, timed in clocks.items():
            yield f"{name} promises {clock}", partial(promises.check_promises, rules, *table, timed)
        if (folder / "reasons.py").exists():
            yield f"{name} explains", partial(teaching.check_explanations, rules, *table)
    for clock, timed in clocks.items():
        yield (
            f"{id} floor {clock}",
            partial(promises.check_secrets_are_compared, rules, timed, floor),
        )
    for language in texts.LANGUAGES:
        if (folder / f"{language}.toml").exists():
            yield f"{id} texts {language}", partial(wording.check_texts, rules, language)
            yield (
                f"{id} cards {language}",
                partial(wording.check_cards_are_explained, rules, language),
            )
        if (folder / f"{language}.md").exists():
            yield f"{id} page {language}", partial(wording.check_rules_page, rules, language)
    if topics(rules):
        yield f"{id} goal", partial(teaching.check_goal, rules)
    for topic in topics(rules):
        yield f"{id} lesson {topic}".strip(), partial(teaching.check_lesson, rules, topic)
