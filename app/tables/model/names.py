"""A log keeps each name as it was at the time. A table shows the names that people have today."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.store.players.accounts import NOBODY
from app.tables.model.avatars import BOT_NAMES, colour_of
from app.tables.model.chat import Remark
from app.tables.model.seating import Occupant, Seating
from app.tables.model.settings import HELPER


class TableNames(dict[str, str]):
    """Of everyone who has sat at a table, by their id. It learns newcomers' from their entries."""

    #: At a tournament's table, the names that the organiser has given come first.
    _aliases: Mapping[str, str] = {}

    def in_seating(self, seating: Seating) -> Seating:
        if seating.tournament:
            self._aliases = seating.tournament.aliases
        seats = tuple(who and self._occupant(who, seating) for who in seating.seats)
        if seating.loans:
            named = (replace(it, name=self.setdefault(it.player, it.name)) for it in seating.loans)
            seating = replace(seating, loans=tuple(named))
        return seating if seats == seating.seats else replace(seating, seats=seats)

    def in_remark(self, remark: Remark) -> Remark:
        player = remark.player or ""
        name = self._aliases.get(player) or self.get(player, remark.name)
        return remark if name == remark.name else replace(remark, name=name)

    def _occupant(self, who: Occupant, seating: Seating) -> Occupant:
        if who.player:
            name = self._aliases.get(who.player) or self.setdefault(who.player, who.name)
            return who if name == who.name else replace(who, name=name)
        # Version 0.1.0 left a bot of this name in an erased player's seat.
        return successor_to(who, seating) if who.name == NOBODY else who


def successor_to(erased: Occupant, seating: Seating) -> Occupant:
    """The bot that finishes an erased player's match. It is the same one whenever it is asked."""
    taken = {who.name for who in seating.occupants}
    # Each monster at a table has a colour of its own, and so starts from a name of its own.
    start = 2 * colour_of(erased.avatar)
    name = next(name for name in (*BOT_NAMES[start:], *BOT_NAMES) if name not in taken)
    return Occupant(name, erased.avatar, bot=HELPER, leaving=True)


def without_successors(seating: Seating) -> Seating:
    """Such a bot gives the seat up once its match is over."""
    if not any(who.leaving for who in seating.occupants):
        return seating
    seats = tuple(None if who and who.leaving else who for who in seating.seats)
    return replace(seating, seats=seats)
