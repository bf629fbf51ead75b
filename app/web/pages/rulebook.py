"""A game's rules, from Markdown to HTML with its cards drawn."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from app import texts

LONGEST_IN_A_NARROW_COLUMN = 30

_CARD = Markup(
    '<svg class="rules-card" viewBox="0 0 100 140" role="img" aria-label="{name}">'
    '<use href="{sprite}#{face}"/></svg>'
)


def _draw_card(
    _renderer: object, tokens: Sequence[Token], index: int, _options: object, env: dict[str, Any]
) -> str:
    image = tokens[index]
    face = str(image.attrs["src"])
    words, text = env["words"], {"key": face}
    name = image.content or (texts.render(words, text) if face in words else texts.plain(text))
    return str(_CARD.format(name=name, sprite=env["sprite"], face=face))


_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_markdown.add_render_rule("image", _draw_card)


def _only_cards(inline: Token) -> bool:
    return all(part.type == "image" or not part.content.strip() for part in inline.children or ())


def _dress_table(tokens: Sequence[Token]) -> None:
    """Mark what a narrow screen lays out differently. `tokens` start with the table's own."""
    end = next(index for index, token in enumerate(tokens) if token.type == "table_close")
    cells = [pair for pair in pairwise(tokens[:end]) if pair[0].type in ("th_open", "td_open")]
    headings = [inline.content for cell, inline in cells if cell.type == "th_open"]
    body = cells[len(headings) :]
    longest = max((len(inline.content) for _, inline in body), default=0)
    wordy = len(headings) > 2 and longest > LONGEST_IN_A_NARROW_COLUMN
    if wordy:
        tokens[0].attrSet("class", "rules-wordy")
    for (cell, inline), heading in zip(body, cycle(headings)):
        if inline.content.startswith("!["):
            cell.attrSet("class", "rules-run" if _only_cards(inline) else "rules-named")
        elif wordy:
            cell.attrSet("data-heading", heading)


def to_html(source: str, words: texts.Catalogue, sprite: str) -> Markup:
    """One `<section>` a heading. The first is the summary, and the last holds the rulings."""
    sections: list[list[Token]] = []
    tokens = _markdown.parse(source)
    for index, token in enumerate(tokens):
        if not sections or (token.type == "heading_open" and token.tag == "h2"):
            sections.append([])
        if token.type == "paragraph_open" and _only_cards(tokens[index + 1]):
            token.attrSet("class", "rules-cards")
        if token.type == "table_open":
            _dress_table(tokens[index:])
        sections[-1].append(token)

    kinds = {len(sections) - 1: "rules-rulings", 0: "rules-summary"}
    env = {"words": words, "sprite": sprite}
    return Markup().join(
        Markup('<section class="{}">{}</section>').format(
            kinds.get(number, "rules-part"),
            Markup(_markdown.renderer.render(section, _markdown.options, env)),
        )
        for number, section in enumerate(sections)
    )


@lru_cache(maxsize=256)
def rules_html(
    language: str, deck: str, game: str, sprite: str, options: tuple[tuple[str, object], ...] = ()
) -> Markup:
    """`options` are pairs of a name and a value, and put their readings in force."""
    source = texts.rules_page(language, game, dict(options))
    return to_html(source, texts.for_game(language, deck, game), sprite)
