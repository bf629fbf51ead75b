"""The declared shapes are what is really sent, and the page's types are those shapes."""

import pytest
from msgspec import convert, json

from app.rules.engine.records import encode
from app.rules.engine.shapes import MatchNews, MatchView
from app.rules.engine.views import Patch
from app.rules.registry import games
from app.tables.model.shapes import TableView
from app.testing.playing import RandomMatch, restored, tables
from tests.support import page_types


def fits(value, shape):
    """Converting drops the keys that a shape does not declare, and refuses a wrong type."""
    sent = json.decode(encode(value))
    return json.decode(encode(convert(sent, shape))) == sent


def test_the_pages_types_are_up_to_date():
    assert page_types.FILE.read_text("utf-8") == page_types.source(), "run scripts/page-types"


@pytest.mark.parametrize("rules", games().values(), ids=games())
def test_views_and_events_have_their_declared_shapes(rules):
    played = RandomMatch(rules, *next(tables(rules)), timed=True)
    for count in (1, len(played.records) // 2, len(played.records)):
        assert fits(restored(rules, played.records[:count]).view(1), MatchView)
    shapes = {shape.__annotations__["type"]: shape for shape in MatchNews.__args__}
    by_type = {kind: shape for tag, shape in shapes.items() for kind in tag.__args__}
    for record in played.records[:300]:
        assert all(fits(each, by_type[each["type"]]) for each in Patch(record.events, 1).events)


def test_the_socket_and_the_api_give_the_same_summary(server):
    ada = server.guest()
    code = ada.open_table("leader", bots=1)
    table = ada.connect(code).view["table"]
    assert fits(table, TableView)
    summary = ada.get(f"/tables/{code}").json()
    assert summary == table | {"invite": summary["invite"]}
