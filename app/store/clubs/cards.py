"""The printed cards that sign a roster's children in."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, Engine, select

from app.rules.engine import Refusal
from app.store.clubs.card_words import new_words
from app.store.clubs.membership import TURN
from app.store.database.connections import read
from app.store.database.schema import club_cards, club_members, clubs, players, tokens
from app.store.database.stamps import could_be_id, random_id
from app.store.database.turns import in_turn, take_turn
from app.store.database.writer import Writer
from app.store.players.accounts import Player, Players
from app.store.players.devices import banned
from app.store.players.tokens import add_token, new_token, token_hash

_KEY_LENGTH = 20


@dataclass(frozen=True, slots=True)
class SignInCard:
    player: Player
    words: str
    key: str


@dataclass(frozen=True, slots=True)
class CardHolder:
    player: Player
    club: str
    #: For the device that showed the card.
    token: str


class Cards:
    def __init__(self, engine: Engine, writer: Writer, people: Players) -> None:
        self._engine = engine
        self._writer = writer
        self._people = people

    async def of(self, club: str) -> list[SignInCard]:
        query = _CARDS.where(club_members.c.club_id == club)
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        cards = [
            SignInCard(Player(row.id, row.name, row.avatar), row.words, row.key) for row in rows
        ]
        return sorted(cards, key=lambda card: card.player.name.casefold())

    async def replace(self, child: str) -> None:
        """Whoever found the lost card may have used it, so every device is signed out too."""
        its_language = select(clubs.c.language).join(club_members)
        its_language = its_language.where(club_members.c.player_id == child)

        def reissue(connection: Connection) -> None:
            take_turn(connection, TURN)
            if language := connection.scalar(its_language):
                for table in (club_cards, tokens):
                    connection.execute(table.delete().filter_by(player_id=child))
                issue_card(connection, child, language)

        await self._people.revise(child, reissue)

    async def sign_in(self, by: Literal["words", "key"], secret: str, device: str) -> CardHolder:
        query, token = _CARDS.where(club_cards.c[by] == secret), new_token()

        def exchange(connection: Connection) -> CardHolder:
            # Looked up again in turn, since the card may be replaced at this very moment.
            if not (row := connection.execute(query).first()):
                raise _bad_card()
            if row.status == "banned":
                raise banned()
            add_token(connection, token_hash(token), row.id, "device", device)
            return CardHolder(Player(row.id, row.name, row.avatar), row.club_id, token)

        # A wrong guess never troubles the writer.
        if not could_be_id(secret.replace(" ", "")):
            raise _bad_card()
        if await read(self._engine, lambda connection: connection.execute(query).first()) is None:
            raise _bad_card()
        return await in_turn(self._writer, TURN, exchange)


def issue_card(connection: Connection, child: str, language: str) -> None:
    words = new_words(language)
    while connection.scalar(select(club_cards.c.player_id).filter_by(words=words)):
        words = new_words(language)
    card = {"player_id": child, "words": words, "key": random_id(_KEY_LENGTH)}
    connection.execute(club_cards.insert(), card)


def _bad_card() -> Refusal:
    return Refusal("bad_card", "No card says that. It may have been replaced.")


_CARDS = (
    select(*players.c["id", "name", "avatar", "status"], *club_cards.c["words", "key"])
    .add_columns(club_members.c.club_id)
    .join_from(club_cards, players)
    .join(club_members, club_members.c.player_id == players.c.id)
)
