"""Giving up a seat, or being removed from it, with or without a match on the table."""

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.tables.model import hosting, lending, votes
from app.tables.model.avatars import pick_bot_name
from app.tables.model.facts import Amendment, Fact
from app.tables.model.orders import organisers_only
from app.tables.model.seating import Occupant, Seating
from app.tables.model.settings import HELPER
from app.tables.model.state import TableState

#: How many removed people a table remembers, in order to tell them.
REMOVALS_KEPT = 8


def vacate(state: TableState, by: Player, seat: int) -> list[Fact]:
    """A result stays on the table for the others. In mid-match, a bot takes the cards."""
    old = state.seating
    if old.seat_for(by.id) == seat != old.seat_of(by.id):
        return lending.give_up(state, by)
    new = old.without(by, seat)
    if old.tournament:
        raise organisers_only()
    gone = frozenset(old.people.keys() - new.people.keys())
    leaver = old.seats[seat]
    is_removal = bool(leaver and by.id not in (leaver.player, leaver.guardian))
    if is_removal:
        new = _remembering(new, [old.people[each] for each in sorted(gone)])
    if new.host != old.host:
        here = filter(state.presence.in_person, new.grown_ups.values())
        new = replace(new, host=next(here, new.host))
    if not (gone and state.status in ("playing", "finished")):
        return hosting.reseat(state, lambda _: new)
    conduct = replace(
        state.conduct,
        left=state.conduct.left | gone,
        stand_ins=state.conduct.stand_ins - gone,
        again=state.conduct.again - gone,
    )
    if state.status == "finished":
        # With nobody left to read the result, the table is free for whoever comes next.
        return [conduct, Amendment(new)] if new.people else hosting.reseat(state, lambda _: new)
    if playing := gone - conduct.resigned:
        remover = old.seat_of(by.id)
        if not is_removal or remover is None:
            raise Refusal("match_running", "A match is being played. Resign before you leave.")
        conduct = replace(
            conduct, excused=conduct.excused | playing, no_gain=conduct.no_gain | {remover}
        )
    new = _with_bots_for(gone, old, new)
    return [Amendment(new), *votes.settled(state, conduct, new)]


def note_openers(state: TableState) -> list[Fact]:
    """Store who has seen the match, where no move of theirs shows it."""
    if not state.current or state.status != "playing":
        return []
    conduct, seen = state.conduct, state.current.seen_unrecorded()
    return [replace(conduct, opened=conduct.opened | seen)] if seen else []


def _remembering(seating: Seating, players: list[str]) -> Seating:
    return replace(seating, removed=(*seating.removed, *players)[-REMOVALS_KEPT:])


def _with_bots_for(gone: frozenset[int], old: Seating, new: Seating) -> Seating:
    seats = list(new.seats)
    for seat in gone:
        name = pick_bot_name([who.name for who in seats if who])
        seats[seat] = Occupant(name, old.occupants[seat].avatar, bot=HELPER, leaving=True)
    return replace(new, seats=tuple(seats))
