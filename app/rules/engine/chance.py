"""Chance that follows from a secret seed, by SHAKE-128: the same in every version of Python."""

import struct
from collections.abc import Sequence
from hashlib import shake_128
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """The n-th draw is a hash of the seed and n, so the whole state is one counter."""

    __slots__ = ("draws", "seed")

    def __init__(self, seed: str, draws: int = 0) -> None:
        self.seed = seed
        self.draws = draws

    def _bytes(self, size: int) -> bytes:
        self.draws += 1
        return shake_128(f"{self.seed}:{self.draws}".encode()).digest(size)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. With 128 bits, the modulo's bias is nil."""
        return int.from_bytes(self._bytes(16), "little") % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        size = len(items)
        keys = list(struct.unpack(f"<{size}Q", self._bytes(8 * size)))
        return [items[index] for index in sorted(range(size), key=keys.__getitem__)]
