"""Monster Lands: lay tiles on a map with no edge, to join up your two families, one a secret."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NoReturn

from msgspec import Struct

from app.rules.engine import (
    Button,
    Card,
    Face,
    Game,
    Info,
    Json,
    Line,
    Option,
    Piece,
    Setup,
    Sight,
    Step,
    all_but,
    ask,
    board,
    box,
    counter,
    line,
    mark,
    only,
    pause,
    pile,
    row,
    say,
    sole_best,
    table,
)
from app.rules.skattomostro.boards import DIAGONAL, STRAIGHT, Point
from app.rules.skattomostro.deck import BASE, DECK, PRENDITEMPO, alike, copies, monsters

WHOLE_LAND = 5
WHOLE_LAND_POINTS = 20
#: Added to the sum of a Land's numbers, by its size.
SIZE_BONUS = {2: 0, 3: 3, 4: 4}
DONE = Button("done")

#: The face on each cell, whose name is `x,y`.
Tiles = Mapping[str, Face]


class State(Struct):
    turns: int = 0
    #: Who has yet to relocate, once the deck has ended and the bonuses are given.
    movers: list[int] | None = None
    #: The Prenditempo whose bonus is being given.
    judging: str | None = None


class MonsterLands(Game):
    info = Info(
        id="monster-lands",
        name="Monster Lands",
        deck=DECK,
        players=(2, 3, 4),
        age=7,
        minutes=(15, 20),
        categories=("tactics", "relax"),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.sixes = self.zone("sixes")
        self.bonuses = self.zone("bonuses", Sight.OPEN)
        self.drawn = self.zone("drawn", Sight.OPEN)
        self.map = self.zone("map", Sight.OPEN)
        self.banners = self.zones("banner", Sight.OPEN)
        self.secrets = self.zones("secret", Sight.OWNER)
        self.held = self.zones("held", Sight.OPEN)
        self.skattos = self.zones("skatto", Sight.OPEN)

    def set_up(self) -> None:
        self.fill(self.sixes, monsters(values=[6]))
        self.shuffle(self.sixes)
        self.deal(self.sixes, [*self.banners, *self.secrets], 1)
        self.fill(self.bonuses, copies({BASE: 5}))
        self.fill(self.deck, [*monsters(values=range(1, 6)), *copies({BASE: 5, PRENDITEMPO: 4})])
        self.move(self.deck.top, self.map, "0,0")
        self.shuffle(self.deck)

    def step(self) -> Step:
        state = self.state
        if self.deck:
            yield from self.take_turn(self.after(self.first, state.turns))
            state.turns += 1
        elif state.movers is None:
            yield from self.first_count()
        elif state.movers:
            yield from self.relocate(state.movers[0])
            del state.movers[0]
        else:
            self.end("most_points")

    def tiles(self) -> dict[str, Face]:
        return {str(card.at): card.face for card in self.map}

    def families(self, seat: int) -> tuple[str, str]:
        """The open one, and the secret one."""
        return self.banners[seat].top.face.family, self.secrets[seat].top.face.family

    def take_turn(self, seat: int) -> Step:
        """Draw a card, then place it and any held cards, for as long as one fits."""
        [card] = self.draw(self.deck, self.drawn)
        if card.face is BASE:
            yield pause(1.2, say("found_skatto", seat=seat))
            self.move(card, self.skattos[seat])
            self.log("found_skatto", seat=seat, card=card)
        while fitting := self.fitting([*self.drawn, *self.held[seat]]):
            if len(fitting) == 1:
                [(card, cells)] = fitting.items()
                prompt = say("place_this", card=card)
                options = [Option((card, cell), (cell,)) for cell in cells]
            else:
                prompt = say("choose_card")
                options = [
                    Option((card, cell), (card, cell), then="choose_cell")
                    for card, cells in fitting.items()
                    for cell in cells
                ]
            card, cell = yield ask(seat, prompt, options)
            self.log("placed", seat=seat, card=card)
            self.lay(card, cell)
        if self.drawn:
            card = self.drawn.top
            yield pause(1.6, say("holds", seat=seat, card=card))
            self.log("holds", seat=seat, card=card)
            self.move(card, self.held[seat])

    def fitting(self, cards: list[Card]) -> dict[Card, list[str]]:
        tiles = self.tiles() if cards else {}
        return {card: cells for card in cards if (cells := cells_for(card.face, tiles))}

    def lay(self, card: Card, cell: str) -> None:
        """Put a card on the map. Whoever then has two whole Lands wins, whoever put it there."""
        self.move(card, self.map, cell)
        tiles, family = self.tiles(), card.face.family
        if not family or not is_whole(family, tiles):
            return
        self.shout("land_complete", family=family)
        for seat in self.seats:
            banner, secret = self.families(seat)
            if is_whole(banner, tiles):
                self.disclose()  # Winning now, or not, tells of the secret family.
                if is_whole(secret, tiles):
                    self.end("two_whole_lands", [seat])

    def score_sheet(self) -> list[Line]:
        """The points from Lands of each size."""
        tiles = self.tiles()
        owned = [
            [land for family in self.families(seat) for land in lands(family, tiles)]
            for seat in self.seats
        ]
        return [
            line(
                f"lands_of_{size}",
                [sum(land_points(land) for land in own if len(land) == size) for own in owned],
            )
            for size in (*SIZE_BONUS, WHOLE_LAND)
        ]

    def scores(self) -> list[int]:
        tiles = self.tiles()
        return [sum(family_points(one, tiles) for one in self.families(s)) for s in self.seats]

    def first_count(self) -> Step:
        """Show the secret families, and give out the bonuses."""
        self.show([secret.top for secret in self.secrets])
        yield pause(5, "secrets_shown")
        scores, tiles = self.scores(), self.tiles()
        for seat, score in enumerate(scores):
            self.log("first_count", seat=seat, family=self.families(seat)[1], n=score)
        yield from self.give_bonus(sole_best([-score for score in scores]), "fewest")
        for cell in [cell for cell, face in tiles.items() if face is PRENDITEMPO]:
            self.state.judging = cell
            near = [tiles[at].family for at in beside(cell, STRAIGHT + DIAGONAL) if at in tiles]
            counts = [sum(map(near.count, self.families(seat))) for seat in self.seats]
            yield from self.give_bonus(sole_best(counts), "nearest")
        self.state.judging = None
        self.state.movers = sorted(self.around(self.first), key=scores.__getitem__)

    def give_bonus(self, seat: int | None, why: str) -> Step:
        if seat is None:
            yield pause(2, f"{why}_tied")
        else:
            self.move(self.bonuses.top, self.skattos[seat])
            self.log(f"{why}_bonus", seat=seat)
            yield pause(2.5, say(f"{why}_bonus", seat=seat))

    def relocate(self, seat: int) -> Step:
        """Move a seat's own Monsters, each for as many sKatto! cards as its number."""
        purse = self.skattos[seat]
        while options := self.relocations(seat):
            choice = yield ask(seat, say("relocate", n=len(purse)), [*options, DONE])
            if choice is DONE:
                return
            card, cell = choice
            self.draw(purse, self.bonuses, card.face.value)
            self.log("relocated", seat=seat, card=card)
            self.lay(card, cell)

    def relocations(self, seat: int) -> list[Option]:
        families, budget = self.families(seat), len(self.skattos[seat])
        options = []
        for card in self.map:
            if card.face.family in families and card.face.value <= budget:
                rest, here = self.tiles(), str(card.at)
                del rest[here]
                cells = [cell for cell in cells_for(card.face, rest) if cell != here]
                options += [Option((card, to), (here, to), then="choose_cell") for to in cells]
        return options

    def end(self, reason: str, winners: list[int] | None = None) -> NoReturn:
        self.show([secret.top for secret in self.secrets])
        self.finish(reason, self.scores(), winners=winners, sheet=self.score_sheet())

    def layout(self) -> Json:
        dock = box(pile(self.deck, "deck"), pile(self.drawn, "drawn", style="bare"), style="jetty")
        return table(
            centre=[board("lands", cards=self.map, style="tiles", grows=True), dock],
            seats=[
                [
                    row(self.banners[seat], "open_family", style="family"),
                    row(self.secrets[seat], "secret_family", style="family"),
                    pile(self.skattos[seat], "skatto-base", style="purse"),
                    row(self.held[seat], "held", style="held"),
                ]
                for seat in self.seats
            ],
            seating="strip",
        )

    def pieces(self) -> Iterator[Piece]:
        tiles = self.tiles()
        for seat, score in enumerate(self.scores()):
            families = self.families(seat)
            if self.secrets[seat].top.face_up:
                yield counter(f"score{seat}", seat, score, "points")
            else:
                known = f"{family_points(families[0], tiles)}+?"
                yield counter(f"own{seat}", seat, score, "points", to=only(seat))
                yield counter(f"known{seat}", seat, known, "points", to=all_but(seat))
        if self.state.judging:
            for cell in (self.state.judging, *beside(self.state.judging, STRAIGHT + DIAGONAL)):
                yield mark(cell, "judged")
            return
        if self.state.movers:
            moving = self.families(self.state.movers[0])
            for cell, face in tiles.items():
                if face.family not in moving:
                    yield mark(cell, "resting")
        yield mark(self.map.top, "highlight", label="latest")


