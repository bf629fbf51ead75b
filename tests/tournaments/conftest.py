import pytest

from tests.support.server import serving
from tests.tables.quiz import register


@pytest.fixture
def server(tmp_path, database, monkeypatch):
    register(monkeypatch)
    with serving(tmp_path, database=database) as server:
        yield server


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One server on SQLite, for what does not depend on the database."""
    with pytest.MonkeyPatch.context() as patch, serving(tmp_path_factory.mktemp("cup")) as server:
        register(patch)
        yield server
