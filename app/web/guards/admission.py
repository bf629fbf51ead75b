"""Who may come in: by the passphrase, or by a table's code. Wrong guesses at either are counted."""

import hmac
import re
import unicodedata
from contextlib import suppress
from urllib.parse import unquote

from starlette.requests import HTTPConnection

from app.rules.engine import Refusal
from app.settings import Settings
from app.store.players.tokens import token_hash
from app.store.records.visibility import Reader
from app.store.tables.invites import plain_code
from app.store.tournaments.tournaments import is_tournament_code
from app.tournaments.views import Visitor
from app.web import cookies
from app.web.addresses import code_in
from app.web.context import (
    INVITE_COOKIE,
    cache_of,
    current_bearer,
    current_player,
    is_only_invited,
    store_of,
)
from app.web.director import director_of
from app.web.guards.rate_limits import RateLimit, TooSoonError, address_of

PASS_COOKIE, PASS_HEADER = "tavolata_pass", "tavolata-passphrase"
INVITE_HEADER = "tavolata-invite"

_AT_A_TABLE = re.compile(r"/(?:t|api/v1/tables)/([^/]+)")
_AT_A_TOURNAMENT = re.compile(r"(?:/api/v1)?/tournaments/([^/]+)")
#: On a closed server, these give nothing away, or ask for a secret of their own.
_OPEN = re.compile(
    r"/(metrics|favicon\.ico|robots\.txt|join|me/(link|recover|sign-out)|api/v1/(admission|sign-in))"
    r"|(/api/v1)?/admin(/.*)?|/service-worker\.js|/card|/api/v1/sign-in/card"
)
#: What someone needs in order to play at a friend's table, and to look after their own data.
_FOR_GUESTS = re.compile(
    r"/(me|games/[^/]+/(rules|lesson)|api/v1/(games|me(/.*)?))"
    r"|/clubs(/[^/]+)?|/api/v1/clubs/(?!join$)[^/]+(/standings|/members/[^/]+)?"
)
#: There, such a friend finds only their own tables and matches.
_GUESTS_HOME = ("/", "/matches")
_OF_A_MATCH = re.compile(r"(?:/api/v1)?/matches/([^/]+)(?:/frames|/cards\.svg|/moves)?")


