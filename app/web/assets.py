"""Static files, served from memory under a prefix that changes whenever any of them does.

One prefix for all, rather than a hash in each name, versions relative imports and CSS urls too.
"""

import gzip
import hashlib
import re
from functools import cache
from itertools import product
from pathlib import Path

from fastapi import FastAPI, Request, Response
from msgspec import json

from app import texts
from app.paths import STATIC, TEMPLATES, TEXTS
from app.rules.engine import Face, Game
from app.rules.folders import BUILT_IN, SPRITE, folder_of, read_file, sprite_of
from app.rules.registry import games
from app.web.bundling import join
from app.web.minifying import minify
from app.web.plain_cards import BARE_SPRITE, with_plain_cards

# Not `mimetypes`: on Windows it reads the registry, which often calls a script plain text.
MEDIA_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "txt": "text/plain",
    "woff2": "font/woff2",
}
ALREADY_COMPRESSED = (".png", ".woff2")
#: The texts that a script fetches when it needs them, as `texts/LANGUAGE/NAME.json`.
FETCHED_TEXTS = ("slow",)
FOR_EVER = "public, max-age=31536000, immutable"


@cache
def files() -> dict[str, bytes]:
    """Every static file, by its path: the site's own, and the games' themes and art."""
    found = _files_in(STATIC, "") | _files_in(BUILT_IN, "games/")
    for language, name in product(texts.LANGUAGES, FETCHED_TEXTS):
        found[f"texts/{language}/{name}.json"] = json.encode(texts.read(language, name))
    for rules in games().values():
        found |= _files_in(folder_of(rules), _prefix(rules))
        path, drawn = f"art/{rules.info.deck}.svg", sprite_of(rules)
        if path not in found:
            found[path] = (read_file(drawn, rules) if drawn else BARE_SPRITE).encode()
        if not folder_of(rules).is_relative_to(BUILT_IN):
            found[path] = with_plain_cards(found[path].decode(), Face.kinds()).encode()
    return found


@cache
def icons_of(deck: str) -> list[str]:
    """The names that have a symbol `sym-NAME` in a deck's sprite."""
    return re.findall(r'id="sym-([\w-]+)"', files()[f"art/{deck}.svg"].decode())


def theme_path(game: str) -> str | None:
    """Where a game's theme is among `files`, if it has one."""
    path = f"{_prefix(games()[game])}theme.css" if game in games() else None
    return path if path in files() else None


def _prefix(rules: type[Game]) -> str:
    # Built-in games keep their places, so that a theme can import its deck's parts.
    folder = folder_of(rules)
    if folder.is_relative_to(BUILT_IN):
        return f"games/{folder.relative_to(BUILT_IN).as_posix()}/"
    return f"games/added/{rules.info.id}/"


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    # A game's folder may hold data that players must not see.
    suffixes = ("css", "png", "svg", "woff2") if prefix else MEDIA_TYPES
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(path for path in folder.rglob("*.*") if path.suffix[1:] in suffixes)
        if path.name != SPRITE
    }


@cache
def version() -> str:
    """Changes with anything that an open page holds: files, markup or texts."""
    digest = hashlib.sha256()
    added = (each for each in map(folder_of, games().values()) if not each.is_relative_to(BUILT_IN))
    folders = {TEXTS, BUILT_IN, *added}
    catalogues = {path for folder in folders for path in folder.rglob("*.toml")}
    for source in sorted({*TEMPLATES.rglob("*.html"), *catalogues}):
        digest.update(source.read_bytes())
    for path, content in files().items():
        digest.update(f"{path}:{len(content)}:".encode() + content)
    return digest.hexdigest()[:12]


def static_url(base: str, path: str) -> str:
    return f"{base}/static/{version()}/{path}"


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


@cache
def _content(path: str, joined: bool, compressed: bool) -> bytes:
    if compressed:
        return gzip.compress(_content(path, joined, False), mtime=0)
    return minify(path, join(files(), path) if joined else files()[path])


async def _serve(request: Request) -> Response:
    path = request.path_params["path"]
    if path not in files():
        return Response(status_code=404)
    # A page opened before an upgrade still gets the file, but must not keep it under the old name.
    current = request.path_params["version"] == version()
    headers = {"Cache-Control": FOR_EVER if current else "no-store", "Vary": "Accept-Encoding"}
    joined = "joined" in request.query_params and path.endswith((".js", ".css"))
    compressed = accepts_gzip(request) and not path.endswith(ALREADY_COMPRESSED)
    if compressed:
        headers["Content-Encoding"] = "gzip"
    try:
        content = _content(path, joined, compressed)
    except ValueError:
        # A browser can always follow the imports itself.
        content = _content(path, False, compressed)
    return Response(content, headers=headers, media_type=MEDIA_TYPES[path.rpartition(".")[2]])


def mount_assets(app: FastAPI) -> None:
    app.add_route("/static/{version}/{path:path}", _serve, include_in_schema=False)
