import os

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--to-the-end",
        action="store_true",
        help="in the browser, play every game to its end rather than for a few moves",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI has a browser and every database, so there a test that lacks one is a failure."""
    report = yield
    needs_service = any(item.get_closest_marker(name) for name in ("browser", "postgresql"))
    if report.skipped and needs_service and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"This test may not be skipped in CI. {report.longrepr[2]}"
    return report
