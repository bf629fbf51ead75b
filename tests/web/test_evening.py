"""Hosting a table, keeping it moving, and talking at it, as scripts would."""

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from app.store.database.schema import match_seats, matches
from tests.support.server import Client, ok, play_out, problem


class Company:
    """Ada, who hosts and leads, and Bob, at a table of Leader."""

    def __init__(self, server, bots=0, **house):
        self.server = server
        self.ada, self.bob = server.guest("Ada"), server.guest("Bob")
        self.code = self.ada.open_table("leader", self.bob, bots=bots)
        self.route = f"/tables/{self.code}"
        self.change(house=house)

    def change(self, **body):
        return ok(self.ada.request("PATCH", self.route, json=body))

    def play(self):
        clients = self.ada.connect(self.code), self.bob.connect(self.code)
        self.match = self.ada.start(self.code)
        for client in clients:
            client.until(lambda view: view["layout"])
        return clients

    def recorded(self, *columns):
        query = select(*(match_seats.c[name] for name in columns)).join(matches)
        query = query.where(matches.c.id == self.match).order_by(match_seats.c.seat)
        with self.server.app.state.store.engine.connect() as connection:
            return connection.execute(query).all()

    def ending(self):
        return ok(self.ada.get(f"/matches/{self.match}"))["ending"]


def names(table):
    return [seat and seat["name"] for seat in table["seats"]]


def next_event(client, kind):
    while True:
        for event in client.receive().get("events", ()):
            if event["type"] == kind:
                return event


def test_the_host_reorders_the_seats_and_so_the_teams(server):
    at = Company(server, bots=2)
    bob = at.bob.connect(at.code)
    table = at.change(options={"teams": True}, order=[0, 2, 1, 3])
    assert (names(table)[::2], table["teams"]) == (["Ada", "Bob"], [0, 1, 0, 1])
    assert bob.catch_up()["seat"] == 2
    for who, order, refusal in ((at.ada, [0, 0, 1, 2], "bad_order"), (at.bob, [], "not_host")):
        assert problem(who.request("PATCH", at.route, json={"order": order}))[1] == refusal


