import pytest

from tests.support.operator import operator_of
from tests.support.server import serving


@pytest.fixture
def server(tmp_path, database):
    with serving(tmp_path, database=database, backup_folder=tmp_path / "backups") as server:
        yield server


@pytest.fixture
def operator(server):
    return operator_of(server)
