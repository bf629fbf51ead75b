import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from app.store.database.connections import open_database
from app.store.database.schema import progress, standings
from app.store.database.stamps import as_datetime
from app.store.records import leaderboards
from app.store.records.matches import MatchFilter, changed
from app.store.records.periods import Period
from tests.support.records import moment, open_books, result
from tests.support.server import PATIENCE, wait_until

PEOPLE = [f"p{number}" for number in range(16)]


@pytest.fixture
def engine(database):
    engine = open_database(database)
    open_books(engine, *PEOPLE)
    yield engine
    engine.dispose()


def commit(engine, statements):
    with engine.begin() as connection:
        statements(connection)


def sync(engine, after):
    with engine.connect() as connection:
        page = changed(connection, MatchFilter(), 200, after)
    return [match.id for match in page.items], page.next


def test_a_result_that_is_written_again_counts_once(engine):
    _, statements = result("p0", "p1")
    with engine.connect() as connection:
        statements(connection)
        connection.rollback()
    commit(engine, statements)
    with pytest.raises(IntegrityError):
        commit(engine, statements)
    with engine.connect() as connection:
        assert connection.scalars(select(standings.c.rated_matches)).all() == [1, 1]


def test_writers_at_once_lose_no_match_and_no_rating(engine):
    results = [result("p0", PEOPLE[1 + n % 3]) for n in range(24)]
    seen, after = [], "0"
    with ThreadPoolExecutor(3) as writers:
        writes = [writers.submit(commit, engine, statements) for _, statements in results]
        for write in writes:
            write.result()
            ids, after = sync(engine, after)
            seen += ids
    assert sorted(seen) == sorted(id for id, _ in results)
    with engine.connect() as connection:
        steps = connection.execute(select(progress).filter_by(player_id="p0").order_by("position"))
        assert [step.rated_matches for step in steps] == list(range(1, 25))


def test_a_slow_commit_is_not_overtaken(postgresql_database):
    engine = open_database(postgresql_database)
    open_books(engine, *PEOPLE)
    (slow, first), (quick, second) = result("p0", "p1"), result("p2", "p3", game="tana")
    written, may_commit = Event(), Event()

    def dawdle(connection):
        first(connection)
        written.set()
        may_commit.wait(PATIENCE)

    def someone_waits():
        waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
        with engine.connect() as connection:
            return connection.exec_driver_sql(waiting + "AND wait_event_type = 'Lock'").first()

    with ThreadPoolExecutor(2) as writers:
        writers.submit(commit, engine, dawdle)
        written.wait(PATIENCE)
        later = writers.submit(commit, engine, second)
        wait_until(lambda: later.done() or someone_waits(), "the second writer")
        meanwhile, after = sync(engine, "0")
        may_commit.set()
    assert meanwhile + sync(engine, after)[0] == [slow, quick]
    engine.dispose()


def test_a_leaderboard_agrees_with_counting_every_match(engine, monkeypatch):
    dice, played = random.Random(8), []
    with engine.begin() as connection:
        for at in range(80):
            people, unrated = dice.sample(PEOPLE[at // 10 :], 3), dice.random() < 0.3
            result(*people, at=at, unrated=unrated)[1](connection)
            ratings = dict(connection.execute(select(*standings.c["player_id", "rating"])).all())
            played.append((people, unrated, ratings))
    monkeypatch.setattr(leaderboards, "FIRST_BATCH", 2)
    monkeypatch.setattr(leaderboards, "FEW_MATCHES", {"rating": 15, "wins": 15})
    for start, end in [(0, 80), (0, 9), (5, 6), (10, 50), (30, 42), (55, 80), (75, 80)]:
        during = played[start:end]
        rated = {person for people, unrated, _ in during if not unrated for person in people}
        seats = Counter(person for people, _, _ in during for person in people)
        expected = {
            "wins": Counter(people[0] for people, _, _ in during),
            "rating": {person: during[-1][2][person] for person in rated},
        }
        period = Period(*(as_datetime(moment("2026-01-01") + at) for at in (start, end)))
        for by, scores in expected.items():
            with engine.connect() as connection:
                board = leaderboards.leaders(connection, "leader", by, period, 4)
            settled = Counter(
                it for people, unrated, _ in played[:end] if not unrated for it in people
            )
            order = [(by == "wins" or settled[it] >= 5, score) for it, score in scores.items()]
            top = [score for _, score in sorted(order, reverse=True)[:4]]
            assert [getattr(leader, by) for leader in board] == top
            assert [scores[leader.id] for leader in board] == top
            assert [leader.matches for leader in board] == [seats[leader.id] for leader in board]
