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
