"""What a visitor sees instead of a problem document."""

from fastapi import Request, Response

from app.web.pages.rendering import Page


async def error_page(request: Request, status: int) -> Response:
    # Nobody is looked up, since the database may be what failed.
    page = Page(request, me=None)
    if status >= 500:
        problem = "broken"
    elif request.url.path.startswith((f"{page.base}/t/", f"{page.base}/join")):
        problem = "no_table"
    else:
        problem = "not_found"
    return page.render("error.html", status=status, problem=problem)
