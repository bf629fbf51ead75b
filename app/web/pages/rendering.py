"""From a template to a response, in the visitor's language."""

import gzip
from collections.abc import Mapping
from dataclasses import asdict
from datetime import tzinfo
from functools import cached_property, partial
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import texts
from app.bots import LEVELS
from app.paths import TEMPLATES
from app.rules.skattomostro.deck import DECK, MONSTERS
from app.store.players.accounts import LONGEST_NAME, Player
from app.store.records.stars import STAR_LEVELS
from app.store.records.visibility import Reader
from app.tables.model.avatars import pick_avatar
from app.web.addresses import public_url
from app.web.assets import accepts_gzip, static_url
from app.web.context import base_path, current_player, is_only_invited, renew_cookie
from app.web.pages.catalogue import TOP_RATING
from app.web.pages.covers import cover_of
from app.web.pages.language import language_names, language_of
from app.web.pages.region import delimiter_of, zone_of
from app.web.pages.remembered import remembered

_templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    # Static files are read once, so templates that reloaded would fall out of step with them.
    auto_reload=False,
)
_templates.globals.update(
    cover_of=cover_of,
    remembered=remembered,
    star_levels=STAR_LEVELS,
    top_rating=TOP_RATING,
)
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


class Page:
    """What every template needs to know of the visit."""

    def __init__(self, request: Request, me: Player | None) -> None:
        self.request = request
        self.me = me
        self.reader = Reader(me.id if me else None)
        self.language = language_of(request)
        self.base = base_path(request).rstrip("/")
        self.static = partial(static_url, self.base)
        self.words = texts.read(self.language, "lobby") | texts.read(self.language, "site")

    @cached_property
    def zone(self) -> tzinfo:
        return zone_of(self.request)

    @property
    def sign_out_address(self) -> str:
        """Where "Not Ada?" leads. It comes back to this page."""
        url = self.request.url
        here = url.path.removeprefix(f"{self.base}/") + (url.query and f"?{url.query}")
        return f"{self.base}/me/sign-out?{urlencode({'next': here})}"

    def download(self, route: str, **filters: str) -> str:
        """The address of an export, in the visitor's zone and for their spreadsheet."""
        query = {name: value for name, value in filters.items() if value}
        query |= {"tz": str(self.zone), "delimiter": delimiter_of(self.request, self.language)}
        return f"{self.base}/api/v1{route}/export?{urlencode(query)}"

    def t(self, key: str, **arguments: object) -> str:
        return texts.render(self.words, {"key": key, **arguments})

    def word(self, key: str) -> str:
        """A text, or nothing if there is none by that key."""
        return self.t(key) if key in self.words else ""

    def preview_picture(self) -> str:
        """Messaging apps fetch it from afar, so its address is absolute."""
        return public_url(self.request, static_url("", "art/preview.png").lstrip("/"))

    def sprite(self, deck: str) -> str:
        return self.static(f"art/{deck}.svg")

    def render(
        self,
        template: str,
        *,
        status: int = 200,
        config: Mapping[str, object] | None = None,
        **context: Any,
    ) -> HTMLResponse:
        """`config` adds to what the page's scripts are told: see static/js/config.js."""
        shared = {
            "base": self.base,
            "language": self.language,
            "monsters": self.sprite(DECK),
            "me": asdict(self.me) if self.me else None,
        }
        for_scripts = {
            "languages": language_names(),
            "bots": LEVELS,
            "longestName": LONGEST_NAME,
            "texts": texts.read(self.language, "lobby"),
        }
        html = _templates.get_template(template).render(
            shared,
            config={**shared, **for_scripts, **(config or {})},
            static=self.static,
            t=self.t,
            word=self.word,
            page=self,
            only_invited=is_only_invited(self.request),
            preview_picture=self.preview_picture,
            monster_faces=MONSTERS,
            my_monster=self.me and pick_avatar(self.me.id, (), self.me.avatar),
            **context,
        )
        body = html.encode()
        headers = {
            "Cache-Control": "private, no-cache",
            "Content-Language": self.language,
            "Vary": "Accept-Encoding, Accept-Language, Cookie",
            "X-Robots-Tag": "noindex, nofollow",
        }
        if accepts_gzip(self.request):
            body = gzip.compress(body, compresslevel=5)
            headers["Content-Encoding"] = "gzip"
        response = HTMLResponse(body, status, headers)
        if self.me:
            renew_cookie(self.request, response)
        return response


async def _visit(request: Request) -> Page:
    return Page(request, await current_player(request))


Visit = Annotated[Page, Depends(_visit)]
