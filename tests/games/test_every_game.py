"""The checks that a game inherits by being registered, at every table size and option."""

import pytest

from app.rules.registry import games
from app.testing.inherited import USUAL_FLOOR
from tavolata.testing import inherited_checks

#: The games whose rules disclose so often that fewer of their moves can be compared for leaks.
FLOORS = {}

CHECKS = [
    check
    for id, rules in games().items()
    for check in inherited_checks(rules, FLOORS.get(id, USUAL_FLOOR))
]


@pytest.mark.parametrize("check", CHECKS, ids=str)
def test_inherited(check):
    check()
