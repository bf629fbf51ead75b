import asyncio

from sqlalchemy import event, select

from app.store import Store
from app.store.database.schema import log, players, tables
from app.store.tables.log import SEATING, entry


def write_as_one_group(database, *writes):
    """Each write's error, the number of commits, and the store. Tables 1 and 2 exist."""
    store, errors, commits = Store(database), [], []
    with store.engine.begin() as connection:
        rows = [{"id": id, "code": str(id), "created_at": 0} for id in (1, 2)]
        connection.execute(tables.insert(), rows)
    event.listen(store.engine, "commit", commits.append)

    async def run():
        for table, number, statements in writes:
            also = [statements] if statements else []
            store.log.append([entry(table, number, SEATING, "a secret")], errors.append, also)
        store.start()
        await store.close()

    asyncio.run(run())
    return errors, len(commits), store


def rows(store, *columns):
    with store.engine.connect() as connection:
        found = connection.execute(select(*columns).order_by(*columns)).all()
    store.engine.dispose()
    return found


def test_writes_that_wait_share_one_commit(database):
    errors, commits, store = write_as_one_group(database, (1, 0, None), (2, 0, None))
    assert (errors, commits) == ([None, None], 1)
    assert rows(store, log.c.table_id) == [(1,), (2,)]


def test_a_taken_number_fails_that_write_whole_and_no_other(database, caplog):
    def add_player(connection):
        connection.execute(players.insert(), {"id": "a", "name": "Ada", "created_at": 0})

    errors, _, store = write_as_one_group(database, (1, 0, None), (1, 0, add_player), (2, 0, None))
    assert [error is None for error in errors] == [True, False, True]
    assert rows(store, log.c.table_id, log.c.number) == [(1, 0), (2, 0)]
    assert rows(store, players.c.id) == []
    assert "unique" in str(errors[1]).lower() or "number is taken" in str(errors[1])
    assert "secret" not in caplog.text