class AdmissionGuard:
    def __init__(self, settings: Settings) -> None:
        self._passphrase = settings.passphrase and _plain(settings.passphrase)
        self._counting = settings.rate_limits
        self._guesses = RateLimit(
            settings.wrong_codes_per_10_minutes, 600, "too_many_guesses", "wrong codes"
        )

    async def admit(self, request: HTTPConnection, path: str) -> list[bytes]:
        """Returns the cookies to set, or refuses."""
        if not (self._passphrase or self._counting):
            return []
        if found := _AT_A_TABLE.match(path):
            is_invite = path.startswith("/t/")
            code = await self._try_code(request, code_in(found[1]) if is_invite else found[1])
            if self._passphrase and is_invite:
                await cookies.learn_mark(request)
                return cookies.setting(request, INVITE_COOKIE, code)
        elif found := _AT_A_TOURNAMENT.match(path):
            code = await self._try_tournament(request, code_in(found[1]))
            if self._passphrase and path.startswith("/tournaments/"):
                await cookies.learn_mark(request)
                return cookies.setting(request, INVITE_COOKIE, code)
        elif path == "/join":
            await self._try_code(request, code_in(request.query_params.get("code", "")))
        elif self._passphrase and not _OPEN.fullmatch(path) and not await self._may(request, path):
            raise Refusal(
                "passphrase_needed",
                "This server is private. Send its passphrase in the header Tavolata-Passphrase.",
            )
        return []

    async def pass_for(self, request: HTTPConnection, typed: str) -> list[bytes]:
        """The cookies that stand for the passphrase, if this is it."""
        if not self._passphrase:
            return []
        self._try_passphrase(request, typed)
        return cookies.setting(request, PASS_COOKIE, await self._pass(request))

    async def note_member(self, request: HTTPConnection, player: str) -> None:
        """If this request had the passphrase, the player's script tokens do without it."""
        if self._passphrase and not is_only_invited(request):
            await store_of(request).players.note_admission(player, await self._admission(request))

    def count_guess(self, request: HTTPConnection) -> None:
        """A guess counts before it is tried, so that many at once gain nothing."""
        if self._counting:
            self._guesses.take(address_of(request))

    def guessed_right(self, request: HTTPConnection) -> None:
        self._guesses.give_back(address_of(request))

    async def _may(self, request: HTTPConnection, path: str) -> bool:
        if await self._is_member(request):
            return True
        request.state.only_invited = True
        player = await current_player(request)
        if _FOR_GUESTS.fullmatch(path):
            return bool(player) or await self._invited(request)
        if player and (found := _OF_A_MATCH.fullmatch(path)):
            return await store_of(request).matches.was_at(found[1], Reader(player.id))
        if path in _GUESTS_HOME:
            return bool(player)
        return path == "/api/v1/players" and await self._invited(request)

    async def _is_member(self, request: HTTPConnection) -> bool:
        """Has the passphrase, or reads with the script's token of someone who has given it."""
        knows, bearer = await self._has_passphrase(request), await current_bearer(request)
        if not bearer:
            return knows
        admitted = bearer.admission == await self._admission(request)
        if knows and not admitted:
            await self.note_member(request, bearer.player.id)
        reading = request.scope.get("method") in ("GET", "HEAD")
        return knows or (admitted and bearer.read_only and reading)

    async def _has_passphrase(self, request: HTTPConnection) -> bool:
        await cookies.learn_mark(request)
        kept = cookies.own_value(request, PASS_COOKIE), *cookies.plain_values(request, PASS_COOKIE)
        right = (await self._pass(request)).encode()
        if any(cookie and hmac.compare_digest(cookie.encode(), right) for cookie in kept):
            return True
        if header := request.headers.get(PASS_HEADER):
            self._try_passphrase(request, *_readings(header))
        return bool(header)

    async def _invited(self, request: HTTPConnection) -> bool:
        code = request.headers.get(INVITE_HEADER) or cookies.value_of(request, INVITE_COOKIE)
        return bool(code and await self._try_code(request, code))

    async def _try_tournament(self, request: HTTPConnection, code: str) -> str:
        snapshots, player = director_of(request).snapshots, await current_player(request)
        try:
            self.count_guess(request)
        except TooSoonError:
            # One guesser must not put out the rest of the class.
            with suppress(Refusal):
                if player and (await snapshots.by_code(code)).is_insider(Visitor(player.id)):
                    return plain_code(code)
            raise
        await snapshots.id_of(code)
        self.guessed_right(request)
        return plain_code(code)

    async def _try_code(self, request: HTTPConnection, code: str) -> str:
        if is_tournament_code(code):
            return await self._try_tournament(request, code)
        player = await current_player(request)
        who, cache = player.id if player else None, cache_of(request)
        try:
            self.count_guess(request)
        except TooSoonError:
            # One guesser must not put out everyone who plays at the same address.
            with suppress(Refusal):
                if who and (table := await cache.table(code, who)).seating.seat_of(who) is not None:
                    return table.code
            raise
        wrong = False
        try:
            return (await cache.table(code, who)).code
        except Refusal:
            wrong = True
            raise
        finally:
            if not wrong:
                self.guessed_right(request)

    def _try_passphrase(self, request: HTTPConnection, *readings: str) -> None:
        self.count_guess(request)
        if not any(hmac.compare_digest(_plain(it), self._passphrase or b"") for it in readings):
            raise Refusal("wrong_passphrase", "That is not this server's passphrase.")
        self.guessed_right(request)

    async def _pass(self, request: HTTPConnection) -> str:
        """Keyed by the server's secret, so that a cookie is no way to guess the passphrase."""
        secret = await store_of(request).controls.secret()
        return hmac.new(secret.encode(), self._passphrase or b"", "sha256").hexdigest()

    async def _admission(self, request: HTTPConnection) -> str:
        """Hashed, so that the database holds no pass."""
        return token_hash(await self._pass(request))


def _readings(header: str) -> list[str]:
    """Clients send an accent as Latin-1 or as UTF-8, and some only if it is percent-encoded."""
    return [header, header.encode("latin-1").decode(errors="replace"), unquote(header)]


def _plain(passphrase: str) -> bytes:
    return unicodedata.normalize("NFC", passphrase.strip()).encode(errors="surrogatepass")
