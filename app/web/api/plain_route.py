"""A quicker way through FastAPI, for the routes that every match takes."""

from collections.abc import Callable, Coroutine
from inspect import signature
from typing import Any, get_args

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class PlainRoute(APIRoute):
    """For an endpoint that takes `request`, a model as `body` and texts from its path, and returns
    a model. Any other endpoint, and any body that is not plainly right, goes FastAPI's own way."""

    def get_route_handler(self) -> Handler:
        usual, endpoint = super().get_route_handler(), self.endpoint
        kinds = {name: each.annotation for name, each in signature(endpoint).parameters.items()}
        body, request = kinds.pop("body", None), kinds.pop("request", None)
        from_path = all(name in self.param_convertors and kinds[name] is str for name in kinds)
        if not (body and request and from_path and self.response_model):
            return usual
        model: type[BaseModel] = (get_args(body) or [body])[0]
        status = self.status_code or 200

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await usual(request)
            try:
                body = model.model_validate_json(await request.body())
            except ValidationError:
                return await usual(request)
            reply: BaseModel = await endpoint(request=request, body=body, **request.path_params)
            return Response(reply.model_dump_json(), status, media_type="application/json")

        return handle
