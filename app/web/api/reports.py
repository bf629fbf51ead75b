"""The Report button."""

from fastapi import Request
from pydantic import Field

from app.admin.reporting import report
from app.web.api.tables import Body
from app.web.context import cache_of, required_player, store_of
from app.web.routing import Router

router = Router(tags=["tables"])


class NewReport(Body):
    player: str = Field(description="The id of someone who sits or has spoken at this table")
    text: str | None = Field(default=None, description="Their chat line. Without it, their name.")


@router.post("/tables/{code}/reports", status_code=204)
async def report_to_operator(code: str, body: NewReport, request: Request) -> None:
    """Show a name or a chat line to the server's operator. Its author is not told."""
    me = await required_player(request)
    table = await cache_of(request).table(code, me.id)
    await report(store_of(request), table, me.id, body.player, body.text)
