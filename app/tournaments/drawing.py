"""Pairs the next round and deals its matches. It takes a while, and stores nothing."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.rules.registry import game_named
from app.store.database.stamps import now, random_id, rising_id
from app.store.players.accounts import Player
from app.store.tables.log import Statements, beginning
from app.store.tournaments.changes import round_running, tournament_over
from app.store.tournaments.snapshot import DrawnSeat, DrawnTable, RoundPlan, Snapshot
from app.tables.model import hosting
from app.tables.model.orders import Orders
from app.tables.model.seating import CODE_LENGTH, Seating
from app.tables.model.settings import HELPER, TableSettings
from app.tables.model.state import TableState
from app.tournaments.pairing import Lineup, pair
from app.tournaments.planning import sizes_for, teams_at
from app.tournaments.results import standings_of

#: Only a host seats a bot, and these tables have none.
_DEALER = Player("", "")


def draw_round(snapshot: Snapshot, timed: bool) -> tuple[list[DrawnTable], list[Statements]]:
    """The next round's tables, and the statements that open each."""
    if snapshot.rounds and not snapshot.rounds[-1].done:
        raise round_running()
    if snapshot.finished:
        raise tournament_over()
    plan = snapshot.settings.plan[len(snapshot.rounds)]
    drawn, openings = [], []
    for number, lineup, id in zip(count(1), _lineups(snapshot, plan), count(rising_id())):
        orders = Orders(snapshot.code, len(snapshot.rounds) + 1, number)
        teams = teams_at(plan, len(lineup))
        seating = _seating(snapshot, plan, _by_team(lineup, teams), orders)
        state = TableState(id, seating, timed)
        facts = hosting.open_match(state, seating)
        openings.append(
            beginning(id, seating.code, seating, seating.people.values(), *state.write(facts))
        )
        assert state.opened
        seats = [
            DrawnSeat(
                it.player, it.name if it.bot else None, it.avatar, teams[seat] if teams else None
            )
            for seat, it in enumerate(seating.occupants)
        ]
        drawn.append(
            DrawnTable(id, orders.round, number, seating.code, state.opened.opening.id, seats)
        )
        state.current = state.opened
        state.put_match_away()
    return drawn, openings


def _lineups(snapshot: Snapshot, plan: RoundPlan) -> Sequence[Lineup]:
    entrants = [it.id for it in snapshot.entrants.values() if it.status == "playing"]
    if not entrants:
        raise Refusal("no_entrants", "Nobody has entered, or all have dropped out.")
    size = snapshot.settings.table_size
    allowed = sizes_for(plan, size)
    history = [[it.player for it in table.seats] for r in snapshot.rounds for table in r.tables]
    points = {it.player: it.points for it in standings_of(snapshot)}
    teams = size in allowed and _in_pairs(teams_at(plan, size))
    return pair(entrants, size, allowed, history, points, f"{snapshot.id} {now()}", teams)


def _in_pairs(teams: Sequence[int] | None) -> bool:
    sizes = list(Counter(teams).values())
    return len(sizes) > 1 and set(sizes) == {2}


def _by_team(lineup: Lineup, teams: Sequence[int] | None) -> Lineup:
    """A pairing has partners opposite each other, but a game may seat them side by side."""
    if not (teams and _in_pairs(teams)):
        return lineup
    sides, half = list(dict.fromkeys(teams)), len(lineup) // 2
    return [lineup[sides.index(it) + half * (it in teams[:seat])] for seat, it in enumerate(teams)]


def _seating(snapshot: Snapshot, plan: RoundPlan, lineup: Lineup, orders: Orders) -> Seating:
    """Seat 0 moves first."""
    settings, size = snapshot.settings, len(lineup)
    house = TableSettings(chat=settings.chat, hints=settings.hints, slow=settings.slow, undo=False)
    options = game_named(plan.game).check_options(size, plan.options)
    seating = Seating(
        random_id(CODE_LENGTH), plan.game, options, (None,) * size, house=house, first=0
    )
    for player in lineup:
        if who := snapshot.entrants.get(player or ""):
            seating = seating.with_person(Player(who.id, who.name, who.avatar))
        else:
            seating = replace(seating, host=_DEALER.id).with_bot(_DEALER, HELPER)
    people = (snapshot.entrants[player] for player in seating.people.values())
    aliases = {who.id: who.name for who in people if who.renamed}
    return replace(seating, host=None, tournament=replace(orders, aliases=aliases))
