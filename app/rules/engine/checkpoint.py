"""A position between two steps, as JSON. It holds the seed and every face: never send it."""

from functools import cache
from typing import Any

from msgspec import Raw, Struct, json

from app.rules.engine.cards import At, Card, Face
from app.rules.engine.game import Game
from app.rules.engine.info import Setup


class _Checkpoint(Struct, array_like=True):
    setup: Setup
    draws: int
    last_serial: int
    last_batch: int
    #: For each card: face, serial, at, shown, known, batch.
    zones: dict[str, list[tuple[str, int, At, int, int, int]]]
    state: Raw


_encode = json.Encoder(enc_hook=lambda face: face.id).encode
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
    return _encode(_Checkpoint(game.setup, *counters, zones, Raw(_encode(game.state))))


def load(rules: type[Game], checkpoint: bytes) -> Game:
    saved = _decode(checkpoint)
    game = rules(saved.setup)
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
