"""Finding, reading and changing clubs. Whoever calls has checked who is asking."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Engine, func, select

from app.rules.engine import Refusal
from app.store.clubs import membership
from app.store.clubs.cards import Cards, issue_card
from app.store.clubs.results import Finisher, other_matches, tournament_tables
from app.store.clubs.roles import Role, is_on_a_roster, role_in
from app.store.database.connections import read
from app.store.database.schema import club_members, club_seasons, clubs, players
from app.store.database.stamps import as_datetime, could_be_id, now, random_id
from app.store.database.turns import in_turn
from app.store.database.writer import Writer
from app.store.players.accounts import Player, Players, clean_name
from app.store.records.periods import Period
from app.store.tournaments.snapshot import DrawnTable

LONGEST_CLUB_NAME = 40
MOST_MEMBERS = 500
#: For one player to belong to.
MOST_CLUBS = 30
MOST_SEASONS = 100


@dataclass(frozen=True, slots=True)
class Club:
    id: str
    name: str
    #: Of the words on its cards.
    language: str
    #: Whoever has this can join.
    invite: str
    created_at: datetime


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    avatar: int | None
    role: Role


class Clubs:
    def __init__(self, engine: Engine, writer: Writer, people: Players) -> None:
        self._engine = engine
        self._writer = writer
        self.cards = Cards(engine, writer, people)
        people.holdings.append(membership.HOLDING)

    # Looking

    async def role(self, club: str, player: str) -> Role | None:
        return await read(self._engine, lambda connection: role_in(connection, club, player))

    async def is_on_a_roster(self, player: str) -> bool:
        return await read(self._engine, lambda connection: is_on_a_roster(connection, player))

    async def of(self, player: str) -> list[tuple[Club, Role]]:
        """In the order in which they joined."""
        query = _CLUBS.add_columns(club_members.c.role).join(club_members)
        query = query.where(club_members.c.player_id == player).order_by(club_members.c.joined_at)
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        return [(_club(*row[:-1]), row.role) for row in rows]

    async def inviting(self, invite: str) -> Club | None:
        if not could_be_id(invite):
            return None
        query = _CLUBS.where(clubs.c.invite == invite)
        row = await read(self._engine, lambda connection: connection.execute(query).first())
        return _club(*row) if row else None

    async def members(self, club: str) -> list[Member]:
        """By name."""
        return await read(self._engine, lambda connection: _members(connection, club))

    async def seasons(self, club: str) -> list[Period]:
        """Oldest first. The last has no end."""
        query = select(club_seasons.c.started_at).filter_by(club_id=club).order_by("started_at")
        starts = await read(self._engine, lambda c: list(map(as_datetime, c.scalars(query))))
        return [Period(*ends) for ends in zip(starts, [*starts[1:], None], strict=False)]

    async def results(
        self, club: str, season: Period
    ) -> tuple[list[DrawnTable], list[list[Finisher]]]:
        """The tables of its tournaments, and its members' other matches with each other."""
        return await read(
            self._engine,
            lambda c: (tournament_tables(c, club, season), other_matches(c, club, season)),
        )

    # Changing

    async def create(self, name: str, organiser: str, language: str) -> Club:
        at = now()
        club = _club(random_id(), _clean_club_name(name), language, random_id(), at)

        def insert(connection: Connection) -> None:
            _check_may_join(connection, organiser)
            connection.execute(clubs.insert(), {**asdict(club), "created_at": at})
            connection.execute(club_seasons.insert(), {"club_id": club.id, "started_at": at})
            membership.admit(connection, club.id, organiser, "organiser")

        await in_turn(self._writer, membership.TURN, insert)
        return club

    async def rename(self, club: str, name: str) -> None:
        renaming = clubs.update().filter_by(id=club).values(name=_clean_club_name(name))
        await self._change(club, lambda connection: connection.execute(renaming))

    async def replace_invite(self, club: str) -> None:
        replacing = clubs.update().filter_by(id=club).values(invite=random_id())
        await self._change(club, lambda connection: connection.execute(replacing))

    async def start_season(self, club: str) -> None:
        def start(connection: Connection) -> None:
            starts = connection.scalars(select(club_seasons.c.started_at).filter_by(club_id=club))
            if len(earlier := starts.all()) >= MOST_SEASONS:
                raise Refusal("too_many_seasons", f"A club has at most {MOST_SEASONS} seasons.")
            at = max(now(), max(earlier) + 1)
            connection.execute(club_seasons.insert(), {"club_id": club, "started_at": at})

        await self._change(club, start)

    async def join(self, club: str, player: str) -> None:
        """Joining again changes nothing."""

        def admit(connection: Connection) -> None:
            if not role_in(connection, club, player):
                _check_may_join(connection, player)
                _check_room(connection, club, 1)
                membership.admit(connection, club, player, "member")

        await self._change(club, admit)

    async def enrol(self, club: str, names: Sequence[str]) -> list[Player]:
        """Make a private player and a card for each name: all of them, or none."""
        children = [Player(random_id(), clean_name(name)) for name in names]

        def insert(connection: Connection) -> None:
            _check_room(connection, club, len(children))
            check_names_differ(_members(connection, club), [child.name for child in children])
            language = connection.scalars(select(clubs.c.language).filter_by(id=club)).one()
            for child in children:
                row = {"id": child.id, "name": child.name, "private": True, "created_at": now()}
                connection.execute(players.insert(), row)
                membership.admit(connection, club, child.id, "child")
                issue_card(connection, child.id, language)

        await self._change(club, insert)
        return children

    async def appoint(self, club: str, player: str, role: Literal["organiser", "member"]) -> None:
        def appoint(connection: Connection) -> None:
            if role_in(connection, club, player) == "child":
                raise Refusal("on_a_roster", "A child on the roster cannot organise.")
            if role != "organiser":
                _check_not_last_organiser(connection, club, player)
            theirs = club_members.update().filter_by(club_id=club, player_id=player)
            connection.execute(theirs.values(role=role))

        await self._change(club, appoint)

    async def remove(self, club: str, player: str) -> None:
        """For someone with an identity of their own. A child leaves by being erased."""

        def dismiss(connection: Connection) -> None:
            if role_in(connection, club, player):
                _check_not_last_organiser(connection, club, player)
                membership.dismiss(connection, club, player)

        await self._change(club, dismiss)

    async def close(self, club: str) -> None:
        await self._change(club, lambda connection: membership.close(connection, club))

    async def _change(self, club: str, change: Callable[[Connection], object]) -> None:
        def if_still_open(connection: Connection) -> None:
            if not connection.scalar(select(clubs.c.id).filter_by(id=club)):
                raise unknown_club()
            change(connection)

        await in_turn(self._writer, membership.TURN, if_still_open)


