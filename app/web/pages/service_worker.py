"""The script that shows turn alerts. A browser keeps it by its address, which must never change."""

from fastapi import Response

from app.web.assets import files
from app.web.routing import Router

router = Router()


@router.get("/service-worker.js")
async def service_worker() -> Response:
    script = files()["js/slow/service-worker.js"]
    return Response(script, headers={"Cache-Control": "no-cache"}, media_type="text/javascript")
