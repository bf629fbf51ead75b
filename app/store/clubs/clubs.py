"""Clubs and their members."""

from sqlalchemy import Engine

from app.store.clubs.roles import Role, role_in
from app.store.database.connections import read
from app.store.database.writer import Writer


class Clubs:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def role(self, club: str, player: str) -> Role | None:
        return await read(self._engine, lambda connection: role_in(connection, club, player))
