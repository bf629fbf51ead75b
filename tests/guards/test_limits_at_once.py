"""A limit on what a player may have holds for many requests at once, on one node or two."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from app.store.players.accounts import MOST_CHILDREN
from app.store.players.devices import MOST_SCRIPTS
from tests.support.server import ok, serving

MOST_TABLES = 3


@pytest.fixture
def servers(database, tmp_path):
    limits = {"rate_limits": True, "tables_per_player": MOST_TABLES, "database": database}
    with ExitStack() as stack:
        count = 1 if database.startswith("sqlite") else 2
        yield [stack.enter_context(serving(tmp_path, **limits)) for _ in range(count)]


def at_once(servers, guest, times, route, **body):
    """How many were granted, and the codes of the refusals."""

    def ask(number):
        http = servers[number % len(servers)].http
        response = http.post(f"/api/v1{route}", json=body, headers=guest.headers)
        return "granted" if response.is_success else response.json()["code"]

    with ThreadPoolExecutor(times) as pool:
        return Counter(pool.map(ask, range(times)))


def test_children_tokens_tables_and_recovery_codes(servers):
    ada = servers[0].guest()

    children = at_once(servers, ada, 12, "/me/children", name="Mia")
    scripts = at_once(servers, ada, MOST_SCRIPTS + 5, "/me/tokens", name="A script")
    tables = at_once(servers, ada, 12, "/tables", game="leader", seats=2)
    codes = at_once(servers, ada, 12, "/me/recovery-code")

    assert children == {"granted": MOST_CHILDREN, "too_many_children": 12 - MOST_CHILDREN}
    assert scripts == {"granted": MOST_SCRIPTS, "too_many_tokens": 5}
    assert tables == {"granted": MOST_TABLES, "too_many_tables": 12 - MOST_TABLES}
    assert codes == {"granted": 12}
    kinds = Counter(access["kind"] for access in ok(ada.get("/me/data"))["tokens"])
    assert kinds["recovery"] == 1
