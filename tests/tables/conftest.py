import pytest

from app.store import Store
from tests.support.server import migrated_in
from tests.tables.evening import Evening
from tests.tables.quiz import register


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def evening(tmp_path, monkeypatch):
    register(monkeypatch)
    store = Store(migrated_in(tmp_path))
    store.start()
    evening = Evening()
    await evening.begin(store)
    yield evening
    evening.cache.close()
    await store.close()
