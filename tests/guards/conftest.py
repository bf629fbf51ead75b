from contextlib import ExitStack

import pytest

from tests.support.server import serving
from tests.tables.quiz import register


@pytest.fixture
def quiz(monkeypatch):
    register(monkeypatch)


@pytest.fixture
def serve(tmp_path):
    """Starts a server with these settings, and with rate limits on unless told."""
    with ExitStack() as servers:
        yield lambda **settings: servers.enter_context(
            serving(tmp_path, **{"rate_limits": True} | settings)
        )
