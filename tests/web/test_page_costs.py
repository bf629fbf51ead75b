"""What keeps the records' pages quick, counted and not timed."""

import pytest
from sqlalchemy import event

from app.store.records import visibility
from tests.support.pages import read


@pytest.mark.parametrize(
    ("path", "most_statements"),
    [
        ("/matches?player=ada&opponent=bob", 7),
        ("/players/ada", 8),
        ("/leaderboards?game=leader", 2),
    ],
)
def test_a_page_runs_few_statements_and_never_rebuilds_the_privacy_rule(
    server, books, monkeypatch, path, most_statements
):
    reader, statements = server.guest("Reader"), []
    books.finish("ada", "bob", "cy", "di")
    read(server, path, **reader.headers)
    monkeypatch.delattr(visibility, "_visible_to_player")

    @event.listens_for(books.engine, "before_cursor_execute")
    def count(_connection, _cursor, statement, parameters, *_):
        # The server's own polling asks about none of these.
        if any(value in str(parameters) for value in ("'ada'", "'leader'", reader.id)):
            statements.append(statement)

    assert "bob" in read(server, path, **reader.headers)
    assert 0 < len(statements) <= most_statements


def test_the_leaderboard_skips_escaping_its_numbers_but_never_a_name(server, books):
    books.finish(server.guest("<i>Eva").id, "bob")
    page = read(server, "/leaderboards?game=leader")
    assert "&lt;i&gt;Eva" in page.partition("<tbody>")[2]
    assert "<i>Eva" not in page
