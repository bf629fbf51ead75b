"""Who may do what. A new route or frame fails here until it is listed."""

from dataclasses import dataclass
from typing import get_args

import pytest

from app.web.socket.endpoint import Frame
from tests.clubs.classroom import Classroom
from tests.guards.asking import ask, filled, routes_of, turned_away
from tests.support.server import Client, ok, play_out, serving
from tests.tables.quiz import OPTIONS

#: A stranger has no token, and a spectator has no seat. Both have the table's code.
ROLES = ("stranger", "spectator", "player", "host")
# Each role's refusal, or None.
ANYONE = (None, None, None, None)
SIGNED_IN = ("not_signed_in", None, None, None)
HOST = ("not_signed_in", "not_host", "not_host", None)
SEAT_OR_HOST = ("not_signed_in", "not_host", None, None)
SEATED = ("not_seated", "not_seated", None, None)
OWN_SEAT = ("not_signed_in", "not_seated", None, None)
ON_TURN = ("not_seated", "not_seated", "stale_prompt", None)
# What it takes on a server with a passphrase.
NOTHING, CODE, INVITE, PASSPHRASE = "nothing", "code", "invite", "passphrase"


@dataclass
class Rule:
    who: tuple
    needs: str
    body: dict | None = None
    query: str = ""


