"""Search engines are asked to stay out."""

from fastapi import Response
from fastapi.responses import PlainTextResponse

from app.web.routing import Router

router = Router()

_ROBOTS = """\
User-agent: *
Disallow: /

# These draw the preview of an invite in a messaging app.
User-agent: facebookexternalhit
User-agent: Twitterbot
Allow: /t/
Allow: /static/
Disallow: /
"""


@router.get("/robots.txt")
async def robots() -> Response:
    """Under a sub-path no crawler looks here, so each page says the same in a header."""
    return PlainTextResponse(_ROBOTS)
