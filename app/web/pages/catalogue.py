"""The games as the pages present them, and the filters that find them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from babel.lists import format_list
from msgspec.structs import asdict

from app import texts
from app.rules.engine.info import Info, TableOption
from app.rules.lessons.script import script_of, topics
from app.rules.registry import games
from app.tables.model.seating import fewest_variants

#: The game that opens the catalogue, on a cover twice as wide.
FLAGSHIP = "skattomostro"
#: The last choice of the players filter stands for that many or more.
CROWD = 6
#: A new table has this many seats, or the nearest that the game allows below it.
USUAL_SEATS = 4
#: The most minutes that a typical match of each length takes.
LENGTHS = {"quick": 15, "medium": 30, "long": float("inf")}
#: A rulebook's ratings run from 1 to this.
TOP_RATING = 3


@dataclass(frozen=True)
class HouseRule:
    name: str
    help: str


@dataclass(frozen=True)
class Listing:
    """One game, in one language."""

    info: Info
    language: str

    @property
    def removed(self) -> bool:
        """It has records here, but can no longer be played."""
        return self.info.id not in games()

    @property
    def words(self) -> texts.Catalogue:
        return texts.for_game(self.language, self.info.deck, self.info.id)

    def word(self, key: str) -> str:
        """One of the game's texts, or nothing if it has none by that key."""
        return texts.render(self.words, {"key": key}) if key in self.words else ""

    def label(self, prefix: str, name: str) -> str:
        """The text `PREFIX_NAME` or, if nobody wrote it, the name as words."""
        return self.word(f"{prefix}_{name}") or texts.plain({"key": name})

    def house_rules(self, options: Mapping[str, object] | None = None) -> list[HouseRule]:
        """Those that these options put in force or, given none, all that the game has."""
        return [
            HouseRule(self._reading(option, options), self.word(f"option_{option.name}_help"))
            for option in self.info.options
            if option.house_rule
            and (options is None or options.get(option.name, option.default) != option.default)
        ]

    def _reading(self, option: TableOption, options: Mapping[str, object] | None) -> str:
        name = self.label("option", option.name)
        if options is None or (value := options[option.name]) is True:
            return name
        unnamed = texts.read(self.language, "lobby")["lobby_off"] if value is False else value
        return f"{name}: {self.word(f'option_{option.name}_{value}') or unnamed}"

    @cached_property
    def lessons(self) -> dict[str, str]:
        """Each lesson's title, by its topic. The main one has neither."""
        if not (rules := games().get(self.info.id)):
            return {}
        return {
            topic: topic
            and (script_of(rules, topic).title.get(self.language) or texts.plain({"key": topic}))
            for topic in topics(rules)
        }

    @property
    def ratings(self) -> dict[str, int]:
        return asdict(self.info.ratings) if self.info.ratings else {}

    @property
    def effort(self) -> int:
        """Orders the games from the gentlest: by complexity, then by length."""
        return self.ratings.get("complexity", TOP_RATING) * 1000 + sum(self.info.minutes)

    @property
    def flagship(self) -> bool:
        return self.info.id == FLAGSHIP

    @property
    def solitaire(self) -> bool:
        return self.info.players == (1,)

    @property
    def players(self) -> str:
        sizes = self.info.players
        if sizes[-1] - sizes[0] == len(sizes) - 1:
            return _span(sizes)
        return format_list([str(size) for size in sizes], "or", self.language)

    @property
    def minutes(self) -> str:
        return _span(self.info.minutes)

    @property
    def length(self) -> str:
        typical = sum(self.info.minutes) / 2
        return next(name for name, most in LENGTHS.items() if typical <= most)

    @cached_property
    def variants_by_size(self) -> dict[int, list[str]]:
        """The variants to switch on, for each number of players that needs any."""
        rules, usual = games()[self.info.id], self.info.complete({})
        needed = {
            size: [name for name, on in fewest_variants(rules, size).items() if on != usual[name]]
            for size in self.info.players
        }
        return {size: names for size, names in needed.items() if names}

    @property
    def usual_seats(self) -> int:
        sizes = self.info.players
        return max((size for size in sizes if size <= USUAL_SEATS), default=sizes[0])


@dataclass(frozen=True)
class Choice:
    label: str
    #: The ids of the games that it leaves showing.
    games: list[str]


def _span(numbers: Sequence[int]) -> str:
    return str(numbers[0]) if numbers[0] == numbers[-1] else f"{numbers[0]}–{numbers[-1]}"


@cache
def listings(language: str) -> dict[str, Listing]:
    """Every game by id: the flagship, then the rest by name."""
    found = [Listing(game.info, language) for game in games().values()]
    found.sort(key=lambda game: (not game.flagship, game.info.name.casefold()))
    return {game.info.id: game for game in found}


@cache
def filters(language: str) -> dict[str, list[Choice]]:
    """The choices of each filter. One that would find nothing is not offered."""
    site = texts.read(language, "site")
    everything = listings(language).values()
    infos = [game.info for game in everything]
    kinds: dict[str, list[str]] = {}
    for game in everything:
        for category in game.info.categories:
            kinds.setdefault(game.label("category", category), []).append(game.info.id)

    offered = {
        "players": [
            *(Choice(str(n), [g.id for g in infos if n in g.players]) for n in range(1, CROWD)),
            Choice(f"{CROWD}+", [g.id for g in infos if max(g.players) >= CROWD]),
        ],
        "age": [
            Choice(
                texts.render(site, {"key": "years", "n": age}),
                [g.id for g in infos if g.age <= age],
            )
            for age in sorted({g.age for g in infos})
        ],
        "length": [
            Choice(
                texts.render(site, {"key": f"length_{name}"}),
                [game.info.id for game in everything if game.length == name],
            )
            for name in LENGTHS
        ],
        "kind": [Choice(label, ids) for label, ids in kinds.items()],
    }
    return {name: [c for c in choices if c.games] for name, choices in offered.items()}
