"""A program written against a release keeps working: nothing in its snapshot may go or narrow."""

import json
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from tests.support import interface

SNAPSHOTS = sorted((Path(__file__).parents[1] / "fixtures").glob("interface-*.json"))


@pytest.fixture(params=SNAPSHOTS, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


web = cache(interface.web)


def breaks_in_call(old, new):
    """Why a call that suited the old parameters might not suit the new ones."""
    if old is None or new is None:
        return

    def split(parameters):
        star = next((i for i, each in enumerate(parameters) if each[0] == "*"), len(parameters))
        return parameters[:star], dict(
            each.partition("=")[::2] for each in parameters if each != "*"
        )

    (old_order, old_defaults), (new_order, new_defaults) = split(old), split(new)
    names = [each.partition("=")[0] for each in old_order]
    if [each.partition("=")[0] for each in new_order[: len(names)]] != names:
        yield f"no longer starts with {names}"
    for name, default in old_defaults.items():
        if name not in new_defaults:
            yield f"has lost {name}"
        elif default and new_defaults[name] != default:
            yield f"has another default for {name}"
    for name, default in new_defaults.items():
        if name not in old_defaults and not default and name[0] != "*":
            yield f"now requires {name}"


def breaks_in_name(old, value):
    if isinstance(old, list):
        yield from breaks_in_call(old, interface.parameters_of(value))
    elif isinstance(old, dict):
        members = interface.members_of(value)
        for name, parameters in old.items():
            if name in members:
                yield from (f"{name} {it}" for it in breaks_in_call(parameters, members[name]))
            elif not hasattr(value, name):
                yield f"has lost {name}"


def test_there_is_a_snapshot():
    assert SNAPSHOTS


@pytest.mark.parametrize(
    ("new", "breaks"),
    [
        (["seat", "count=1", "to=None"], False),
        (["seat=0", "count=1", "*", "up=False"], False),
        (["count=1", "seat=0"], True),
        (["seat", "count=2"], True),
        (["seat", "count"], True),
        (["player", "count=1"], True),
        (["seat", "*", "count=1"], True),
        (["seat", "count=1", "*", "up"], True),
    ],
)
def test_the_check_tells_an_addition_from_a_break(new, breaks):
    assert bool([*breaks_in_call(["seat", "count=1"], new)]) == breaks


def test_every_name_is_importable_from_its_place_and_takes_its_arguments(released):
    breaks = []
    for module_name, names in released["python"].items():
        module = import_module(module_name)
        for name, old in names.items():
            found = (
                breaks_in_name(old, getattr(module, name)) if hasattr(module, name) else ["is gone"]
            )
            breaks += [f"{module_name}:{name} {each}" for each in found]
    assert breaks == []


def test_structs_that_are_stored_as_arrays_only_grow_at_the_end(released):
    for place, (tag, *fields) in released["arrays"].items():
        module, name = place.split(":")
        struct = getattr(import_module(module), name)
        assert struct.__struct_config__.array_like, place
        assert struct.__struct_config__.tag == tag, place
        assert list(struct.__struct_fields__[: len(fields)]) == fields, place
        assert len(struct.__struct_fields__) - len(struct.__struct_defaults__) <= len(fields), place


def test_commands_keep_their_flags(released):
    commands = interface.commands()
    for command, old in released["commands"].items():
        new = commands[command]
        assert [each for each in new if each in old] == old, command
        assert not any(each["required"] for each in new if each not in old), command


def test_settings_keep_their_names(released):
    assert set(released["settings"]) <= set(interface.settings())


def test_frames_keep_their_fields(released):
    frames = interface.frames()
    for kind, old in released["frames"].items():
        assert set(old) <= set(frames[kind]), kind
        assert all(old.get(name) for name, required in frames[kind].items() if required), kind


def test_routes_take_and_give_what_they_did(released):
    for route, old in released["routes"].items():
        new = web()["routes"][route]
        assert set(old["takes"]) <= set(new["takes"]), route
        for field, required in new["takes"].items():
            inside_a_new_object = "." in field.partition(".")[2] and (
                field.rpartition(".")[0] not in old["takes"]
            )
            assert not required or old["takes"].get(field) or inside_a_new_object, (route, field)
        for field, kinds in old["gives"].items():
            assert field in new["gives"], (route, field)
            assert kinds == ["any"] or set(new["gives"][field]) <= set(kinds), (route, field)


def test_pages_keep_their_addresses(released):
    assert set(released["pages"]) <= set(web()["pages"])
