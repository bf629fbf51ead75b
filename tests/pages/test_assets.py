import pytest

from app.paths import STATIC
from app.web import assets
from app.web.minifying import minify


@pytest.mark.parametrize(("accepted", "encoding"), [("gzip, br", "gzip"), ("identity", None)])
def test_a_script_is_kept_for_ever_and_compressed_on_request(site, accepted, encoding):
    url = assets.static_url("", "js/api.js")
    response = site.http.get(url, headers={"Accept-Encoding": accepted})
    assert response.content == minify("api.js", (STATIC / "js/api.js").read_bytes())
    assert response.headers.get("content-encoding") == encoding
    assert response.headers["content-type"].startswith("text/javascript")
    assert "immutable" in response.headers["cache-control"]


def test_a_file_asked_for_under_an_old_version_is_served_but_not_kept(site):
    response = site.http.get("/static/0123456789ab/css/base.css")
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize("path", ["css/none.css", "css", "%2e%2e/pyproject.toml"])
def test_anything_else_is_not_found(site, path):
    assert site.http.get(assets.static_url("", path)).status_code == 404


def test_the_version_follows_the_content(monkeypatch):
    before = assets.version()
    changed = assets.files() | {"js/api.js": b"// changed"}
    monkeypatch.setattr(assets, "files", lambda: changed)
    assert assets.version.__wrapped__() != before


def test_every_kind_of_file_in_the_folder_is_served():
    on_disk = {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("[!.]*.*")}
    assert on_disk <= set(assets.files())
