"""Cookies, origins and the Content-Security-Policy."""

import pytest

from tests.guards.asking import ask, join, turned_away
from tests.support.server import ok, problem


@pytest.mark.parametrize(
    ("settings", "headers", "secure"),
    [
        ({}, {}, False),
        ({}, {"X-Forwarded-Proto": "https"}, False),
        ({"trusted_proxies": "127.0.0.1"}, {"X-Forwarded-Proto": "https"}, True),
        ({"public_url": "https://example.org"}, {"Host": "example.org"}, True),
        ({"public_url": "https://example.org"}, {}, False),
    ],
)
def test_every_cookie_is_http_only_and_same_site_and_secure_on_https(
    serve, settings, headers, secure
):
    server = serve(passphrase="right", **settings)
    admission = ask(
        server, "POST", "/api/v1/admission", json={"passphrase": "right"}, headers=headers
    )
    headers = headers | {"Tavolata-Passphrase": "right"}
    joining = join(server, **headers)
    signed_in = headers | {"Authorization": f"Bearer {ok(joining)['token']}"}
    table = {"game": "leader", "seats": 2}
    code = ok(ask(server, "POST", "/api/v1/tables", json=table, headers=signed_in))["code"]
    for response in (admission, joining, ask(server, "GET", f"/t/{code}", headers=headers)):
        plain, own = response.headers.get_list("set-cookie")
        attributes = set(plain.split("; ")) & set(own.split("; "))
        assert {"HttpOnly", "SameSite=lax"} <= attributes
        assert ("Secure" in attributes) == secure


def test_a_change_or_a_socket_that_relies_on_the_cookie_must_come_from_our_origin(serve):
    server = serve(public_url="https://example.org:443")
    ada = server.guest()
    code = ada.open_table("leader", empty=1)
    cookie = {"Cookie": f"tavolata_token={ada.token}"}

    def sit(headers):
        return ask(server, "POST", f"/api/v1/tables/{code}/seats", headers=headers)

    for ours in (server.url, "https://example.org"):
        assert ok(sit(cookie | {"Origin": ours})) == {"seat": 0}
        assert server.stranger.connect(code, **cookie, Origin=ours).view["seat"] == 0
    others = ["null", "https://example.org.example", "http://example.org", "http://127.0.0.1:1"]
    for foreign in [{"Origin": other} for other in others] + [{"Sec-Fetch-Site": "same-site"}]:
        assert problem(sit(cookie | foreign)) == (403, "foreign_origin")
        socket = server.stranger.dial(code, **cookie, **foreign)
        assert turned_away(socket) == ("foreign_origin", 4403)
        # Nor may another site replace the cookie.
        assert problem(join(server, **foreign)) == (403, "foreign_origin")
        assert ok(sit(ada.headers | foreign)) == {"seat": 0}
        assert ask(server, "GET", f"/t/{code}", headers=cookie | foreign).is_success


def test_the_policy_is_strict_and_holds_on_error_pages_too(serve, monkeypatch):
    server = serve()
    monkeypatch.setattr("app.web.pages.games.listings", lambda _: 1 / 0)
    here = server.url.removeprefix("http://")
    for path, status in (("/matches", 200), ("/nowhere", 404), ("/t/wrong", 404), ("/", 500)):
        page = server.http.get(path)
        assert page.status_code == status
        assert page.headers["content-security-policy"].split("; ") == [
            "default-src 'self'",
            "object-src 'none'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
            "img-src 'self' blob:",
            f"connect-src 'self' ws://{here} wss://{here}",
        ]
        assert page.headers["referrer-policy"] == "same-origin"


def test_a_host_header_cannot_add_to_the_policy(serve):
    page = serve().http.get("/healthz", headers={"Host": "a; script-src *"})
    assert page.headers["content-security-policy"].endswith("connect-src 'self'")