CUP = {"name": "Cup", "games": ["leader"], "rounds": 2, "table_size": 2}
NAMED = {"name": "Pia"}
RECORD = Rule(ANYONE, PASSPHRASE)
MINE = Rule(SIGNED_IN, INVITE)
OPERATORS = Rule(("not_operator",) * 4, NOTHING)
# In the club, the host organises, the player is a member, and the spectator is an outsider.
CLUB = ("not_signed_in", "unknown_club", None, None)
CLUB_ORGANISER = ("not_signed_in", "unknown_club", "not_club_organiser", None)
# In the tournament, the host organises, and the player has entered. Its first round has begun.
ORGANISER = ("not_signed_in", "not_organiser", "not_organiser")
IN_TOURNAMENT = "/api/v1/tournaments/{code}"
ITS_TABLE = f"{IN_TOURNAMENT}/rounds/{{round}}/tables/{{table}}"
ROUTES = {
    "GET /healthz": Rule(ANYONE, NOTHING),
    "GET /metrics": Rule(ANYONE, NOTHING),
    "GET /robots.txt": Rule(ANYONE, NOTHING),
    "GET /favicon.ico": Rule(ANYONE, NOTHING),
    "GET /service-worker.js": Rule(ANYONE, NOTHING),
    "GET /static/{version}/{path:path}": Rule(ANYONE, NOTHING),
    "POST /api/v1/admission": Rule(ANYONE, NOTHING, {"passphrase": "right"}),
    # People
    "POST /api/v1/players": Rule(ANYONE, INVITE, NAMED),
    "POST /api/v1/sign-in": Rule(("bad_key",) * 4, NOTHING, {"key": "wrong"}),
    "GET /me": Rule(ANYONE, INVITE),
    "GET /me/link": Rule(ANYONE, NOTHING),
    "GET /me/recover": Rule(ANYONE, NOTHING),
    "GET /me/sign-out": Rule(ANYONE, NOTHING),
    "GET /api/v1/me": MINE,
    "PATCH /api/v1/me": Rule(SIGNED_IN, INVITE, NAMED),
    "DELETE /api/v1/me": MINE,
    "GET /api/v1/me/privacy": MINE,
    "GET /api/v1/me/data": MINE,
    "GET /api/v1/me/tables": MINE,
    "GET /api/v1/me/progress": MINE,
    "GET /api/v1/me/children": MINE,
    "POST /api/v1/me/children": Rule(SIGNED_IN, INVITE, NAMED),
    "POST /api/v1/me/link": MINE,
    "POST /api/v1/me/recovery-code": MINE,
    "GET /api/v1/me/tokens": MINE,
    "POST /api/v1/me/tokens": Rule(SIGNED_IN, INVITE, NAMED),
    # The token is the host's.
    "DELETE /api/v1/me/tokens/{id}": Rule(
        ("not_signed_in", "unknown_token", "unknown_token", None), INVITE
    ),
    "DELETE /api/v1/me/device": MINE,
    "DELETE /api/v1/me/devices": MINE,
    "GET /api/v1/me/push": MINE,
    "PUT /api/v1/me/push": Rule(
        ("not_signed_in", *["unknown_push_service"] * 3),
        INVITE,
        {"endpoint": "https://push.invalid/", "keys": {"p256dh": "B" * 87, "auth": "A" * 22}},
    ),
    "DELETE /api/v1/me/push": MINE,
    # Tables
    "POST /api/v1/tables": Rule(SIGNED_IN, PASSPHRASE, {"game": "leader", "seats": 2}),
    "GET /api/v1/tables": RECORD,
    "GET /listed": RECORD,
    "DELETE /api/v1/tables/{code}": Rule((*HOST[:3], "not_alone"), CODE),
    # Nobody is connected, so the player's seat can be asked for.
    "POST /api/v1/tables/{code}/loans": Rule(
        ("not_signed_in", None, "already_seated", "already_seated"), CODE, {"seat": 1}
    ),
    "PUT /api/v1/tables/{code}/loans/{player}": Rule(
        ("not_signed_in", "not_seated", "unknown_loan", "unknown_loan"), CODE, {"agree": True}
    ),
    "DELETE /api/v1/tables/{code}/loans": Rule(SIGNED_IN, CODE),
    "GET /join": Rule(ANYONE, CODE, query="?code={code}"),
    "GET /t/{code}": Rule(ANYONE, CODE),
    "GET /api/v1/tables/{code}": Rule(ANYONE, CODE),
    "GET /api/v1/tables/{code}/qr.svg": Rule(ANYONE, CODE),
    "SOCKET /api/v1/tables/{code}/socket": Rule(ANYONE, CODE),
    "PATCH /api/v1/tables/{code}": Rule(HOST, CODE, {"house": {"chat": False}}),
    "POST /api/v1/tables/{code}/seats": Rule(SIGNED_IN, CODE),
    "POST /api/v1/tables/{code}/seats (a bot)": Rule(HOST, CODE, {"bot": "random"}),
    "DELETE /api/v1/tables/{code}/seats/{seat}": Rule(SEAT_OR_HOST, CODE),
    # The seat is the player's, and the host has another colour.
    "PUT /api/v1/tables/{code}/seats/{seat}/avatar": Rule(
        ("not_signed_in", "not_your_seat", None, "not_your_seat"), CODE, {"avatar": 47}
    ),
    "POST /api/v1/tables/{code}/start": Rule(HOST, CODE, {"fill": "random"}),
    "POST /api/v1/tables/{code}/lobby": Rule(HOST, CODE),
    "POST /api/v1/tables/{code}/link": Rule(HOST, CODE),
    "POST /api/v1/tables/{code}/reports": Rule(
        ("not_signed_in", *["nothing_to_report"] * 3), CODE, {"player": "nobody"}
    ),
    # No player is the operator, and the passphrase has no say here.
    "GET /admin": Rule(("not_operator",) * 4, NOTHING),
    "GET /admin/link": Rule(ANYONE, NOTHING),
    "POST /api/v1/admin/session": Rule(("bad_key",) * 4, NOTHING, {"key": "wrong"}),
    "DELETE /api/v1/admin/session": OPERATORS,
    "GET /api/v1/admin/backup": OPERATORS,
    "PATCH /api/v1/admin/players/{player}": OPERATORS,
    "POST /api/v1/admin/players/{player}/link": OPERATORS,
    "POST /api/v1/admin/closed": OPERATORS,
    "POST /api/v1/admin/voided": OPERATORS,
    "POST /api/v1/admin/reports/{report}": OPERATORS,
    "PATCH /api/v1/admin/switches": OPERATORS,
    "GET /api/v1/tables/{code}/absence": Rule(OWN_SEAT, CODE),
    "PATCH /api/v1/tables/{code}/absence": Rule(OWN_SEAT, CODE, {"standing_order": "never"}),
    "GET /api/v1/tables/{code}/missed": Rule(OWN_SEAT, CODE),
    "DELETE /api/v1/tables/{code}/missed": Rule(OWN_SEAT, CODE),
    # Clubs. The member in a path is a child on the roster.
    "GET /card": Rule(ANYONE, NOTHING),
    "POST /api/v1/sign-in/card": Rule(("bad_card",) * 4, NOTHING, {"key": "wrong"}),
    "GET /clubs": Rule(ANYONE, INVITE),
    "GET /clubs/join/{invite}": RECORD,
    # A stranger is sent to sign in, and a member from the organisers' pages to the club's.
    "GET /clubs/{club}": Rule((None, "unknown_table", None, None), INVITE),
    "GET /clubs/{club}/manage": Rule((None, "unknown_table", None, None), PASSPHRASE),
    "GET /clubs/{club}/cards": Rule((None, "unknown_table", None, None), PASSPHRASE),
    "GET /api/v1/clubs": Rule(SIGNED_IN, PASSPHRASE),
    "POST /api/v1/clubs": Rule(SIGNED_IN, PASSPHRASE, NAMED),
    "POST /api/v1/clubs/join": Rule(
        ("not_signed_in", *["unknown_invite"] * 3), PASSPHRASE, {"invite": "wrong"}
    ),
    "GET /api/v1/clubs/{club}": Rule(CLUB, INVITE),
    "GET /api/v1/clubs/{club}/standings": Rule(CLUB, INVITE),
    "PATCH /api/v1/clubs/{club}": Rule(CLUB_ORGANISER, INVITE, NAMED),
    "DELETE /api/v1/clubs/{club}": Rule(CLUB_ORGANISER, INVITE),
    "PATCH /api/v1/clubs/{club}/members/{member}": Rule(CLUB_ORGANISER, INVITE, NAMED),
    "DELETE /api/v1/clubs/{club}/members/{member}": Rule(CLUB_ORGANISER, INVITE),
    "GET /api/v1/clubs/{club}/members/{member}/data": Rule(CLUB_ORGANISER, PASSPHRASE),
    "GET /api/v1/clubs/{club}/invite": Rule(CLUB_ORGANISER, PASSPHRASE),
    "POST /api/v1/clubs/{club}/invite": Rule(CLUB_ORGANISER, PASSPHRASE),
    "POST /api/v1/clubs/{club}/seasons": Rule(CLUB_ORGANISER, PASSPHRASE),
    "POST /api/v1/clubs/{club}/roster": Rule(CLUB_ORGANISER, PASSPHRASE, {"names": ["Pia"]}),
    "POST /api/v1/clubs/{club}/roster/preview": Rule(
        (*CLUB_ORGANISER[:3], "roster_empty"), PASSPHRASE
    ),
    "GET /api/v1/clubs/{club}/cards": Rule(CLUB_ORGANISER, PASSPHRASE),
    "POST /api/v1/clubs/{club}/cards/{member}": Rule(CLUB_ORGANISER, PASSPHRASE),
    # Tournaments
    "GET /tournaments": Rule(ANYONE, PASSPHRASE),
    "GET /tournaments/{code}": Rule(ANYONE, CODE),
    "GET /tournaments/{code}/screen": Rule(ANYONE, CODE),
    "GET /api/v1/me/tournaments": MINE,
    "POST /api/v1/tournaments": Rule(SIGNED_IN, PASSPHRASE, CUP),
    f"GET {IN_TOURNAMENT}": Rule(ANYONE, CODE),
    f"SOCKET {IN_TOURNAMENT}/socket": Rule(ANYONE, CODE),
    f"GET {IN_TOURNAMENT}/qr.svg": Rule(ANYONE, CODE),
    f"GET {IN_TOURNAMENT}/standings/export": Rule(ANYONE, CODE),
    f"PATCH {IN_TOURNAMENT}": Rule((*ORGANISER, None), CODE, {"chat": False}),
    f"DELETE {IN_TOURNAMENT}": Rule((*ORGANISER, "tournament_started"), CODE),
    f"POST {IN_TOURNAMENT}/entrants": Rule(SIGNED_IN, CODE),
    f"PATCH {IN_TOURNAMENT}/entrants/{{player}}": Rule((*ORGANISER, None), CODE, NAMED),
    f"DELETE {IN_TOURNAMENT}/entrants/{{player}}": Rule((*ORGANISER[:2], None, None), CODE),
    f"POST {IN_TOURNAMENT}/organisers": Rule((*ORGANISER, "unknown_player"), CODE, {"player": "x"}),
    f"DELETE {IN_TOURNAMENT}/organisers/{{player}}": Rule((*ORGANISER, "unknown_player"), CODE),
    f"POST {IN_TOURNAMENT}/rounds": Rule((*ORGANISER, "round_running"), CODE),
    f"GET {IN_TOURNAMENT}/rounds/{{round}}": Rule(ANYONE, CODE),
    f"PATCH {IN_TOURNAMENT}/rounds/{{round}}": Rule(
        (*ORGANISER, None), CODE, {"seconds_left": 600}
    ),
    f"PUT {ITS_TABLE}/result": Rule((*ORGANISER, "bad_ranks"), CODE, {"ranks": []}),
    f"DELETE {ITS_TABLE}/result": Rule((*ORGANISER, None), CODE),
    # Games and records
    "GET /api/v1/games": Rule(ANYONE, INVITE),
    "GET /games/{id}/rules": Rule(ANYONE, INVITE),
    "GET /games/{id}/lesson": Rule(ANYONE, INVITE),
    "GET /": RECORD,
    "GET /games/{id}": RECORD,
    "GET /leaderboards": RECORD,
    "GET /matches": RECORD,
    "GET /matches/{id}": RECORD,
    "GET /matches/{id}/frames": RECORD,
    # Only a removed game has these, and any page that is not found reads as unknown_table here.
    "GET /matches/{id}/cards.svg": Rule(("unknown_table",) * 4, PASSPHRASE),
    "GET /players/{id}": RECORD,
    "GET /players/{player}/versus/{rival}": RECORD,
    "GET /api/v1/docs": RECORD,
    "GET /api/v1/openapi.json": RECORD,
    "GET /api/v1/games/{game}/leaderboard": RECORD,
    "GET /api/v1/games/{game}/leaderboard/export": RECORD,
    "GET /api/v1/games/{game}/statistics": RECORD,
    "GET /api/v1/matches": RECORD,
    "GET /api/v1/matches/export": RECORD,
    "GET /api/v1/matches/moves/export": RECORD,
    "GET /api/v1/matches/{id}": RECORD,
    "GET /api/v1/matches/{id}/moves": RECORD,
    "GET /api/v1/players/{player}/ratings/{game}": RECORD,
    "GET /api/v1/players/{player}/statistics": RECORD,
    "GET /api/v1/players/{player}/statistics/export": RECORD,
    "GET /api/v1/players/search": RECORD,
    "GET /api/v1/players/{player}/versus/{rival}": RECORD,
}
#: It is the host's turn, and the third seat's person is away.
FRAMES = {
    "ping": (ANYONE, {}),
    "move": (ON_TURN, {"prompt": "1.0.1", "option": OPTIONS["draw"]}),
    "back": ((*ON_TURN[:3], "cannot_go_back"), {"prompt": "1.0.1"}),
    "hint": (ON_TURN, {"prompt": "1.0.1"}),
    "why": (ON_TURN, {"prompt": "1.0.1", "tap": "deck"}),
    "read": (ANYONE, {}),
    "chat": (SEATED, {"text": "Ciao"}),
    "pause": (SEATED, {}),
    "stand_in": (SEATED, {"seat": 2}),
    "resign": (SEATED, {"match": None}),
    "abandon": (SEATED, {}),
    "undo": (("not_seated", "not_seated", "nothing_to_undo", "nothing_to_undo"), {}),
    "again": (("not_seated", "not_seated", "wrong_moment", "wrong_moment"), {}),
}
KNOWING = {"Tavolata-Passphrase": "right"}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """A server with a passphrase, and one finished match."""
    with serving(tmp_path_factory.mktemp("private"), passphrase="right") as server:
        server.http.headers.update(KNOWING)
        ada, bob = server.guest(), server.guest("Bob")
        code = ada.open_table("leader", bob)
        server.known = {"matches": ada.start(code), "players": ada.id}
        server.known |= {"player": ada.id, "rival": bob.id}
        play_out(ada.connect(code), bob.connect(code))
        yield server


