import pytest

from tests.support.records import Books
from tests.support.server import serving
from tests.tables.quiz import register


@pytest.fixture
def server(tmp_path, database):
    with serving(tmp_path, database=database) as server:
        yield server


@pytest.fixture
def quiz(monkeypatch):
    register(monkeypatch)


@pytest.fixture
def books(server):
    return Books(server)


@pytest.fixture
def sqlite_server(tmp_path):
    """For what does not depend on the database."""
    with serving(tmp_path) as server:
        yield server
