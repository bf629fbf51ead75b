"""Renaming and erasing, on both databases: the work that they make, kills, and stale nodes."""

import pytest
from sqlalchemy import func, select

from app.store import Store, StoreError
from app.store.database.schema import erasures, log, match_seats, matches, progress, standings
from app.store.players import erasures as erasing_work
from app.store.players import forgetting, mentions
from app.store.records import recording
from app.store.records.matches import MatchFilter
from app.store.tables.entries import ERASURE, MOVE
from app.tables.live import identity
from app.tables.model import actions
from app.tables.model.avatars import BOT_NAMES
from app.tables.model.chat import Remark
from app.tables.model.erasing import scrubbed
from app.tables.model.facts import Amendment, as_entry
from tests.support.records import result
from tests.support.stored import everything_stored, killed_after, log_of, rows_changed
from tests.tables.evening import Evening, settled, until
from tests.tables.quiz import OPTIONS, Quiz, register

pytestmark = pytest.mark.anyio

AT_ONCE = 10

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


class DiscreetQuiz(Quiz):
    """Like a real game, it keeps no typed words in its state unless they are marked so."""

    def step(self):
        yield from super().step()
        self.state.note = ""


@pytest.fixture
async def evening(database, monkeypatch):
    """With small batches, on a node that hears of no change unless a test tells it."""
    register(monkeypatch, DiscreetQuiz)
    monkeypatch.setattr(mentions, "PAGE_LENGTH", AT_ONCE)
    for module in (recording, forgetting):
        monkeypatch.setattr(module, "MATCHES_AT_ONCE", AT_ONCE)
    store, evening = Store(database), Evening()
    store.start()
    await evening.begin(store)
    evening.ada = await identity.rename(store, evening.ada.id, "Zebedea")
    await evening.load_again()
    evening.host = evening.watch(evening.ada)
    await settled(evening.table)
    yield evening
    evening.cache.close()
    await store.close()


def follow_changes(evening):
    evening.store.players.listeners.append(
        lambda *change: identity.follow(evening.store, evening.cache, *change)
    )


async def chat(evening, pairs):
    """Ada and Bob take turns, and he uses her name."""
    ada, bob, table = evening.ada, evening.bob, evening.table
    lines = [Remark(ada.id, ada.name, "Xanadu", None), Remark(bob.id, "Bob", "hi zebedea", None)]
    numbered = enumerate(lines * pairs, table.state.length)
    with evening.store.engine.begin() as connection:
        connection.execute(log.insert(), [as_entry(table.id, *each) for each in numbered])
    await evening.load_again()
    evening.host = evening.watch(ada)
    await settled(evening.table)


def finish_matches(evening, count):
    people = evening.ada.id, evening.bob.id
    with evening.store.engine.begin() as connection:
        for at in range(count):
            result(*people, at=at, table_id=evening.table.id)[1](connection)


async def type_a_secret(evening):
    evening.prompt += 1
    evening.table.play(evening.host, f"1.0.{evening.prompt}", OPTIONS["type"], ["Shangri-La", "x"])
    await settled(evening.table)


def count(evening, table, **where):
    with evening.store.engine.connect() as connection:
        return connection.scalar(select(func.count()).select_from(table).filter_by(**where))


def traces(evening):
    stored = everything_stored(evening.store.engine)
    return [word for word in ("Ada", "ebedea", "Xanadu", "Shangri") if word in stored]


def names(table):
    return [who and who.name for who in table.seating.seats]


@on_sqlite
async def test_eight_renames_change_no_entry_and_load_no_table(evening, monkeypatch):
    await chat(evening, 30)
    follow_changes(evening)
    his = evening.watch(evening.bob)
    await settled(evening.table)
    before = log_of(evening.store.engine, evening.table.id)
    monkeypatch.delattr(type(evening.store.log), "load")

    with rows_changed(evening.store.engine) as changed:
        for number in range(8):
            await identity.rename(evening.store, evening.ada.id, f"Ugo {number}")

    assert sum(changed) == 8
    assert log_of(evening.store.engine, evening.table.id) == before
    shown = [frame for frame in his.line if frame["type"] == "state"][-1]
    assert shown["view"]["table"]["seats"][0]["name"] == "Ugo 7"
    assert {line["name"] for line in shown["log"] if line["type"] == "chat"} == {"Ugo 7", "Bob"}


@on_sqlite
async def test_a_silent_players_new_name_is_one_patch(evening):
    follow_changes(evening)
    await identity.rename(evening.store, evening.bob.id, "Ugo")
    (operation,) = evening.host.line[-1]["ops"]
    assert (operation["path"], operation["value"]) == ("/table/seats/1/name", "Ugo")


@on_sqlite
async def test_an_entry_with_an_old_name_does_not_bring_it_back(evening):
    follow_changes(evening)
    seating = evening.table.seating
    await identity.rename(evening.store, evening.bob.id, "Ugo")
    await evening.table.request(lambda _: [Amendment(seating)])
    assert names(evening.table)[1] == "Ugo"


async def test_a_rename_that_is_killed_is_right_at_the_table_and_reaches_syncs(evening):
    store = evening.store
    finish_matches(evening, 25)
    synced = await store.matches.present()

    with rows_changed(store.engine) as changed:
        with killed_after(store, 1), pytest.raises(StoreError):
            await identity.rename(store, evening.ada.id, "Ugo")
        await evening.load_again()
        assert names(evening.table)[0] == "Ugo"
        assert (await evening.cache.open_tables(evening.bob.id))[0].names[0] == "Ugo"
        await store.erasures.finish_those_due(scrubbed)

    resent = await store.matches.changes(MatchFilter(), 100, synced)
    assert [match.players[0].name for match in resent.items] == ["Ugo"] * 25
    assert max(changed) <= AT_ONCE + 3


