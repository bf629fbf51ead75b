"""The monster that a seat plays as. In some games its colour is the seat's family."""

from fastapi import Request

from app.web.api.players import Avatar
from app.web.api.tables import Body
from app.web.context import cache_of, required_player
from app.web.routing import Router

router = Router(tags=["tables"])


class AvatarChoice(Body):
    avatar: Avatar


@router.put("/tables/{code}/seats/{seat}/avatar", status_code=204)
async def choose_avatar(code: str, seat: int, body: AvatarChoice, request: Request) -> None:
    """Between matches, pick your seat's monster or your child's. A bot gives up its colour."""
    player = await required_player(request)
    table = await cache_of(request).table(code, player.id)
    await table.reseat(lambda seating: seating.with_avatar(player, seat, body.avatar))
