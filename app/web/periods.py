"""The period that a request asks for, in the API and in pages alike."""

import re
from datetime import tzinfo

from starlette.requests import HTTPConnection

from app.store.records.dates import AmbiguousDateError
from app.store.records.periods import Period

#: Typed into a URL by hand, since a program would have escaped the colon.
_TIME_OR_OFFSET = re.compile(
    r"(?:^|&)(since|until)=([\d/.-]{8,10})\+((?:0?\d|1[0-4]):(?:00|30|45))(?:&|$)"
)


def period_asked(
    request: HTTPConnection, since: str | None, until: str | None, zone: tzinfo
) -> Period:
    if found := _TIME_OR_OFFSET.search(request.scope["query_string"].decode("latin-1")):
        parameter, day, clock = found.groups()
        readings = f"a + in a URL is a space. Write {day}%2B{clock} for a zone, or {day}T{clock}"
        raise AmbiguousDateError(parameter, "plus", f"{readings} for a time")
    return Period.typed(since, until, zone)
