import os

import pytest

from app.store.database.connections import open_database
from app.web.pages import catalogue
from tests.support import postgresql
from tests.support.server import database_in, migrated_in


def pytest_addoption(parser):
    parser.addoption(
        "--kills", type=int, default=4, help="how often the fault test kills the server"
    )
    parser.addoption(
        "--to-the-end",
        action="store_true",
        help="in the browser, play every game to its end rather than for a few moves",
    )


@pytest.fixture(autouse=True)
def fresh_catalogue():
    """An earlier test may have had it cached with a game that is no longer there."""
    catalogue.listings.cache_clear()
    catalogue.filters.cache_clear()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])
def database(request, tmp_path):
    """The address of an empty database. The test runs once with each kind.

    For a `server` fixture it has its schema already, which saves running the migrations.
    """
    migrated = "server" in request.fixturenames
    if request.param == "sqlite":
        return (migrated_in if migrated else database_in)(tmp_path)
    return request.getfixturevalue("migrated_postgresql" if migrated else "postgresql_database")


@pytest.fixture
def migrated_postgresql(shared_postgresql, postgresql_template):
    with postgresql.empty_database(shared_postgresql, postgresql_template) as url:
        yield url


@pytest.fixture(scope="session")
def postgresql_template(shared_postgresql):
    """The name of a database that has today's schema."""
    with postgresql.empty_database(shared_postgresql) as url:
        open_database(url).dispose()
        yield url.rpartition("/")[2]


@pytest.fixture
def postgresql_database(shared_postgresql):
    """The address of an empty database on the server that all tests share."""
    with postgresql.empty_database(shared_postgresql) as url:
        yield url


@pytest.fixture
def own_postgresql():
    """A server that this test may stop and start. Its `url` is an empty database."""
    with _new_postgresql() as server:
        yield server


@pytest.fixture(scope="session")
def shared_postgresql():
    if url := os.environ.get(postgresql.SHARED):
        yield url
    else:
        with _new_postgresql() as server:
            yield server.url


def _new_postgresql():
    if not postgresql.binaries():
        pytest.skip("PostgreSQL is not installed")
    return postgresql.PostgreSQL()


def pytest_itemcollected(item):
    if {"shared_postgresql", "own_postgresql"} & set(item.fixturenames):
        item.add_marker("postgresql")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI has a browser, nginx and PostgreSQL, so there a test that lacks one is a failure."""
    report = yield
    needs_service = any(
        item.get_closest_marker(name) for name in ("browser", "nginx", "postgresql")
    )
    if report.skipped and needs_service and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"This test may not be skipped in CI. {report.longrepr[2]}"
    return report
