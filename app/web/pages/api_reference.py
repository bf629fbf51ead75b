"""The OpenAPI schema as a plain page. The usual viewers need another host, or inline styles."""

import json
from typing import Any

from fastapi import Response
from markupsafe import Markup

from app.web.pages.rendering import Visit
from app.web.routing import Router

router = Router()


@router.get("/api/v1/docs")
async def api_reference(page: Visit) -> Response:
    # Not at the top: it is slow to import, and the first page has no Markdown.
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("zero").enable("backticks")

    def prose(described: dict[str, Any]) -> Markup:
        return Markup(markdown.renderInline(described.get("description", "")))

    schema = page.request.app.openapi()
    topics: dict[str, list[dict[str, Any]]] = {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            route = {**operation, "method": method.upper(), "path": path}
            topics.setdefault(operation.get("tags", ["other"])[0], []).append(route)
    return page.render("api.html", schema=schema, topics=topics, prose=prose, shape=_shape)


def _shape(schema: dict[str, Any]) -> Markup:
    """A type in a few words, with links to the named ones."""
    if reference := schema.get("$ref"):
        return Markup('<a href="#{0}">{0}</a>').format(reference.rpartition("/")[2])
    if choices := schema.get("anyOf"):
        return Markup(" or ").join(map(_shape, choices))
    if values := schema.get("enum"):
        return Markup(" or ").join(map(json.dumps, values))
    if items := schema.get("items"):
        return Markup("list of {}").format(_shape(items))
    kind = Markup.escape(schema.get("format") or schema.get("type", "anything"))
    if "minimum" in schema and "maximum" in schema:
        return kind + f", {schema['minimum']:g} to {schema['maximum']:g}"
    return kind