def set_a_table(server, with_club=True, with_tournament=True):
    """A guest for each role, and what goes in the routes' paths."""
    guests = [server.stranger, *(server.guest(role) for role in ROLES[1:])]
    *_, player, host = guests
    ok(host.request("PATCH", "/me", json={"avatar": 0}))
    values = server.known | {
        "code": host.open_table("leader", player, empty=1),
        "tokens": ok(host.post("/me/tokens", name="Script"))["id"],
        "seat": 1,
        "report": "any",
        "game": "leader",
        "games": "leader",
        "version": "any",
        "path": "css/base.css",
    }
    if with_tournament:
        code = ok(host.post("/tournaments", **CUP))["code"]
        ok(player.post(f"/tournaments/{code}/entrants"))
        ok(host.post(f"/tournaments/{code}/rounds"))
        values["tournament"] = {"code": code, "player": player.id, "round": 1, "table": 1}
    return guests, values | (start_a_club(server, guests) if with_club else {})


def start_a_club(server, guests):
    *_, player, host = guests
    room = Classroom(server, "Bea", teacher=host)
    room.admit(player)
    return {"club": room.id, "invite": room.invite, "member": room.children[0]}


def refusal_of(server, route, values, headers):
    rule, (method, path, *_) = ROUTES[route], route.split()
    if "/tournaments/" in path:
        values = values["tournament"] | ({"code": "wrong"} if values["code"] == "wrong" else {})
    # An id is of whatever the path names before it.
    kind = path.partition("/{id}")[0].rpartition("/")[2]
    url = filled(path + rule.query, lambda name: values[kind if name == "id" else name])
    if method == "SOCKET":
        socket = server.stranger.dial(values["code"], of=path.split("/")[3], **headers)
        return turned_away(socket)[0] if values["code"] == "wrong" else Client(socket).close()
    response = ask(server, method, url, json=rule.body, headers=headers)
    if response.status_code < 400:
        return None
    if "json" in response.headers["content-type"]:
        return response.json()["code"]
    if "tavolata admin sign-in" in response.text:
        return "not_operator"
    return {401: "passphrase_needed", 404: "unknown_table"}.get(response.status_code, response.text)


