"""Scripts and style sheets without their comments and indentation, which are a third of their
weight. Names stay as they are, so that an error's stack can still be read."""

import re

import rjsmin

_STRING = rb"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_CSS_GAP = re.compile(_STRING + rb"|(?:/\*.*?\*/|\s)+", re.DOTALL)
# The space in `--name: ;` is a value.
_CSS_PUNCTUATION = re.compile(_STRING + rb"| ?([{}]) ?|([;:,]) (?!;)")


def minify(path: str, content: bytes) -> bytes:
    """Any other kind of file comes back as it is."""
    if path.endswith(".js"):
        return bytes(rjsmin.jsmin(content))
    if path.endswith(".css"):
        spaced = _CSS_GAP.sub(lambda found: found[1] or b" ", content)
        return _CSS_PUNCTUATION.sub(rb"\1\2\3", spaced)
    return content
