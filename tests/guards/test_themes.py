"""Only the renderer places the bar, the prompt, the hand, the buttons and the log."""

import re
from pathlib import Path

import pytest

RULES = Path(__file__).parents[2] / "app/rules"
COMMON = r"\.(bar|prompt|hand|actions|log|near|stage|tray|sheet|veil|holdup)(?![\w-])"
#: All that is inside these is the renderer's too. A hand's cards and a button's art are the game's.
CLOSED = r"\.(bar|prompt|log)(?![\w-])|\.actions > \*"
PAINT = r"color|background.*|border(?!-box).*|box-shadow"
PLACING = (
    r"position|inset|top|right|bottom|left|margin.*|transform|translate|order|z-index"
    r"|(min-|max-)?(width|height)|flex|flex-(basis|grow|shrink)|grid-(area|row|column)"
)
RENDERERS_OWN = r"--(dock|control|readable|log|right-column|screen-(width|height))"


def trespasses(css):
    """The declarations of a theme that move or size what is not its own."""
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    for selectors, block in re.findall(r"([^{};]+)\{([^{}]*)\}", css):
        names = re.findall(r"(?:^|;)\s*([\w-]+)\s*:", block)
        for selector in _split(" ".join(selectors.split()), ","):
            yield from (f"{selector} {{ {name} }}" for name in names if _is_barred(selector, name))


def _is_barred(selector, name):
    subject = _split(selector, " ")[-1]
    if re.fullmatch(RENDERERS_OWN, name):
        return True
    if re.search(COMMON, subject) or re.search(CLOSED, selector):
        return not re.fullmatch(PAINT, name)
    if re.search(r"\.btn(?![\w-])", subject) and "::" not in subject:
        return bool(re.fullmatch(PLACING, name))
    is_whole_table = subject.startswith(".match") and "::" not in subject
    return is_whole_table and bool(re.fullmatch(f"font-size|padding.*|{PLACING}", name))


def _split(text, separator):
    """Splits outside brackets."""
    return [part.strip() for part in re.split(rf"{separator}(?![^()]*\))", text)]


@pytest.mark.parametrize(
    "theme", sorted(RULES.rglob("*.css")), ids=lambda path: str(path.relative_to(RULES))
)
def test_a_theme_leaves_the_common_parts_where_they_are(theme):
    assert list(trespasses(theme.read_text(encoding="utf-8"))) == [], "See docs/drawing.md."


@pytest.mark.parametrize(
    "css",
    [
        ".match > .log { inset: 0 }",
        "@media (min-aspect-ratio: 1/1) { .seat, .match .prompt { color: red; left: 50% } }",
        ".bar h1 { margin-top: -1em }",
        ":is(.hand, .top) { display: none }",
        ".actions .btn.end { width: 4em }",
        ".match[data-seat] { font-size: 2vw }",
        ".match { --dock: 5em }",
    ],
)
def test_moving_one_is_noticed(css):
    assert len(list(trespasses(css))) == 1


def test_paint_and_the_settings_are_allowed():
    css = ".near { background: red } .hand .card::before { top: 0 } .match { --hand-card: 4em }"
    assert list(trespasses(css)) == []
