import random

from sqlalchemy import select

from app.store.database.schema import metadata
from tests.support.server import ok, play_out, problem


def everything_stored(server):
    with server.app.state.store.engine.connect() as connection:
        rows = (
            row for table in metadata.sorted_tables for row in connection.execute(select(table))
        )
        return repr([tuple(row) for row in rows])


def names_at(view):
    return [seat and seat["name"] for seat in view["table"]["seats"]]


def say(client, text):
    client.send(type="chat", text=text)
    while not any(event.get("text") == text for event in client.receive().get("events", ())):
        pass


def type_a_question(clients, words):
    """Play on until the first of them may type, and have them do so."""
    typist, dice = clients[0], random.Random(0)
    while not (prompt := typist.catch_up()["prompt"] or {}).get("text"):
        next(client for client in clients if client.catch_up()["prompt"]).move(dice)
    lines = [f"{words} {number}" for number, _ in enumerate(prompt["text"]["fields"])]
    typist.send(type="move", prompt=prompt["id"], option=prompt["text"]["option"], text=lines)
    if then := typist.until(lambda view: view["prompt"] != prompt)["prompt"]:
        assert then["say"]["key"] in ("pick_position", "guess_answer", "bet_on")
        typist.move(dice)
    return lines


def test_a_new_name_reaches_records_and_the_table_in_mid_match(server):
    ada, bob = server.guest("Zebedea"), server.guest("Bob")
    match = ada.play_bots()
    code = ada.open_table("leader", bob)
    ada.start(code)
    hers, his = ada.connect(code), bob.connect(code)
    say(hers, "hello")
    prompt = hers.view["prompt"]

    assert problem(ada.request("PATCH", "/me", json={"name": " "})) == (422, "bad_name")
    ok(ada.request("PATCH", "/me", json={"name": "<b>Ugo</b>"}))

    his.until(lambda view: names_at(view) == ["<b>Ugo</b>", "Bob"])
    assert hers.catch_up()["prompt"] == prompt
    assert ok(ada.get("/me"))["name"] == "<b>Ugo</b>"
    assert ok(bob.get(f"/matches/{match}"))["players"][0]["name"] == "<b>Ugo</b>"
    assert "Zebedea" not in everything_stored(server)


def test_erasing_leaves_an_anonymous_seat_and_no_word_anywhere(server):
    ada, bob = server.guest("Zebedea"), server.guest("Bob")
    ok(ada.post("/me/children", name="Quirina"))
    finished = ada.open_table("leader", bob)
    match = ada.start(finished)
    play_out(ada.connect(finished), bob.connect(finished))
    before = ok(bob.get(f"/matches/{match}"))
    left = bob.open_table("leader", ada)
    say(ada.connect(left), "I live in Xanadu")
    say(bob.connect(left), "Bye, zebedea!")
    ok(ada.request("DELETE", f"/tables/{left}/seats/1"))
    waiting = ada.open_table("leader", bob)

    response = ada.request("DELETE", "/me")

    assert "Max-Age=0" in response.headers["set-cookie"]
    assert problem(ada.get("/me")) == (401, "bad_token")
    assert server.http.get(f"/players/{ada.id}").status_code == 404
    before["players"][0] |= {"id": None, "name": ""}
    assert ok(bob.get(f"/matches/{match}")) == before
    assert [line["text"] for line in bob.connect(left).frames[0]["log"]] == ["…", "Bye, ?!"]
    lobby = bob.connect(waiting).view
    assert (names_at(lobby), lobby["table"]["host"]) == ([None, "Bob"], 1)
    stored = everything_stored(server)
    assert not [word for word in ("ebedea", "Quirina", "Xanadu") if word in stored]
    # In the row that tells other servers, and in the one that tells a sync of her match.
    assert stored.count(ada.id) == 2


def test_typed_text_is_downloaded_then_erased_and_the_others_finish_the_match(server):
    ada, *friends = (server.guest(name) for name in ("Zebedea", "Bob", "Cleo", "Dino"))
    earlier = ada.play_bots()
    code = ada.open_table("ma-chi-ti-conosce", *friends)
    match = ada.start(code)
    hers, *theirs = (guest.connect(code) for guest in (ada, *friends))
    lines = type_a_question([hers, *theirs], "Xanadu")
    say(hers, "hello")
    say(theirs[0], "not hers")
    assert "Xanadu" in str(theirs[0].catch_up())

    data = ok(ada.get("/me/data"))
    assert data["player"] == {"id": ada.id, "name": "Zebedea", "avatar": None}
    assert [record["id"] for record in data["matches"]] == [earlier]
    assert (data["chat"], data["typed"]) == (["hello"], [lines])
    assert ada.token not in str(data)

    ok(ada.request("DELETE", "/me"))

    view = theirs[0].until(lambda view: names_at(view)[0] == "?")
    assert "Xanadu" not in str(view) + everything_stored(server)
    assert "step_restarted" not in str(theirs[0].frames)
    play_out(*theirs)
    assert ok(friends[0].get(f"/matches/{match}"))["players"][0]["id"] is None


def test_a_guardian_erases_a_child_and_stays(server):
    ada = server.guest()
    mia = ok(ada.post("/me/children", name="Mia"))
    assert "set-cookie" not in ada.request("DELETE", f"/me?as={mia['id']}").headers
    assert ok(ada.get("/me/children"))["items"] == []
