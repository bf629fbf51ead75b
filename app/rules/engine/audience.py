"""Who may see a thing, as a bit mask: one bit a seat, one for spectators, one for the record."""

Audience = int

MAX_SEATS = 8

NOBODY: Audience = 0
SPECTATORS: Audience = 1 << MAX_SEATS
#: The replay of a finished match with every card open. No live viewer has this bit.
RECORD: Audience = SPECTATORS << 1
EVERYONE: Audience = (RECORD << 1) - 1


def only(*seats: int) -> Audience:
    """The audience made of these seats."""
    audience = NOBODY
    for seat in seats:
        audience |= 1 << seat
    return audience


def all_but(*seats: int) -> Audience:
    """Everyone, spectators included, except these seats."""
    return EVERYONE & ~only(*seats)


def viewer_at(seat: int | None) -> Audience:
    """The single bit of whoever looks from this seat; no seat means a spectator."""
    return SPECTATORS if seat is None else 1 << seat


def seat_of(viewer: Audience) -> int | None:
    return None if viewer >= SPECTATORS else viewer.bit_length() - 1
