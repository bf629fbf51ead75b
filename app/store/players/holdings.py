"""Moved to `app.store.holdings`."""

from app.store.holdings import PlayerHolding as PlayerHolding
from app.store.holdings import own_rows as own_rows
