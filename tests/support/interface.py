"""What a version of Tavolata offers to other programs, as plain data.

`scripts/snapshot-interface` stores it for a release, and tests/compatibility holds later code to
it. Taking a snapshot relies on nothing but the package, so it also runs in an older checkout.
"""

import ast
import inspect
import json
import pkgutil
import sys
import tempfile
import typing
from importlib import import_module
from pathlib import Path

import msgspec
import typer

PACKAGES = ("app", "tavolata")
_SIMPLE = (bool, int, float, str, type(None))


def snapshot():
    modules = [import_module(name) for name in module_names()]
    return {
        "python": {module.__name__: names_of(module) for module in modules},
        "commands": commands(),
        "settings": settings(),
        "frames": frames(),
        "arrays": stored_arrays(modules),
        **web(),
    }


def module_names():
    for package in filter(lambda name: Path(name).is_dir(), PACKAGES):
        yield package
        found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        yield from (module.name for module in found if "._" not in module.name)


# Python


def names_of(module):
    """The public names that a module defines or lists in `__all__`."""
    names = set(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                names |= {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
    return {name: describe(getattr(module, name)) for name in sorted(names) if name[0] != "_"}


def describe(value):
    """A function's parameters, a class's members, or None for any other value."""
    if inspect.isclass(value) and _is_ours(value):
        return members_of(value)
    if inspect.isroutine(value) or hasattr(value, "__wrapped__"):
        return parameters_of(value) if _is_ours(value) else None
    return None


def members_of(cls):
    members = {"()": parameters_of(cls)}
    for base in filter(_is_ours, cls.__mro__):
        names = {*vars(base), *vars(base).get("__annotations__", ())} - {"model_config"}
        for name in sorted(name for name in names if name[0] != "_"):
            value = getattr(cls, name, None)
            members[name] = describe(value) if inspect.isroutine(value) else None
    return members


def parameters_of(function):
    """Such as `["seat", "count=1", "*", "face_up=False"]`. An elaborate default is `...`."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    written = []
    # A renamed argument still answers to its released name.
    called = function.__init__ if inspect.isclass(function) else function
    old_names = getattr(called, "renamed_arguments", {})
    for each in parameters:
        if each.kind is each.KEYWORD_ONLY and not any(name[0] == "*" for name in written):
            written.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        default = repr(each.default) if type(each.default) in _SIMPLE else "..."
        name = old_names.get(each.name, each.name)
        written.append(stars + name + ("" if each.default is each.empty else f"={default}"))
    return written


def _is_ours(value):
    return str(getattr(value, "__module__", "")).partition(".")[0] in PACKAGES


def stored_arrays(modules):
    """The tag and the field order of each Struct that is stored as an array."""
    return {
        f"{module.__name__}:{name}": [value.__struct_config__.tag, *value.__struct_fields__]
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, msgspec.Struct)
        and value.__module__ == module.__name__
        and value.__struct_config__.array_like
    }


# The command line


def commands():
    """Each command's arguments, in order, and its flags."""
    from app.cli import cli

    def walk(command, path):
        yield path, [_parameter(each) for each in command.params]
        for name in command.list_commands(None) if hasattr(command, "commands") else ():
            yield from walk(command.get_command(None, name), f"{path} {name}")

    return dict(walk(typer.main.get_command(cli), "tavolata"))


def _parameter(parameter):
    default = parameter.default if type(parameter.default) in _SIMPLE else None
    return {
        "name": parameter.opts[0] if parameter.param_type_name == "option" else "argument",
        "required": parameter.required,
        "default": default,
        "variable": parameter.envvar,
    }


def settings():
    from app.settings import Settings

    return sorted(Settings.model_fields)


# The network


def frames():
    """Each frame that a client may send, with its fields and whether they are required."""
    from app.web.socket import Frame

    return {
        frame.__struct_config__.tag: {
            field.name: field.required for field in msgspec.structs.fields(frame)
        }
        for frame in typing.get_args(Frame)
    }


def web():
    from app.settings import Settings
    from app.web.application import create_app
    from app.web.pages import router

    with tempfile.TemporaryDirectory() as scratch:
        app = create_app(Settings(database=f"sqlite:///{scratch}/tavolata.db"))
        app.state.store.engine.dispose()
    schema = app.openapi()
    routes = {
        f"{method.upper()} {path}": _operation(operation, schema)
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    }
    return {"routes": routes, "pages": sorted(_paths(router))}


def _paths(router):
    for route in router.routes:
        yield from (
            _paths(route.original_router) if hasattr(route, "original_router") else [route.path]
        )


def _operation(operation, schema):
    """What a route takes and gives, as dotted paths such as `body.house.pace`."""
    takes = {
        f"{each['in']}.{each['name']}": each["required"] for each in operation.get("parameters", ())
    }
    for content in operation.get("requestBody", {}).get("content", {}).values():
        takes |= {
            path: required for path, required, _ in _fields(content["schema"], schema, "body")
        }
    gives = {}
    for status, response in operation["responses"].items():
        for media, content in response.get("content", {"": {}}).items() if status < "3" else ():
            for path, _, kind in _fields(content.get("schema", {}), schema, f"{status} {media}"):
                gives.setdefault(path, set()).add(kind)
    return {"takes": takes, "gives": {path: sorted(kinds) for path, kinds in gives.items()}}


def _fields(node, schema, path, required=False):
    if "$ref" in node:
        node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
    if "anyOf" in node:
        for choice in node["anyOf"]:
            yield from _fields(choice, schema, path, required)
        return
    yield path, required, node.get("type", "any")
    for name, child in node.get("properties", {}).items():
        yield from _fields(child, schema, f"{path}.{name}", name in node.get("required", ()))
    if isinstance(node.get("items"), dict):
        yield from _fields(node["items"], schema, f"{path}[]")


def dumps(value, depth=3):
    """JSON with a line for each name, so that it can be read and searched."""
    if not (depth and isinstance(value, dict) and value):
        return json.dumps(value, ensure_ascii=False)
    lines = (f"{json.dumps(key)}: {dumps(each, depth - 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    with open(sys.argv[1], "x", encoding="utf-8") as file:
        print(dumps(snapshot()), file=file)