def test_every_route_and_frame_has_its_permissions_stated(private):
    assert routes_of(private.app) == {route.partition(" (")[0] for route in ROUTES}
    assert {kind.__struct_config__.tag for kind in get_args(Frame)} == set(FRAMES)


def test_each_role_may_use_its_routes_and_no_others(private):
    found, untouched = {}, set_a_table(private)
    for route in ROUTES:
        found[route] = ()
        for role in range(len(ROLES)):
            changing = route.split()[0] not in ("GET", "SOCKET") and not ROUTES[route].who[role]
            guests, values = (
                set_a_table(private, "club" in route, "tournaments/" in route)
                if changing
                else untouched
            )
            found[route] += (refusal_of(private, route, values, guests[role].headers),)
    assert found == {route: rule.who for route, rule in ROUTES.items()}


def test_without_the_passphrase_each_route_needs_what_is_stated(private, monkeypatch):
    _, values = set_a_table(private)
    monkeypatch.delitem(private.http.headers, "Tavolata-Passphrase")
    invite, found = {"Tavolata-Invite": values["code"]}, {}
    for route in ROUTES:
        refusal = refusal_of(private, route, values | {"code": "wrong"}, {})
        invited = refusal_of(private, route, values, invite)
        if invited == "passphrase_needed":
            found[route] = PASSPHRASE if refusal == invited else refusal
        else:
            found[route] = {
                "passphrase_needed": INVITE,
                "unknown_table": CODE,
                "unknown_tournament": CODE,
            }.get(refusal, NOTHING)
    assert found == {route: rule.needs for route, rule in ROUTES.items()}


@pytest.mark.usefixtures("quiz")
def test_each_role_may_send_its_frames_and_no_others(serve):
    server = serve(rate_limits=False)
    guests = [server.stranger, *(server.guest(role) for role in ROLES[1:])]
    *_, player, host = guests
    absent, found = server.guest("Away"), dict.fromkeys(FRAMES, ())
    for kind, (_, fields) in FRAMES.items():
        for guest in guests:
            code = host.open_table("quiz", player, absent)
            match = host.start(code)
            client = guest.connect(code)
            client.send(type=kind, **{key: value or match for key, value in fields.items()})
            if kind == "read":
                client.send(type="ping")
            # Whatever else is carried out is told, so the next frame is the answer either way.
            found[kind] += (client.receive().get("code"),)
            client.close()
    assert found == {kind: who for kind, (who, _) in FRAMES.items()}
