import pytest

from app.store.database.connections import open_database
from app.store.database.schema import match_seats
from app.store.records.recording import void
from app.store.records.stars import GameProgress, progress_of, progress_query
from tests.support.records import open_books, result
from tests.support.server import database_in


@pytest.fixture
def books(database):
    engine = open_database(database)
    open_books(engine, "ada", "bob")
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def finish(connection, *people, level="easy", **details):
    id, statements = result(*people, **details)
    statements(connection)
    latest = match_seats.c.bot_name == "Robot"
    connection.execute(match_seats.update().where(latest).values(bot=level, bot_name="Done"))
    return id


def test_each_level_beaten_is_a_star_and_the_next_is_offered(books):
    finish(books, None, "ada", game="tana", at=1)
    finish(books, "ada", None, None, at=2)
    finish(books, "ada", None, level="random", at=3)
    assert progress_of(books, "ada") == [
        GameProgress("leader", ["easy"], "normal"),
        GameProgress("tana", [], "easy"),
    ]
    finish(books, "ada", None, level="hard", at=4)
    assert progress_of(books, "ada")[0] == GameProgress("leader", ["easy", "hard"], "hard")
    assert progress_of(books, "bob") == []


def test_no_star_for_a_shared_an_annulled_or_a_bots_win(books):
    finish(books, "ada", None, at=1)
    books.execute(match_seats.update().filter_by(player_id="ada").values(taken_over=True))
    finish(books, "ada", None, ranks=[1, 1], at=2)
    finish(books, "bob", "ada", None, at=3)
    void(books, finish(books, "ada", None, at=4))
    assert progress_of(books, "ada") == [GameProgress("leader", [], "normal")]


def test_the_query_reads_only_the_players_own_rows(tmp_path):
    engine = open_database(database_in(tmp_path))
    query = progress_query("ada").compile(engine, compile_kwargs={"literal_binds": True})
    with engine.connect() as connection:
        plan = [row.detail for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}")]
    engine.dispose()
    assert any("ix_match_seats_player (player_id=?)" in step for step in plan)
    assert [step for step in plan if step.startswith("SCAN") and "anon" not in step] == []