@cache
def beside(cell: str, ways: tuple[Point, ...] = STRAIGHT) -> tuple[str, ...]:
    x, y = map(int, cell.split(","))
    return tuple(f"{x + across},{y + down}" for across, down in ways)


def cells_for(face: Face, tiles: Tiles) -> list[str]:
    """The free cells beside a Prenditempo, or beside the card's colour or number."""
    cells = [
        cell
        for at, other in tiles.items()
        if face is PRENDITEMPO or other is PRENDITEMPO or alike(face, other)
        for cell in beside(at)
        if cell not in tiles
    ]
    return list(dict.fromkeys(cells))


def lands(family: str, tiles: Tiles) -> Iterator[list[int]]:
    """The numbers in each group of a family's Monsters that touch by their sides."""
    left = {cell for cell, face in tiles.items() if face.family == family}
    while left:
        land = [left.pop()]
        for cell in land:
            land += left.intersection(beside(cell))
            left.difference_update(land)
        yield [tiles[cell].value for cell in land]


def land_points(values: list[int]) -> int:
    if len(values) == WHOLE_LAND:
        return WHOLE_LAND_POINTS
    return sum(values) + SIZE_BONUS[len(values)] if len(values) > 1 else 0


def family_points(family: str, tiles: Tiles) -> int:
    return sum(map(land_points, lands(family, tiles)))


def is_whole(family: str, tiles: Tiles) -> bool:
    laid = [face.family for face in tiles.values()].count(family)
    return laid == WHOLE_LAND and len(next(lands(family, tiles))) == WHOLE_LAND
