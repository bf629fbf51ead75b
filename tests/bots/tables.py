"""The tables at which every bot is tried."""

import pytest

from app.rules.registry import games
from app.testing.playing import table_name, tables


def extreme_tables(rules):
    allowed = list(tables(rules))
    return [allowed[0], allowed[-1]]


EXTREME_TABLES = [
    pytest.param(rules, *table, id=table_name(rules, *table))
    for rules in games().values()
    for table in extreme_tables(rules)
]
