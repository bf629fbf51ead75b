"""Finished matches: everyone's, one player's, and the result of each."""

from dataclasses import dataclass

from babel.dates import format_datetime
from babel.lists import format_list
from fastapi import APIRouter, HTTPException, Response

from app import texts
from app.rules.engine.text import Text
from app.store.matches import MatchFilter, MatchRecord, SeatRecord
from app.store.players import Player
from app.web.context import store_of
from app.web.pages.catalogue import Listing, listings
from app.web.pages.rendering import Page, Visit

router = APIRouter()

MATCHES_A_PAGE = 20


@dataclass(frozen=True)
class Account:
    """A finished match, told in one language."""

    record: MatchRecord
    language: str

    @property
    def game(self) -> Listing:
        return listings(self.language)[self.record.game]

    @property
    def standings(self) -> list[SeatRecord]:
        return sorted(self.record.players, key=lambda seat: seat.rank)

    @property
    def winners(self) -> list[str]:
        return [seat.name for seat in self.record.players if seat.won]

    @property
    def variants(self) -> list[tuple[str, object]]:
        """The name and value of each option that the host changed."""
        return [
            (self.game.word(f"option_{option.name}"), value)
            for option in self.game.info.options
            if (value := self.record.options.get(option.name, option.default)) != option.default
        ]

    def listed(self, names: list[str]) -> str:
        return format_list(names, locale=self.language)

    @property
    def when(self) -> str:
        return f"{format_datetime(self.record.finished_at, 'short', locale=self.language)} UTC"

    def say(self, text: Text) -> str:
        names = [seat.name for seat in self.record.players]
        try:
            return texts.render(self.game.words, text, names)
        except KeyError:
            # A record outlives the texts of the rules that it was played by.
            return str(text["key"]).replace("_", " ")


@router.get("/matches")
async def all_matches(page: Visit, cursor: str | None = None) -> Response:
    return await _matches(page, None, cursor)


@router.get("/players/{id}")
async def player_page(id: str, page: Visit, cursor: str | None = None) -> Response:
    if player := await store_of(page.request).players.by_id(id):
        return await _matches(page, player, cursor)
    raise HTTPException(404)


@router.get("/matches/{id}")
async def match_page(id: str, page: Visit) -> Response:
    if record := await store_of(page.request).matches.get(id):
        return page.render("match.html", match=Account(record, page.language))
    raise HTTPException(404)


async def _matches(page: Page, player: Player | None, cursor: str | None) -> Response:
    wanted = MatchFilter(player=player.id if player else None)
    found = await store_of(page.request).matches.page(wanted, MATCHES_A_PAGE, cursor)
    accounts = [Account(record, page.language) for record in found.items]
    return page.render("matches.html", player=player, matches=accounts, older=found.next)