def unknown_club() -> Refusal:
    return Refusal("unknown_club", "You belong to no club with that id.")


def check_names_differ(members: Sequence[Member], names: Sequence[str]) -> None:
    """A card is handed out by its name. This also makes a list that is sent twice count once."""
    taken = {member.name.casefold() for member in members if member.role == "child"}
    for name in names:
        if name.casefold() in taken:
            raise Refusal("name_taken", f"The roster would have {name} twice. Add an initial.")
        taken.add(name.casefold())


_CLUBS = select(*clubs.c["id", "name", "language", "invite", "created_at"])


def _club(id: str, name: str, language: str, invite: str, created_at: int) -> Club:
    return Club(id, name, language, invite, as_datetime(created_at))


def _members(connection: Connection, club: str) -> list[Member]:
    query = select(*players.c["id", "name", "avatar"], club_members.c.role).join(club_members)
    rows = connection.execute(query.where(club_members.c.club_id == club))
    members = (Member(row.id, row.name, row.avatar, row.role) for row in rows)
    return sorted(members, key=lambda it: (it.name.casefold(), it.id))


def _clean_club_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    # A joiner holds an emoji together, and is the one invisible character allowed.
    visible = name.replace("\u200d", "")
    if not (visible.strip() and visible.isprintable() and len(name) <= LONGEST_CLUB_NAME):
        raise Refusal("bad_club_name", f"A club's name has 1 to {LONGEST_CLUB_NAME} characters.")
    return name


def _count(connection: Connection, which: ColumnElement[bool]) -> int:
    return connection.scalars(select(func.count()).select_from(club_members).where(which)).one()


def _check_may_join(connection: Connection, player: str) -> None:
    if connection.scalar(select(players.c.status).filter_by(id=player)) == "erased":
        raise Refusal("unknown_player", "No player has that id.")
    if is_on_a_roster(connection, player):
        raise Refusal("on_a_roster", "A child on a club's roster belongs to that club alone.")
    if _count(connection, club_members.c.player_id == player) >= MOST_CLUBS:
        raise Refusal("too_many_clubs", f"A player belongs to at most {MOST_CLUBS} clubs.")


def _check_room(connection: Connection, club: str, newcomers: int) -> None:
    if _count(connection, club_members.c.club_id == club) + newcomers > MOST_MEMBERS:
        raise Refusal("club_full", f"A club has at most {MOST_MEMBERS} members.")


def _check_not_last_organiser(connection: Connection, club: str, player: str) -> None:
    if membership.organisers_of(connection, club) == [player]:
        raise Refusal("last_organiser", "Make someone else an organiser first, or close the club.")
