"""What listing means for one table. `live/listing.py` makes the list."""

from msgspec.structs import replace

from app.store.database.stamps import now
from app.store.tables.directory import listing_change
from app.store.tables.log import Statements
from app.tables.model.seating import Seating

#: How long a listed table is shown after its last change, even with nobody at it. Its host may be
#: in another app or, at a slow table, gone until tomorrow.
SHOWN_MS = 10 * 60 * 1000
SLOW_SHOWN_MS = 3 * 24 * 60 * 60 * 1000


def listing_rows(table_id: int, old: Seating, new: Seating) -> list[Statements]:
    """What keeps the index of listed tables in step with a change of seating."""
    if not (old.house.listed or new.house.listed):
        return []
    shown_until = now() + (SLOW_SHOWN_MS if new.house.slow else SHOWN_MS)
    return [listing_change(table_id, shown_until if new.house.listed else None)]


def unlisted(seating: Seating) -> Seating:
    return replace(seating, house=replace(seating.house, listed=False))
