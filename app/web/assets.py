"""Static files, served from memory under a prefix that changes whenever any of them does.

One prefix for all, rather than a hash in each name, versions relative imports and CSS urls too.
"""

import gzip
import hashlib
from functools import cache

from fastapi import FastAPI, Request, Response

from app.paths import STATIC, TEMPLATES, TEXTS
from app.web.joining import join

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
FOR_EVER = "public, max-age=31536000, immutable"


@cache
def files() -> dict[str, bytes]:
    """Every static file, by its path inside the folder."""
    return {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.suffix[1:] in MEDIA_TYPES
    }


@cache
def version() -> str:
    """Changes with anything that an open page holds: files, markup or texts."""
    digest = hashlib.sha256()
    for source in sorted([*TEMPLATES.rglob("*.html"), *TEXTS.rglob("*.toml")]):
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
    return join(files(), path) if joined else files()[path]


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
