"""NUL bytes, lone surrogates and huge numbers, wherever they can go, on both databases."""

import json
from itertools import product
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import fields

from app.web.socket.endpoint import Frame
from tests.guards.asking import ask, filled, routes_of
from tests.support.server import ok

ODD_IN_URLS = ["a%00b", "%ED%A0%80", "9" * 30, "-1"]
ODD_IN_JSON = ['"a\\u0000b"', '"\\ud800"', "9" * 30, "9" * 5000, "1e999", '{"\\ud800\\u0000": 1}']


def test_no_route_fails_on_an_odd_path_query_or_body(serve, database):
    server = serve(rate_limits=False, database=database)
    ada = server.guest()
    match = ada.play_bots()
    usual = {"code": ada.open_table("leader", empty=1), "seat": 1, "rival": ada.id}
    usual |= {"player": ada.id}
    usual |= {"game": "leader", "seats": 2, "name": "Ada"}
    schema = ok(ada.get("/openapi.json"))
    failed = []

    def try_it(method, url, body=None):
        headers = ada.headers | {"Content-Type": "application/json"}
        if ask(server, method, url, content=body, headers=headers).status_code >= 500:
            failed.append((method, url, body and body[:80]))
            # The server hangs up after a fault.
            server.healthy()

    for method, path in (route.split() for route in sorted(routes_of(server.app))):
        if method == "SOCKET":
            continue
        kinds = {"/matches/": match, "/games/": "leader"}
        values = {"id": next((id for kind, id in kinds.items() if kind in path), ada.id)} | usual
        url = filled(path, lambda name, values=values: values.get(name, "any"))
        operation = schema["paths"].get(path, {}).get(method.lower(), {})
        queries = [
            each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"
        ]
        if not operation and not path.startswith("/static"):
            queries = ["code", "game", "player", "cursor", "seat", "as", "period"]
        for odd in ODD_IN_URLS:
            for spoilt in (name for name in values if f"{{{name}}}" in path):
                try_it(method, filled(path, (values | {spoilt: odd}).get))
            for name in queries:
                try_it(method, f"{url}?{name}={odd}")
        keys = body_keys(schema, operation)
        for key, odd in product(keys, ODD_IN_JSON):
            body = {other: usual[other] for other in keys if other in usual} | {key: "ODD"}
            try_it(method, url, json.dumps(body).replace('"ODD"', odd))
    assert failed == []
    assert ok(ada.get("/me"))


def body_keys(schema, operation):
    text = json.dumps(operation.get("requestBody"))
    shapes = schema["components"]["schemas"]
    return [key for name in shapes if f'/{name}"' in text for key in shapes[name]["properties"]]


scalars = st.one_of(
    st.sampled_from(["\0", "\ud800", "1.0.1", "0", "4", "bravo", 10**30, -1, 1, None, True]),
    st.text(st.characters(), max_size=20),
    st.integers(),
    st.floats(),
)
values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.text(max_size=3), scalars)
frames = st.one_of(
    *(
        st.fixed_dictionaries(
            {"type": st.just(kind.__struct_config__.tag)},
            optional={field.name: values for field in fields(kind)},
        ).map(json.dumps)
        for kind in get_args(Frame)
    ),
    st.lists(scalars, min_size=2, max_size=2).map(
        lambda text: json.dumps({"type": "move", "prompt": "1.0.1", "option": "4", "text": text})
    ),
    values.map(json.dumps),
    st.text(max_size=30),
    st.binary(max_size=30),
)


@pytest.mark.usefixtures("quiz")
def test_any_frame_is_carried_out_or_refused_and_the_socket_stays_open(serve, database, caplog):
    server = serve(rate_limits=False, database=database)
    ada, bob = server.guest(), server.guest("Bob")

    @settings(
        max_examples=10,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(frames, min_size=30, max_size=30))
    def send(batch):
        code = ada.open_table("quiz", bob, bots=1)
        ada.start(code)
        client = ada.connect(code)
        for frame in batch:
            client.connection.send(frame)
        # A pong may overtake what waits at the table, but a remark cannot.
        client.send(type="chat", text="The last frame")
        while not any(
            e.get("text") == "The last frame" for e in client.receive().get("events", ())
        ):
            pass
        client.close()
        refusals = {frame.get("code") for frame in client.frames}
        assert not refusals & {"server_fault", "game_fault", "not_saved", "unavailable"}

    send()
    assert "ERROR" not in caplog.text
