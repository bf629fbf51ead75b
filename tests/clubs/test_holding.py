"""A club through a kill, and on two nodes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clubs.classroom import Classroom
from tests.support.server import ok, problem, server_process, serving, wait_until


def test_a_roster_and_its_cards_outlive_a_kill(tmp_path, database):
    with server_process(tmp_path, database=database) as first:
        room = Classroom(first, *(f"Child {n}" for n in range(30)))
        cards = room.cards()
        first.process.kill()
    with serving(tmp_path, database=database) as second:
        for child, card in cards.items():
            assert ok(second.stranger.post("/sign-in/card", words=card["words"]))["id"] == child
    assert len(cards) == 30


@pytest.mark.postgresql
def test_two_nodes_keep_one_roster_and_one_organiser(tmp_path, postgresql_database):
    with (
        serving(tmp_path, database=postgresql_database) as one,
        serving(tmp_path, database=postgresql_database) as two,
        ThreadPoolExecutor(2) as both,
    ):
        room = Classroom(one)
        teachers = room.teacher, two.welcome_back(room.teacher)
        saves = both.map(lambda it: it.post(f"{room.path}/roster", names=["Ada", "Bo"]), teachers)
        assert sorted(save.status_code for save in saves) == [201, 409]

        ada = two.welcome_back(room.sign_in(next(iter(room.cards()))))
        ok(ada.get("/me"))
        ok(room.teacher.post(f"{room.path}/cards/{ada.id}"))
        wait_until(lambda: not ada.get("/me").is_success, "the other node to forget the card")

        helper = room.admit(two.guest("Helper"))
        ok(room.change(helper.id, role="organiser"))
        leavings = both.map(lambda it: room.remove(it.id, by=it), (room.teacher, helper))
        refused = [problem(it) for it in leavings if not it.is_success]
        assert refused == [(409, "last_organiser")]
