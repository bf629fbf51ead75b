"""What a table does when a write fails, loses its number, or the log is damaged."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from app.rules.engine import Refusal
from app.store import StoreError
from app.store.database.schema import log
from app.store.tables.log import REMARK, REMARKS_KEPT
from app.tables.live import cache, commit
from app.tables.live.cache import TableCache
from app.tables.live.viewers import Viewer
from app.tables.model import actions
from tests.tables.evening import Ear, hand, settled, until
from tests.tables.quiz import OPTIONS, WINDOW_SECONDS

pytestmark = pytest.mark.anyio


async def copy_with(evening, player):
    """The table as another node holds it, which hears no notices, and someone who sits there."""
    copy = await TableCache(evening.store.log, pace=1).table(evening.table.code)
    viewer = Viewer(Ear(), player.id)
    copy.join(viewer)
    return copy, viewer


async def stored_hand(evening):
    await evening.load_again()
    return hand(await evening.fresh_state(evening.ada))


@pytest.mark.parametrize("stored", [True, False])
async def test_a_commit_of_unknown_outcome_counts_once_and_nobody_notices(evening, stored):
    evening.fail_commits(1, stored=stored)
    await evening.choose("draw")
    await evening.choose("draw")
    assert evening.host.line.kinds() == ["state", "patch", "patch"]
    assert len(await stored_hand(evening)) == 5


async def test_a_last_move_of_unknown_outcome_records_the_match_once(evening):
    evening.fail_commits(1, stored=True)
    await evening.choose("end")
    assert (evening.host.line.kinds(), evening.table.status) == (["state", "patch"], "finished")
    assert await evening.store.matches.get(evening.match)


async def test_a_write_that_keeps_failing_is_undone_and_the_same_move_then_works(evening):
    evening.fail_commits(2)
    evening.send("draw")
    ear = evening.host.line
    await until(lambda: len(ear) == 3)
    assert ear.kinds() == ["state", "not_saved", "state"]
    assert ear[2]["view"] == ear[0]["view"]
    evening.prompt = 0
    await evening.choose("draw")
    assert ear[3]["type"] == "patch"


async def test_a_table_that_cannot_read_its_log_says_so_and_closes(evening, monkeypatch):
    async def gone(*_):
        raise StoreError("the database is gone")

    monkeypatch.setattr(commit, "RETRY_DELAYS", (0, 0))
    monkeypatch.setattr(evening.store.log, "since_savepoint", gone)
    evening.fail_commits(1)
    evening.send("draw")
    newcomer = evening.watch()
    await until(lambda: evening.host.line.hung_up)
    assert set(evening.host.line.kinds()[1:]) == {"unavailable"}
    assert (newcomer.line.kinds(), newcomer.line.hung_up) == (["unavailable"], True)
    assert not evening.cache.live


async def test_a_move_that_lost_its_prompt_to_another_node_is_stale(evening):
    copy, ada = await copy_with(evening, evening.ada)
    await evening.choose("draw")
    copy.play(ada, "1.0.1", OPTIONS["end"], None)
    await until(lambda: len(ada.line) == 3)
    assert ada.line.kinds() == ["state", "patch", "stale_prompt"]
    assert ada.line[1] == evening.host.line[1]
    assert await evening.store.matches.get(evening.match) is None


async def test_an_answer_that_lost_its_number_is_tried_again_and_the_clock_runs_on(
    evening, monkeypatch
):
    await evening.choose("window")
    copy, bob = await copy_with(evening, evening.bob)
    loop = asyncio.get_running_loop()
    now = loop.time
    monkeypatch.setattr(loop, "time", lambda: now() + 0.5)
    await evening.choose("draw")
    copy.play(bob, bob.line[0]["view"]["prompt"]["id"], "0", None)
    await until(lambda: copy.state.length == evening.table.state.length + 1)
    assert bob.line.kinds() == ["state", "patch"]
    assert copy.state.current.match.prompts.keys() == {2}
    assert copy._timers.seconds_left <= WINDOW_SECONDS - 0.5
    copy.close()


async def test_two_nodes_that_seat_a_bot_at_once_give_two_seats(evening):
    lobby = await evening.cache.create(evening.ada, "quiz", 3, {})
    copy = await TableCache(evening.store.log, pace=1).table(lobby.code)
    seats = await asyncio.gather(*(table.add_bot(evening.ada, "random") for table in (lobby, copy)))
    assert seats == [1, 2]


async def damage(evening, kind, column):
    broken = log.update().filter_by(table_id=evening.table.id, kind=kind).values({column: b"{?"})
    await evening.store.writer.run(lambda connection: connection.execute(broken))
    evening.cache.close()


@pytest.mark.parametrize("column", ["body", "events", "savepoint"])
async def test_a_damaged_match_halts_and_its_table_can_start_another(evening, column):
    await damage(evening, "move", column)
    table = await evening.cache.table(evening.table.code)
    assert table.status == "halted"
    await table.start(evening.ada)
    await evening.load_again()
    assert evening.table.status == "playing"


async def test_a_damaged_seating_is_refused_and_left_out_of_the_open_tables(evening):
    lobby = await evening.cache.create(evening.ada, "quiz", 3, {})
    await damage(evening, "seating", "body")
    with pytest.raises(Refusal) as refused:
        await evening.cache.table(evening.table.code)
    assert refused.value.code == "game_fault"
    assert [table.code for table in await evening.cache.open_tables(evening.ada.id)] == [lobby.code]


async def test_a_table_that_the_operator_closes_turns_everyone_away_for_good(evening, monkeypatch):
    monkeypatch.setattr(cache, "CLOSINGS_SECONDS", 0.01)
    upkeep, code = asyncio.create_task(evening.cache.run()), evening.table.code
    assert await evening.store.log.close(code.upper())
    await until(lambda: evening.host.line.hung_up)
    upkeep.cancel()
    with pytest.raises(Refusal) as refused:
        await evening.cache.table(code, evening.ada.id)
    assert refused.value.code == "unknown_table"
    assert await evening.cache.open_tables(evening.ada.id) == []
    assert not await evening.store.log.close(code)


async def test_a_burst_of_reloads_reads_the_log_twice_and_is_no_failure(evening, monkeypatch):
    monkeypatch.setattr(evening.store.log, "load", load := AsyncMock(wraps=evening.store.log.load))
    for _ in range(8):
        evening.table.reload()
    await settled(evening.table)
    assert (load.await_count, evening.table._committer._failures) == (2, 0)


async def test_loading_a_table_reads_only_the_chat_that_it_shows(evening):
    for number in range(REMARKS_KEPT + 20):
        evening.table.act(evening.host, actions.remark, str(number), None)
    await evening.choose("draw")
    await settled(evening.table)
    stored = await evening.store.log.load(evening.table.id)
    assert [entry.kind for entry in stored.entries].count(REMARK) == REMARKS_KEPT
    length = evening.table.state.length
    await evening.load_again()
    assert [remark.text for remark in evening.table.state.chat] == [*map(str, range(20, 70))]
    assert evening.table.state.length == length
