"""A position between two steps, as JSON. It holds the seed and every face: never send it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from app.rules.engine.cards import At, Card, Face
from app.rules.engine.game import Game
from app.rules.engine.info import Setup
from app.rules.engine.text import as_json


class _Checkpoint(Struct, array_like=True, omit_defaults=True):
    setup: Setup
    draws: int
    last_serial: int
    last_batch: int
    #: For each card: face, serial, at, shown, known, batch.
    zones: dict[str, list[tuple[str, int, At, int, int, int]]]
    state: Raw
    out_of_time: bool = False


_encode = json.Encoder(enc_hook=as_json).encode
_decode = json.Decoder(_Checkpoint).decode


@cache
def _state_decoder(state_type: type) -> json.Decoder[Any]:
    return json.Decoder(state_type, dec_hook=lambda _, id: Face.named(id))


def save(game: Game) -> bytes:
    zones = {
        zone.id: [(c.face.id, c.serial, c.at, c.shown, c.known, c.batch) for c in zone]
        for zone in game.all_zones
    }
    counters = (game.chance.draws, game.last_serial, game.last_batch)
    state = Raw(_encode(game.state))
    return _encode(_Checkpoint(game.setup, *counters, zones, state, game.out_of_time))


def load(rules: type[Game], checkpoint: bytes) -> Game:
    saved = _decode(checkpoint)
    setup = saved.setup
    if any(option.name not in setup.options for option in rules.info.options):
        setup = replace(setup, options=rules.info.with_defaults(setup.options))
    game = rules(setup)
    game.out_of_time = saved.out_of_time
    game.chance.draws = saved.draws
    game.last_serial, game.last_batch = saved.last_serial, saved.last_batch
    state_type: type = type(game.state)
    game.state = _state_decoder(state_type).decode(saved.state)
    named = Face.named
    for zone in game.all_zones:
        zone += [
            Card(named(face), zone, serial, at, shown, known, batch)
            for face, serial, at, shown, known, batch in saved.zones.get(zone.id, ())
        ]
        zone.exposed = True
    return game


def set_variables(game: Game, values: Mapping[str, object]) -> None:
    """Change some of a game's variables to values that are written as they are stored."""
    state_type: type = type(game.state)
    if unknown := values.keys() - set(game.state.__struct_fields__):
        raise ValueError(f"the game has no variable {', '.join(sorted(unknown))}")
    stored = json.decode(_encode(game.state))
    game.state = _state_decoder(state_type).decode(_encode({**stored, **values}))
