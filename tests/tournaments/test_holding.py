"""Kills and second nodes lose no entrant or result, and start no round twice."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from sqlalchemy import event, func, select

from app.store.database.connections import connect, parse_address
from app.store.database.schema import matches, round_tables, tables
from app.tournaments.director import Director
from tests.faults.nodes import Node
from tests.support.server import ok, play_out, problem, serving
from tests.tournaments.cup import Cup


def count_rows(database, *names):
    engine = connect(parse_address(database))
    with engine.connect() as connection:
        counts = [connection.scalar(select(func.count()).select_from(it)) for it in names]
    engine.dispose()
    return counts


def test_a_round_that_fails_at_its_last_row_leaves_no_table_behind(server, database):
    cup, engine = Cup(server, 6), server.app.state.store.engine

    def fail(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO tournament_seats"):
            raise OSError

    event.listen(engine, "before_cursor_execute", fail)
    assert problem(cup.ask("POST", "/rounds")) == (503, "unavailable")
    assert (cup.view()["round"], *count_rows(database, tables, round_tables)) == (0, 0, 0)
    event.remove(engine, "before_cursor_execute", fail)
    assert len(cup.start()) == 2


def test_tables_hear_of_a_change_that_was_stored_just_before_a_kill(server, monkeypatch):
    cup = Cup(server, 3)
    client, *_ = cup.sit(cup.start()[0])

    async def die(*_):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(Director, "tell_tables", die)
        assert cup.ask("PATCH", paused=True).status_code == 500
    client.until(lambda view: view["table"]["paused"] is not None)


def test_a_tournament_goes_on_through_kills(tmp_path, database):
    """One falls among the entries, one as a round starts, and one as bots finish it."""
    dice = random.Random(18)
    with Node(tmp_path, database) as node, ThreadPoolExecutor(8) as pool:

        def killed_during(requests):
            """Those that were answered."""
            under_way = [pool.submit(request) for request in requests]
            time.sleep(dice.uniform(0, 0.05))
            node.kill()
            answered = []
            for number, request in enumerate(under_way):
                with suppress(httpx.TransportError):
                    answered += [number] if request.result().is_success else []
            node.start()
            return answered

        node.start()
        cup = Cup(node, games=["leader"], table_size=3)
        guests = [node.guest(f"Child {number}") for number in range(8)]
        entered = killed_during(
            [lambda it=it: cup.ask("POST", "/entrants", by=it) for it in guests]
        )
        assert {guests[number].id for number in entered} <= set(cup.points())
        for guest in guests:
            cup.enter(guest)

        started = killed_during([lambda: cup.ask("POST", "/rounds", round=1)] * 3)
        assert len(started) <= cup.view()["round"]
        cup.ask("POST", "/rounds", round=1)
        played, *others = cup.view()["tables"]
        play_out(*cup.sit(played))
        earned = {player: cup.points()[player] for player in played["players"]}

        ok(cup.ask("PATCH", "/rounds/1", seconds_left=1))
        killed_during([])
        cup.wait_for_tables()
        assert earned.items() <= cup.points().items()
        assert sum(earned.values()) == 150
        assert len(others) == 2
        assert count_rows(database, tables, round_tables, matches) == [3, 3, 3]


@pytest.mark.postgresql
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_two_nodes_run_one_tournament(server, database, tmp_path):
    with serving(tmp_path, database=database) as other, ThreadPoolExecutor(6) as pool:
        cup = Cup(server, 3)
        there = other.welcome_back(cup.organiser)
        page = cup.watch(there)
        for name in "ABC":
            cup.enter(other.guest(name))
        for round in (1, 2):
            taps = [cup.organiser, there] * 3
            answers = pool.map(lambda by: cup.ask("POST", "/rounds", by=by).status_code, taps)
            assert sorted(answers) == [200] + [409] * 5
            assert count_rows(database, tables, round_tables) == [2 * round] * 2
            drawn = page.until(lambda view, round=round: view["round"] == round)
            assert drawn["unfinished"] == 2
            clients = [client for table in cup.view()["tables"] for client in cup.sit(table)]
            for paused, by in ((True, there), (False, cup.organiser)):
                ok(cup.ask("PATCH", by=by, paused=paused))
                for client in clients:
                    client.until(lambda view, it=paused: bool(view["table"]["paused"]) == it)
            for table in cup.view(there)["tables"]:
                cup.finish(table)
        assert (
            page.until(lambda view: view["stage"] == "finished")["standings"]
            == cup.view()["standings"]
        )
