import random

from app.tables.model.avatars import BOT_NAMES
from tests.support import stored
from tests.support.server import ok, play_out, problem


def everything_stored(server):
    return stored.everything_stored(server.app.state.store.engine)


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
    assert [line["name"] for line in bob.connect(code).frames[0]["log"][-1:]] == ["<b>Ugo</b>"]
    assert ok(bob.get("/me/tables"))["items"][0]["names"] == ["<b>Ugo</b>"]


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
    kept = everything_stored(server)
    assert not [word for word in ("ebedea", "Quirina", "Xanadu") if word in kept]
    # In the rows that tell other servers, tell a sync of her match, and keep watch for a minute.
    assert kept.count(ada.id) == 3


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

    view = theirs[0].until(lambda view: view["table"]["seats"][0]["bot"])
    assert "Xanadu" not in str(view) + everything_stored(server)
    assert "step_restarted" not in str(theirs[0].frames)
    play_out(*theirs)
    assert ok(friends[0].get(f"/matches/{match}"))["players"][0]["id"] is None
    assert names_at(theirs[0].view) == [None, "Bob", "Cleo", "Dino"]
    (leaver,) = theirs[0].view["table"]["left"]
    assert leaver["name"] in BOT_NAMES


def test_a_guardian_erases_a_child_and_stays(server):
    ada = server.guest()
    mia = ok(ada.post("/me/children", name="Mia"))
    assert "set-cookie" not in ada.request("DELETE", f"/me?as={mia['id']}").headers
    assert ok(ada.get("/me/children"))["items"] == []
