"""Checks that a view can be drawn and read: its ids lead somewhere and its texts exist."""

from app import texts
from app.rules.engine.layout import seat_id


def nodes_of(layout, seat):
    """Every node that is drawn for a viewer."""
    pending = [*layout["top"], *layout["centre"]]
    for owner, nodes in enumerate(layout["seats"]):
        pending += [node for node in nodes if owner == seat or not node.get("private")]
    while pending:
        node = pending.pop()
        yield node
        pending += node.get("children", [])
        pending += [place["holds"] for place in node.get("places", []) if "holds" in place]


def check_targets(view):
    """Whatever an option taps, and wherever a piece stands, is on the viewer's table."""
    layout = view["layout"]
    ids = [seat_id(seat) for seat in range(len(layout["seats"]))] + list(view["pieces"])
    grows = False
    for node in nodes_of(layout, view["seat"]):
        ids += [node["id"]] if "id" in node else []
        ids += [place["id"] for place in node.get("places", [])]
        ids += [f"{node['id']}:{slot}" for slot in range(node.get("slots", 0))]
        grows = grows or "grows" in node
        if zone := view["zones"].get(node.get("cards") or node.get("id")):
            ids += zone["cards"]
    assert len(ids) == len(set(ids)), f"ids used twice: {[i for i in ids if ids.count(i) > 1]}"
    assert not any("/" in id or "~" in id for id in ids), "an id must be safe in a JSON pointer"
    options = view["prompt"]["options"] if view["prompt"] else []
    targets = [tap for option in options for tap in option["taps"]]
    targets += [piece["at"] for piece in view["pieces"].values()]
    known = set(ids)
    for target in targets:
        assert target in known or (grows and "," in target), f"{target} is not on the table"
    spelled = [(option["taps"], option["label"], option.get("args")) for option in options]
    spelled = [
        str(s if not s[0] or o.get("confirm") else s[0])
        for s, o in zip(spelled, options, strict=True)
    ]
    assert len(spelled) == len(set(spelled)), f"two options look the same: {sorted(spelled)}"


def texts_in(value):
    """Every text anywhere in a view or in a patch's events."""
    if isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, dict):
        if "key" in value:
            yield value
        if isinstance(value.get("label"), str):
            yield {"key": value["label"], **value.get("args", {})}
        if value.get("face"):
            yield {"key": value["face"]}
        yield from ({"key": key} for key in value.get("samples", ()))
        for item in value.values():
            if isinstance(item, list | dict):
                yield from texts_in(item)


def check_text(info, text):
    """The text exists in every language, and has an argument for each of its blanks."""
    for language in texts.LANGUAGES:
        catalogue = texts.for_game(language, info.deck, info.id)
        assert text["key"] in catalogue, f"no {language} text for {text}"
        message = catalogue[text["key"]]
        for form in [message] if isinstance(message, str) else message.values():
            texts.render({**catalogue, text["key"]: form}, text, names="abcdefgh")


def art_in(value):
    if isinstance(value, dict):
        yield from value.get("art", "").split()
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from art_in(item)
