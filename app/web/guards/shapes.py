"""Limits on what a body or a frame holds, checked before anything parses it."""

import json
import re

from starlette.requests import Request
from starlette.types import Message, Receive

from app.rules.engine import Refusal
from app.settings import Settings

#: A bracket or a string. The closing quote is optional, so that no text is scanned twice.
_TOKEN = re.compile(r'[][{}]|"(?:[^"\\]+|\\.)*+"?', re.DOTALL)
#: This body is a spreadsheet's file, which is never parsed as JSON.
_TAKES_A_FILE = re.compile(r"/api/v1/clubs/[^/]+/roster/preview$")
LARGEST_FILE = 256 * 1024


def check_json(text: str, settings: Settings, longest: int = 0) -> None:
    """Refuse deep nesting and long strings. Whether this is JSON at all is for its parser."""
    deepest, longest = settings.max_json_depth, longest or settings.max_text_length
    if len(text) <= longest and text.count("{") + text.count("[") <= deepest:
        return
    depth = 0
    for token in _TOKEN.findall(text):
        if token[0] != '"':
            depth += 1 if token in "[{" else -1
            if depth > deepest:
                raise Refusal("too_deep", f"JSON may be nested {deepest} deep at most.")
        elif len(token) > longest and _length(token) > longest:
            raise Refusal("text_too_long", f"A text may have {longest} characters at most.")


def _length(string: str) -> int:
    try:
        return len(json.loads(string))
    except ValueError:
        return len(string)


async def checked_body(request: Request, settings: Settings) -> Receive:
    """Read the body and check it. Returns the way for the route to read it again."""
    is_file = bool(_TAKES_A_FILE.search(request.scope["path"]))
    largest = max(settings.max_body_bytes, LARGEST_FILE if is_file else 0)
    too_large = Refusal("body_too_large", f"A body may have {largest} bytes at most.")
    if float(request.headers.get("content-length", 0)) > largest:
        raise too_large
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > largest:
            raise too_large
    # A push service may give an address that is longer than anything people type.
    longest = largest if request.scope["path"].endswith("/api/v1/me/push") else 0
    if not is_file:
        check_json(body.decode(json.detect_encoding(body), errors="replace"), settings, longest)
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive
