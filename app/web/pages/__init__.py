"""The HTML pages. Whatever changes something goes through the API, from the page's script."""

from app.web.pages import (
    admin,
    api_reference,
    errors,
    games,
    history,
    lesson,
    listed_tables,
    me,
    replay,
    robots,
    service_worker,
    standings,
    table,
)
from app.web.routing import Router

error_page = errors.error_page

#: Routes are tried in turn. These few are also tried before the API's many, which is faster.
records = Router(include_in_schema=False)
records.include_router(history.router)
records.include_router(standings.router)

router = Router(include_in_schema=False)
for _module in (
    admin,
    api_reference,
    games,
    listed_tables,
    lesson,
    me,
    table,
    replay,
    robots,
    service_worker,
):
    router.include_router(_module.router)
router.include_router(records)
