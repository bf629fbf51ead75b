"""Records put into words: a finished match, and the people in a list."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from functools import cached_property, lru_cache
from typing import Protocol

from babel.lists import format_list

from app import texts
from app.rules.engine.text import Text
from app.store.records.matches import MatchRecord, SeatRecord
from app.tables.model.avatars import pick_avatar
from app.web.pages.catalogue import Listing
from app.web.pages.names import told_apart
from app.web.pages.removed_games import RecordedGames

#: How much of an id tells two namesakes apart.
TAG_LENGTH = 3


@dataclass(frozen=True)
class MatchSummary:
    """A finished match, told in one language."""

    record: MatchRecord
    language: str
    zone: tzinfo = UTC

    @cached_property
    def game(self) -> Listing:
        return RecordedGames(self.language)[self.record.game]

    @cached_property
    def seats(self) -> list[SeatRecord]:
        """Each with a name of its own, even namesakes and those who are erased or private."""
        anonymous = texts.render(texts.read(self.language, "site"), {"key": "anonymous"})
        seats = self.record.players
        names = told_apart([seat.name or anonymous for seat in seats])
        return [
            seat if seat.name == name else replace(seat, name=name)
            for seat, name in zip(seats, names, strict=True)
        ]

    @property
    def standings(self) -> list[SeatRecord]:
        return sorted(self.seats, key=lambda seat: seat.rank)

    @property
    def ranked_sides(self) -> list[list[SeatRecord]]:
        return sorted(self._sides([(s.rank, s.score) for s in self.seats]), key=lambda s: s[0].rank)

    @property
    def sheet_sides(self) -> list[list[SeatRecord]]:
        lines = self.record.result["sheet"]
        return self._sides([tuple(line["values"][s.seat] for line in lines) for s in self.seats])

    def _sides(self, values: list[Hashable]) -> list[list[SeatRecord]]:
        """The seats by team, if team-mates have the same value. If not, each by itself."""
        teams: dict[int | None, list[SeatRecord]] = {}
        for seat in self.seats:
            teams.setdefault(seat.team, []).append(seat)
        as_one = all(len({values[seat.seat] for seat in team}) == 1 for team in teams.values())
        return list(teams.values()) if len(teams) > 1 and as_one else [[s] for s in self.seats]

    @property
    def winners(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.won]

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
        moment = self.record.finished_at.astimezone(self.zone)
        locale = texts.locale_of(self.language)
        day = locale.date_formats["medium"].apply(moment, locale)
        clock = locale.time_formats["short"].apply(moment, locale)
        return f"{day}, {clock} UTC" if self.zone is UTC else f"{day}, {clock}"

    def say(self, text: Text) -> str:
        try:
            return texts.render(self.game.words, text, [seat.name for seat in self.seats])
        except KeyError:
            # A record outlives the texts of the rules that it was played by.
            return texts.plain(text)


class Portrayed(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Portrait:
    id: str
    name: str
    avatar: int
    #: Empty, unless someone else on the page has the same name.
    tag: str


def portraits(people: Iterable[Portrayed]) -> dict[str, Portrait]:
    """How each person on a page is shown, by id."""
    by_id = {person.id: person for person in people}
    bearers = Counter(person.name.casefold() for person in by_id.values())
    return {
        id: Portrait(
            id,
            who.name,
            _monster_of(id, getattr(who, "avatar", None)),
            id[:TAG_LENGTH] if bearers[who.name.casefold()] > 1 else "",
        )
        for id, who in by_id.items()
    }


@lru_cache(maxsize=4096)
def _monster_of(player: str, wished: int | None) -> int:
    """Picking one seeds a random generator, which is slow."""
    return pick_avatar(player, (), wished)