def test_a_start_can_fill_the_empty_seats_or_drop_them(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    for body, bots in (({"fill": "easy"}, [None, None, "easy"]), ({"shrink": True}, [None, None])):
        code = ada.open_table("leader", bob, empty=1)
        ok(ada.post(f"/tables/{code}/start", **body))
        assert [seat["bot"] for seat in ok(ada.get(f"/tables/{code}"))["seats"]] == bots


def test_a_locked_table_seats_nobody_new(server):
    at = Company(server, locked=True)
    at.change(seats=3)
    assert problem(server.guest("Cy").post(f"{at.route}/seats")) == (403, "table_locked")
    assert ok(at.bob.post(f"{at.route}/seats")) == {"seat": 1}


def test_a_replaced_link_serves_only_those_who_are_seated(server):
    at = Company(server)
    ada, _ = at.play()
    spectator = server.stranger.connect(at.code)
    new = ok(at.ada.post(f"{at.route}/link"))["code"]
    ada.until(lambda view: view["table"]["code"] == new)
    with pytest.raises(ConnectionClosed):
        spectator.until(lambda view: view["table"]["code"] == new)
    assert problem(server.stranger.get(at.route)) == (404, "unknown_table")
    assert at.bob.connect(at.code).view["table"]["code"] == new
    assert ok(server.stranger.get(f"/tables/{new}"))["status"] == "playing"


def test_a_turn_timer_makes_one_move_and_the_record_says_so(server):
    at = Company(server)
    ada, bob = at.play()
    at.change(house={"turn_seconds": 1})
    assert ada.until(lambda view: "bot_in" in view["prompt"])["prompt"]["bot_in"] <= 1000
    bob.until(lambda view: view["prompt"])
    bob.send(type="resign", match=at.match)
    ada.until(lambda view: view["result"])
    assert at.recorded("taken_over")[0] == (True,)
    told = [event.get("text") for frame in ada.frames for event in frame.get("events", ())]
    assert {"key": "timed_out", "seat": 0} in told


def test_an_absent_players_seat_goes_to_a_bot_until_they_return(server):
    at = Company(server)
    ada, bob = at.play()
    bob.send(type="stand_in", seat=0)
    assert bob.error() == "not_absent"
    ada.close()
    bob.until(lambda view: not view["table"]["seats"][0]["present"])
    bob.send(type="stand_in", seat=0)
    assert bob.until(lambda view: view["prompt"])["table"]["stand_ins"] == [0]
    ada = at.ada.connect(at.code)
    bob.until(lambda view: not view["table"]["stand_ins"])
    play_out(ada, bob)
    assert (at.ending(), at.recorded("taken_over")) == ("played_out", [(True,), (False,)])


def test_a_pause_stops_moves_until_anyone_resumes(server):
    ada, bob = Company(server).play()
    bob.send(type="pause")
    prompt = ada.until(lambda view: view["table"]["paused"] == 1)["prompt"]
    ada.send(type="move", prompt=prompt["id"], option="0")
    assert ada.error() == "match_paused"
    ada.send(type="pause", on=False)
    ada.until(lambda view: view["table"]["paused"] is None)
    ada.move()


def test_resigning_from_a_duel_loses_it(server):
    at = Company(server)
    ada, bob = at.play()
    ada.send(type="resign", match="an earlier one")
    assert ada.error() == "wrong_moment"
    ada.send(type="resign", match=at.match)
    view = bob.until(lambda view: view["result"])
    assert (view["result"]["winners"], view["prompt"], view["waiting"]) == ([1], None, None)
    assert (at.ending(), at.recorded("resigned", "rank")) == ("resigned", [(True, 2), (False, 1)])


def test_among_three_a_bot_plays_on_for_whoever_resigns_and_they_come_last(server):
    at = Company(server, bots=1)
    ada, bob = at.play()
    ada.send(type="resign", match=at.match)
    ada.send(type="move", prompt=ada.view["prompt"]["id"], option="0")
    assert ada.error() == "already_resigned"
    play_out(bob)
    assert (at.ending(), at.recorded("rank", "won")[0]) == ("played_out", (3, False))


def test_abandoning_takes_every_person(server):
    at = Company(server, bots=1)
    ada, bob = at.play()
    ada.send(type="abandon")
    bob.until(lambda view: view["table"]["abandon"] == [0])
    bob.send(type="abandon", on=False)
    bob.send(type="abandon")
    assert not ada.until(lambda view: view["table"]["abandon"] == [1])["result"]
    ada.send(type="abandon")
    assert bob.until(lambda view: view["result"])["result"]["winners"] == []
    assert at.ending() == "abandoned"


def test_the_tally_and_the_chat_last_through_rematches_other_games_and_a_reload(server):
    at = Company(server)
    ada, bob = at.play()
    bob.send(type="chat", text="  <b>ciao</b>\n")
    bob.send(type="resign", match=at.match)
    bob.send(type="again")
    ada.until(lambda view: view["table"]["again"] == [1])
    ada.send(type="again")
    view = bob.until(lambda view: view["table"]["played"] == 2)
    assert view["waiting"]["seats"] == [1]
    bob.send(type="resign", match=view["table"]["match"])
    ada.until(lambda view: view["result"] and view["table"]["played"] == 2)
    at.change(game="tana")
    server.app.state.cache.live.clear()
    (state,) = at.bob.connect(at.code).frames
    table = state["view"]["table"]
    assert (table["game"], [seat["wins"] for seat in table["seats"]]) == ("tana", [2, 0])
    said = {"type": "chat", "player": at.bob.id, "name": "Bob", "text": "<b>ciao</b>"}
    assert state["log"] == [said]


def test_a_rematch_does_not_wait_for_a_host_who_has_gone(server):
    at = Company(server)
    ada, bob = at.play()
    ada.send(type="resign", match=at.match)
    ada.until(lambda view: view["result"])
    ada.close()
    bob.until(lambda view: not view["table"]["seats"][0]["present"])
    bob.send(type="again")
    assert bob.until(lambda view: view["table"]["played"] == 2)["table"]["status"] == "playing"


def test_chat_is_for_the_seated_and_the_host_can_turn_it_off(server):
    at = Company(server)
    bob, spectator = at.bob.connect(at.code), server.stranger.connect(at.code)
    for bad in ({}, {"text": " "}, {"text": "a" * 201}, {"text": "a\0"}, {"reaction": "boo"}):
        bob.send(type="chat", **bad)
        assert bob.error() == "bad_remark"
    spectator.send(type="chat", text="hi")
    assert spectator.error() == "not_seated"
    bob.send(type="chat", reaction="bravo")
    assert next_event(spectator, "chat")["reaction"] == "bravo"
    at.change(house={"chat": False})
    bob.send(type="chat", text="hi")
    assert bob.error() == "chat_off"
    assert at.bob.connect(at.code).frames[0]["log"] == []


def test_a_hint_is_legal_steady_private_and_recorded(server):
    at = Company(server, unrated=True)
    ada, bob = at.play()
    prompt, heard = ada.view["prompt"], bob.catch_up() and bob.seq
    hints = []
    for _ in range(2):
        ada.send(type="hint", prompt=prompt["id"])
        hints.append(next_event(ada, "hint")["option"])
    assert hints[0] == hints[1] in [option["id"] for option in prompt["options"]]
    assert bob.catch_up()
    assert bob.seq == heard
    at.change(house={"hints": False})
    ada.send(type="hint", prompt=prompt["id"])
    assert ada.error() == "hints_off"
    play_out(ada, bob)
    assert at.recorded("hinted") == [(True,), (False,)]
    with server.app.state.store.engine.connect() as connection:
        assert connection.scalar(select(matches.c.unrated).where(matches.c.id == at.match))


def test_a_big_screen_is_a_spectator_even_with_a_players_token(server):
    at = Company(server)
    ada, _ = at.play()
    screen = Client(at.ada.dial(at.code, query="?watch"))
    assert (screen.view["seat"], screen.view["zones"]["hand0"]["cards"]) == (None, {})
    assert ada.catch_up()["table"]["spectators"] == 1
