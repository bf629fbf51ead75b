"""The way into a private server, for a browser."""

from fastapi import Request, Response
from pydantic import BaseModel

from app.web.guards.admission import AdmissionGuard
from app.web.routing import Router

router = Router(tags=["server"])


class Admission(BaseModel):
    passphrase: str


@router.post("/admission", status_code=204)
async def be_admitted(body: Admission, request: Request, response: Response) -> None:
    """Give the passphrase once, for a cookie. A script can send `Tavolata-Passphrase` instead."""
    admission: AdmissionGuard = request.app.state.admission
    for cookie in await admission.pass_for(request, body.passphrase):
        response.raw_headers.append((b"set-cookie", cookie))
