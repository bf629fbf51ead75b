"""Checks that a game teaches itself: its goal, lessons, tips, reasons, hints and captions."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from app import texts
from app.bots.hints import advise
from app.rules.engine import Game, OptionValues, Text
from app.rules.engine.audience import viewer_at
from app.rules.engine.events import Said
from app.rules.engine.layout import nodes_of, targets_of
from app.rules.engine.match import Match
from app.rules.engine.records import encode
from app.rules.engine.text import as_text
from app.rules.lessons.player import Lesson, lesson_of
from app.rules.refusals import NO_REASON, reasons
from app.testing import drawing
from app.testing.playing import RandomMatch, make, restored

MOST_WORDS = 25
#: The learner's moves and the seconds, for a main lesson and for a follow-up.
FEWEST_MOVES, FEWEST_MOVES_TO_FOLLOW_UP = 5, 1
SECONDS, SECONDS_TO_FOLLOW_UP = (120, 240), (20, 120)
#: A young reader's pace, and the time to find and tap a thing.
WORDS_A_SECOND, SECONDS_A_TAP = 1.7, 3
#: In a random match, each kind of question is looked at this often, and then every so many moves.
LOOKS_A_PROMPT, LOOK_EVERY = 3, 25


def check_goal(rules: type[Game]) -> None:
    info = rules.info
    for language in texts.LANGUAGES:
        catalogue = texts.for_game(language, info.deck, info.id)
        lines = [key for key in catalogue if re.fullmatch(r"goal(_\d)?", key)]
        assert len(lines) == len(info.goal_art) > 0, "each line of `goal` needs its `goal_art`"
    pictures = {symbol for line in info.goal_art for symbol in line.split()}
    assert pictures <= drawing.symbols(rules) or not drawing.symbols(rules)


def check_lesson(rules: type[Game], topic: str = "") -> None:
    lesson = lesson_of(rules, topic)
    moves = sum(moment.option is not None for moment in lesson.moments)
    assert moves >= (FEWEST_MOVES_TO_FOLLOW_UP if topic else FEWEST_MOVES), f"only {moves} moves"
    least, most = SECONDS_TO_FOLLOW_UP if topic else SECONDS
    for language in texts.LANGUAGES:
        assert not topic or lesson.title[language]
        for moment in lesson.moments:
            sentence = moment.text[language]
            assert len(sentence.split()) <= MOST_WORDS, f"too long: {sentence}"
            assert not re.search(r"[.?] \w", sentence), f"more than one sentence: {sentence}"
            assert not moment.wrong or moment.wrong[language]
        assert least <= (seconds := duration(lesson, language)) <= most, f"about {seconds:.0f} s"
    frames = [*(frame for moment in lesson.moments for frame in moment.frames), *lesson.closing]
    shown = [[frame.view, [*frame.ops], [*frame.events]] for frame in frames]
    for text in drawing.texts_in([shown, [moment.why for moment in lesson.moments]]):
        drawing.check_text(rules.info, text)


def duration(lesson: Lesson, language: str) -> float:
    """An estimate, in seconds."""
    return sum(
        len(moment.text[language].split()) / WORDS_A_SECOND
        + SECONDS_A_TAP * max(1, len(moment.taps))
        + sum(frame.wait for frame in moment.frames) / 1000
        for moment in lesson.moments
    )


def check_explanations(rules: type[Game], players: int, options: OptionValues) -> None:
    """In a random match, every tap has its reason, every hint too, and everything its caption."""
    played = RandomMatch(rules, players, options, timed=True)
    match, looks = restored(rules, played.records[:1]), dict[str, int]()
    catalogue = texts.for_game(texts.DEFAULT_LANGUAGE, rules.info.deck, rules.info.id)
    said: list[Text] = []
    gaps: set[str] = set()
    for number, record in enumerate(played.records[1:]):
        for seat, prompt in list(match.prompts.items())[:2]:
            key = prompt["say"]["key"]
            looks[key] = looks.get(key, 0) + 1
            if looks[key] <= LOOKS_A_PROMPT or number % LOOK_EVERY == 0:
                view = match.view(viewer_at(seat))
                said += [{"key": f"tip_{key}"}, *_captions(view, catalogue)]
                said += _reasons(match, seat, view, gaps)
                said.append(hint := advise(match.knowledge(seat), str(number))[1])
                if hint["key"] == "hint_plain":
                    gaps.add(f"the hint at {key} has no reason")
        make(match, record.move)
    for record in played.records:
        for event in record.events:
            if type(event) is Said:
                gaps.update(_third_persons(rules, event))
    for text in {encode(text): text for text in said}.values():
        try:
            drawing.check_text(rules.info, text)
        except AssertionError as missing:
            gaps.add(str(missing).partition("\n")[0])
    assert not gaps, "\n".join(sorted(gaps))


def _reasons(match: Match, seat: int, view: Mapping[str, Any], gaps: set[str]) -> list[Text]:
    """Of the cards, piles and places, before any tap and after the first of several."""
    prompt, targets = view["prompt"], targets_of(view)
    kinds = {
        card: f"a card in {id}" for id, zone in view["zones"].items() for card in zone["cards"]
    }
    for node in nodes_of(view["layout"], seat):
        kinds |= {place["id"]: f"a place of {node['id']}" for place in node.get("places", ())}
        if node["kind"] == "pile":
            kinds[node["id"]] = f"the pile {node['id']}"
    longer = (option["taps"][:1] for option in prompt["options"] if len(option["taps"]) > 1)
    said: list[Text] = []
    for after in [(), *islice(longer, 1)]:
        given = reasons(match, seat, targets, after)
        truth = reasons(match, seat, targets, after, match.runner)
        for id, reason in given.items():
            if reason != truth[id]:
                gaps.add(f"the reason {truth[id]['key']} depends on cards that the seat cannot see")
            if reason["key"] == NO_REASON and id in kinds:
                gaps.add(f"no reason for {kinds[id]} at {prompt['say']['key']}")
        said += given.values()
    return said


def _captions(view: Mapping[str, Any], catalogue: texts.Catalogue) -> Iterator[Text]:
    """The text `about_LABEL` of every zone, place, piece and button that has a label."""
    labels = [piece.get("label") or piece.get("text") for piece in view["pieces"].values()]
    for node in nodes_of(view["layout"], view["seat"]):
        labels += [each.get("label") for each in (node, *node.get("places", ()))]
    for option in view["prompt"]["options"]:
        if not option["taps"] or option.get("confirm"):
            labels.append({**option.get("args", {}), "key": option["label"]})
    for text in map(as_text, filter(None, labels)):
        key = f"about_{text['key']}"
        yield {**text, "key": key if key in catalogue else re.sub(r"(_\d+)+$", "", key)}


def _third_persons(rules: type[Game], said: Said) -> Iterator[str]:
    """Whoever a line names must be able to read it as "you"."""
    for language in texts.LANGUAGES:
        key = said.text["key"]
        message = texts.for_game(language, rules.info.deck, rules.info.id).get(key, "")
        forms = {"other": message} if isinstance(message, str) else message
        for name, kind in texts.BLANK.findall(forms["other"]):
            seat, form = said.text.get(name), "you" if name == "seat" else f"you_{name}"
            reads_it = kind in ("name", "to") and type(seat) is int and said.audience >> seat & 1
            if reads_it and form not in forms:
                yield f"the {language} text {key} lacks the form {form}"
