from contextlib import ExitStack

import pytest

from tests.support import postgresql
from tests.support.records import Books
from tests.support.server import serving


@pytest.fixture(scope="module", params=["sqlite", pytest.param("pg", marks=pytest.mark.postgresql)])
def server(request, tmp_path_factory):
    """One for a whole file, since each test makes a club of its own."""
    with ExitStack() as stack:
        settings = {}
        if request.param == "pg":
            shared = request.getfixturevalue("shared_postgresql")
            settings["database"] = stack.enter_context(postgresql.empty_database(shared))
        yield stack.enter_context(serving(tmp_path_factory.mktemp("clubs"), **settings))


@pytest.fixture(scope="module")
def books(server):
    return Books(server)
