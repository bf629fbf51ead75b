"""Records outlive their game. This stands in for one that is no longer on the server."""

from fastapi import HTTPException, Request

from app import texts
from app.rules.engine import Info, Refusal
from app.rules.skattomostro.deck import DECK
from app.web.context import check_game
from app.web.pages.catalogue import Listing, listings


class RecordedGames(dict[str, Listing]):
    """The games that are served. Looking up any other id gives a plain listing for it."""

    def __init__(self, language: str) -> None:
        super().__init__(listings(language))
        self._language = language

    def __missing__(self, id: str) -> Listing:
        # The deck that games from outside most often borrow. Other cards are drawn plainly.
        name = texts.plain({"key": id})
        info = Info(id=id, name=name, deck=DECK, players=(0,), age=0, minutes=(0, 0))
        return Listing(info, self._language)

    async def including(self, id: str, request: Request) -> "RecordedGames":
        """With this game among the choices, if it was ever played here. Otherwise, a 404."""
        if id:
            try:
                await check_game(request, id)
            except Refusal:
                raise HTTPException(404) from None
            self[id] = self[id]
        return self