async def test_erasing_changes_only_a_few_rows_at_a_time(evening):
    await chat(evening, 100)
    finish_matches(evening, 45)

    with rows_changed(evening.store.engine) as changed:
        await identity.erase(evening.store, evening.ada.id)

    assert not traces(evening)
    # Each match has its revision, its seat, a former seat and a step of the player's progress.
    assert max(changed) <= 4 * AT_ONCE + 2
    assert count(evening, match_seats, player_id=None) == 45
    assert count(evening, progress) == count(evening, progress, player_id=evening.bob.id) == 45


async def test_an_erasure_that_is_killed_after_every_commit_still_ends(evening):
    store = evening.store
    await type_a_secret(evening)
    await chat(evening, 20)
    finish_matches(evening, 25)

    with killed_after(store, 1), pytest.raises(StoreError):
        await identity.erase(store, evening.ada.id)
    assert await store.players.by_id(evening.ada.id) is None
    assert traces(evening)
    kills = 0
    while traces(evening):
        kills += 1
        assert kills < 20
        with killed_after(store, 1):
            await store.erasures.finish_those_due(scrubbed)

    assert kills > 4
    assert count(evening, match_seats, player_id=evening.ada.id) == 0
    await evening.load_again()
    assert evening.table.status == "playing"
    assert {remark.text for remark in evening.table.state.chat} == {"…", "hi ?"}


@on_sqlite
@pytest.mark.parametrize(("lines", "reach"), [(0, 99), (4, 99), (5, 99), (0, 2), (0, 3), (0, 4)])
async def test_a_page_may_end_anywhere_near_a_match(evening, lines, reach, monkeypatch):
    monkeypatch.setattr(mentions, "_REACH", reach)
    await type_a_secret(evening)
    await evening.choose("end")
    for _ in range(lines):
        evening.table.act(evening.host, actions.remark, "Xanadu", None)
    await evening.table.start(evening.ada)
    await evening.table.reseat(lambda seating: seating.relinked(evening.ada))

    await identity.erase(evening.store, evening.ada.id)

    assert not traces(evening)
    evening.cache.close()
    table = await evening.cache.table(evening.table.code)
    assert (table.status, table.seating.bots.keys()) == ("playing", {0, 2})


async def test_a_node_that_has_not_heard_cannot_record_a_result_for_them(evening):
    await type_a_secret(evening)
    his = evening.watch(evening.bob)
    await settled(evening.table)
    await identity.erase(evening.store, evening.ada.id)

    evening.send("end")

    await until(lambda: evening.table.seating.seat_of(evening.ada.id) is None)
    await settled(evening.table)
    assert count(evening, matches) == count(evening, standings) == 0
    assert log_of(evening.store.engine, evening.table.id)[-1].kind == ERASURE
    assert not traces(evening)
    assert "error" not in his.line.kinds()


async def test_a_seat_taken_through_such_a_node_is_erased_soon_after(evening, monkeypatch):
    store = evening.store
    await identity.erase(store, evening.ada.id)
    lobby = await evening.cache.create(evening.bob, "quiz", 3, {})
    await lobby.sit(evening.ada)
    assert traces(evening)
    follow_changes(evening)

    later = erasing_work.now() + erasing_work.WATCHED_SECONDS * 1000
    monkeypatch.setattr(erasing_work, "now", lambda: later)
    await store.erasures.finish_those_due(scrubbed)

    assert not traces(evening)
    assert count(evening, erasures) == 0
    await until(lambda: names(lobby) == ["Bob", None, None])


@on_sqlite
async def test_the_bot_that_took_their_seat_leaves_with_the_result(evening):
    follow_changes(evening)
    await identity.erase(evening.store, evening.bob.id)
    await until(lambda: 1 in evening.table.seating.bots)
    await settled(evening.table)
    assert len(set(names(evening.table)[1:]) & set(BOT_NAMES)) == 2

    await evening.choose("end")

    assert evening.table.seating.seats[1] is None
    await evening.load_again()
    assert (evening.table.status, evening.table.seating.seats[1]) == ("finished", None)
    cleo, _ = await evening.store.players.create("Cleo")
    assert await evening.table.sit(cleo) == 1


@on_sqlite
async def test_a_closed_table_is_downloaded_and_erased(evening, tmp_path):
    await chat(evening, 1)
    await evening.store.log.close(evening.table.code)

    words = await identity.words_of(evening.store, evening.ada.id)
    await identity.erase(evening.store, evening.ada.id)

    assert words == {"chat": ["Xanadu"], "typed": [], "names_at_tables": ["Ada", "Zebedea"]}
    assert not traces(evening)
    files = b"".join(file.read_bytes() for file in tmp_path.glob("tavolata.db*"))
    assert (b"Bob" in files, b"Xanadu" in files, b"ebedea" in files) == (True, False, False)


@on_sqlite
async def test_a_damaged_entry_does_not_stop_an_erasure(evening):
    await chat(evening, 1)
    with evening.store.engine.begin() as connection:
        connection.execute(log.update().filter_by(kind=MOVE).values(body=b'{"text"'))
        connection.execute(log.update().filter_by(number=1).values(body=b"{"))
    await identity.erase(evening.store, evening.ada.id)
    assert not traces(evening)
