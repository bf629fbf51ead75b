import json

from tests.support.server import ok, problem, serving


def sign_up(server, name):
    headers = {"Content-Type": "application/json"}
    return server.http.post("/api/v1/players", content=json.dumps({"name": name}), headers=headers)


def test_a_guest_is_known_by_token_and_by_cookie(server):
    response = sign_up(server, "Ada")
    player = ok(response)
    cookie = response.headers["set-cookie"]
    assert cookie.startswith(f"tavolata_token={player['token']}; HttpOnly;")
    assert "SameSite=lax" in cookie
    me = {"id": player.pop("id"), "name": "Ada", "avatar": None}
    assert ok(server.http.get("/api/v1/me")) == me
    server.http.cookies.clear()
    bearer = {"Authorization": f"Bearer {player['token']}"}
    assert ok(server.http.get("/api/v1/me", headers=bearer)) == me


def test_strangers_and_wrong_tokens_are_told_apart(server):
    def me(**headers):
        return problem(server.http.get("/api/v1/me", headers=headers))

    assert me() == me(Cookie="tavolata_token=old") == (401, "not_signed_in")
    assert me(Authorization="Bearer wrong") == (401, "bad_token")


def test_a_token_is_never_stored(tmp_path):
    with serving(tmp_path) as server:
        ada = server.guest()
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("tavolata.db*"))
    assert ada.id.encode() in stored
    assert ada.token.encode() not in stored


def test_names_are_trimmed_and_otherwise_kept(server):
    for name in ("Niccolò 🐺", "D'Amico", "<b>Ugo</b>", "a/b", "李", "👩‍👩‍👧", "x" * 24):
        assert ok(sign_up(server, f"  {name}\n"))["name"] == name


def test_blank_long_and_unprintable_names_are_refused(server):
    for name in ("", "   ", "\u200b", "x" * 25, "a\0b", "a\nb", "a\u202eb", "\ud800"):
        assert problem(sign_up(server, name)) == (422, "bad_name"), ascii(name)
