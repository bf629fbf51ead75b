"""The way into a private server, for a browser."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from app.web.guards.door import Door

router = APIRouter(tags=["server"])


class Admission(BaseModel):
    passphrase: str


@router.post("/admission", status_code=204)
async def be_admitted(body: Admission, request: Request, response: Response) -> None:
    """Give the passphrase once, for a cookie. A script can send `Tavolata-Passphrase` instead."""
    door: Door = request.app.state.door
    for cookie in await door.pass_for(request, body.passphrase):
        response.raw_headers.append((b"set-cookie", cookie))
