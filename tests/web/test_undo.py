"""Asking for a move back, over the socket."""

from app.rules.engine.views import apply_ops
from tests.support.server import Client, ok, play_out
from tests.tables.quiz import OPTIONS
from tests.web.company import Friends, goes_away, told


def hand(client):
    return dict(client.view["zones"][f"hand{client.view['seat']}"]["cards"])


def is_asked_anew(old):
    return lambda view: view["prompt"] and view["prompt"]["id"] != old and not view["table"]["undo"]


def test_an_undo_takes_everyone_lasts_a_reload_is_replayed_and_unrates(server):
    at = Friends(server, people=3)
    ada, bob, cy = at.clients
    dealt, first = hand(ada), ada.view["prompt"]["id"]
    play_out(ada, bob, cy, moves=2)
    ada.send(type="undo")
    asked = {"id": 1, "seat": 0, "showed": "since", "rated": True, "refused_by": None}
    told(bob, undo=asked, missing={"undo": [1, 2]})
    ada.send(type="undo")
    bob.send(type="undo")
    told(ada, missing={"undo": [2]})
    ada, bob, cy = at.reload()
    cy.send(type="undo")
    ada.until(is_asked_anew(first))
    ada, bob, cy = at.reload()
    assert (hand(ada), len(hand(bob)), cy.view["prompt"]) == (dealt, len(dealt), None)
    ada.send(type="move", prompt=first, option="0")
    assert ada.error() == "stale_prompt"
    play_out(ada, bob, cy)

    assert (at.record()["rated"], at.standing(0)) == (False, (1, None))
    undo = ok(at.host.get(f"/matches/{at.match}/moves"))["items"][3]
    assert (undo["kind"], undo["seat"], undo["undoes"]) == ("undo", 0, 1)
    view = {}
    for frame in ok(server.http.get(f"/matches/{at.match}/frames?seat=0"))[:4]:
        apply_ops(view, frame["ops"])
    assert (view["zones"]["hand0"]["cards"], view["zones"]["hand1"]["cards"]) == (dealt, {})


def test_bots_agree_at_once_and_their_moves_go_back_too(sqlite_server):
    (ada,) = Friends(sqlite_server, people=1, bots=2).clients
    ada.send(type="undo")
    assert ada.error() == "nothing_to_undo"
    dealt = hand(ada)
    ada.move()
    later = ada.until(lambda view: view["prompt"])["prompt"]["id"]
    ada.send(type="undo")
    ada.until(is_asked_anew(later))
    assert hand(ada) == dealt


def test_a_request_ends_by_a_no_a_withdrawal_a_new_move_or_the_hosts_switch(sqlite_server, quiz):
    at = Friends(sqlite_server, bots=1, game="quiz")
    ada, bob = at.clients

    def ask_after(option):
        prompt = ada.catch_up()["prompt"]["id"]
        ada.send(type="move", prompt=prompt, option=OPTIONS[option], text=["a", "b"])
        ada.send(type="undo", ask=True)
        return bob.until(lambda view: view["table"]["missing"])["table"]["undo"]

    request = ask_after("draw")
    assert request["showed"] == "cards"
    bob.send(type="undo", ask=True)
    assert bob.error() == "undo_pending"
    bob.send(type="undo", on=False)
    told(bob, undo={**request, "refused_by": 1}, missing={})
    assert ask_after("type")["showed"] == "nothing"
    ada.send(type="undo", on=False)
    told(bob, undo=None)
    request = ask_after("draw")
    ada.send(type="move", prompt="1.0.4", option=OPTIONS["draw"])
    told(bob, undo=None)
    bob.send(type="undo", request=request["id"])
    bob.send(type="undo", ask=True)
    assert bob.error() == "nothing_to_undo"
    ask_after("draw")
    at.set(undo=False)
    told(bob, undo=None)
    ada.send(type="undo")
    assert ada.error() == "undo_off"


def test_a_bot_does_not_agree_for_someone_who_is_away(sqlite_server):
    at = Friends(sqlite_server)
    ada, bob = at.clients
    ada.move()
    goes_away(bob, ada)
    ada.send(type="pause")
    ada.send(type="stand_in", seat=1)
    ada.send(type="undo")
    told(ada, stand_ins=[1], missing={"undo": [1]})


def test_at_a_slow_table_the_others_agree_when_they_next_come(sqlite_server):
    at = Friends(sqlite_server, house={"slow": True}, away={1})
    (ada,) = at.clients
    dealt = hand(ada)
    ada.move()
    ada.send(type="undo")
    told(ada, missing={"undo": [1]})
    ada.close()
    sqlite_server.app.state.cache.live.clear()
    bob = at.connect(1)
    bob.send(type="undo")
    told(bob, undo=None)
    assert hand(at.connect(0)) == dealt


def test_an_undo_goes_through_when_the_last_to_answer_resigns(sqlite_server):
    at = Friends(sqlite_server, people=3)
    ada, bob, cy = at.clients
    first = ada.view["prompt"]["id"]
    ada.move()
    ada.send(type="undo")
    told(bob, missing={"undo": [1, 2]})
    bob.send(type="undo")
    told(cy, missing={"undo": [2]})
    cy.send(type="resign", match=at.match)
    assert ada.until(is_asked_anew(first))["waiting"]["seats"] == [0]


def test_a_child_on_my_device_is_a_person_who_must_agree(sqlite_server):
    ada = sqlite_server.guest("Ada")
    child = ok(ada.post("/me/children", name="Mia"))["id"]
    code = ada.open_table("leader", empty=1)
    ok(ada.post(f"/tables/{code}/seats", child=child))
    ada.start(code)
    mother, mia = ada.connect(code), Client(ada.dial(code, query=f"?as={child}"))
    first = mother.view["prompt"]["id"]
    mother.move()
    mother.send(type="undo")
    request = told(mia, missing={"undo": [1]})["table"]["undo"]["id"]
    for client in (mia, mother):
        client.send(type="undo", request=request)
    mother.until(is_asked_anew(first))
