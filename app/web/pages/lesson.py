"""A game's lesson, on the real table. The page is given all of it, and needs nothing more."""

import asyncio
from typing import Any

from fastapi import HTTPException, Response
from msgspec import to_builtins

from app import texts
from app.rules.engine import Game
from app.rules.lessons.player import LEARNER, lesson_of
from app.rules.lessons.script import Sentence, script_of, topics
from app.rules.registry import games
from app.tables.model.avatars import COLOURS, SHAPES
from app.web.pages.rendering import Page, Visit
from app.web.pages.table import render_table
from app.web.routing import Router

router = Router()

#: Which Monster of its colour each seat is.
_SHAPE = 2
_RIVALS = ("Frullo", "Puzzetta", "Sbuffo", "Bavetta", "Dentone", "Tremolina", "Ronfone")


@router.get("/games/{id}/lesson")
async def lesson_page(id: str, page: Visit, topic: str = "") -> Response:
    if id not in games():
        raise HTTPException(404)
    rules, words = games()[id], texts.read(page.language, "lesson")
    page.words = page.words | words
    if topic not in topics(rules):
        return page.render("error.html", status=404, problem="no_lesson")
    lesson = await asyncio.to_thread(_for_page, rules, topic, page)
    # The lobby's words name the monsters, and say why a table was refused.
    words = texts.read(page.language, "lobby") | words
    return render_table(page, "lesson.html", rules.info, words, {"lesson": lesson})


def _for_page(rules: type[Game], topic: str, page: Page) -> dict[str, Any]:
    """See static/js/teaching/lesson/types.js."""
    lesson, language = lesson_of(rules, topic), page.language
    moments = [
        to_builtins(moment)
        | {"text": _in(language, moment.text), "wrong": _in(language, moment.wrong)}
        for moment in lesson.moments
    ]
    names = [texts.read(language, "play")["you"], *_RIVALS][: lesson.players]
    colours = [each for each in range(COLOURS) if each not in rules.info.reserved_colours]
    seats = [
        {
            "name": name,
            "bot": None if seat == LEARNER else "easy",
            "avatar": SHAPES * colours[seat] + _SHAPE,
            "present": True,
        }
        for seat, name in enumerate(names)
    ]
    return {
        "topic": topic,
        "moments": moments,
        "closing": to_builtins(lesson.closing),
        "table": {"status": "playing", "seats": seats, "options": lesson.options, "paused": None},
        "others": [
            {"topic": other, "title": _in(language, script_of(rules, other).title)}
            for other in topics(rules)
            if other != topic
        ],
    }


def _in(language: str, sentence: Sentence) -> str:
    """A game from outside may be written in one language only."""
    return sentence.get(language) or next(iter(sentence.values()), "")
