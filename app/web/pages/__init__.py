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
from app.web.routing import Router, add_routes

error_page = errors.error_page

router = Router(include_in_schema=False)
for _module in (
    history,
    standings,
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
    add_routes(router, _module.router)
