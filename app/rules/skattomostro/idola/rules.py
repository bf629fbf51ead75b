"""Idola: five challenges for the eight positions round a prize, with every card face up."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from app.rules.engine import (
    Button,
    Card,
    Face,
    Game,
    Info,
    Json,
    Option,
    Piece,
    Setup,
    Sight,
    Step,
    TableOption,
    Zone,
    ask,
    badge,
    best,
    board,
    box,
    counter,
    line,
    mark,
    pause,
    pile,
    place,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import (
    BASE,
    DECK,
    DOPPIO,
    FLASH,
    MONSTERS,
    SELFIE,
    ZOOM,
    monster,
)
from app.rules.skattomostro.shared import round_points, running_score

#: The family of each seat.
COLOURS = ("pink", "blue", "green", "yellow")
PRIZES = (BASE, DOPPIO, FLASH, ZOOM, SELFIE)
ROW_SIZE = 3
POSITIONS_TO_WIN = {2: 4, 3: 3, 4: 3}
RING = {
    "NW": (0, 0), "N": (1, 0), "NE": (2, 0),
    "W": (0, 1), "E": (2, 1),
    "SW": (0, 2), "S": (1, 2), "SE": (2, 2),
}  # fmt: skip
KEEP = Button("keep")

Play = tuple[Card, str]


class State(Struct):
    to_play: int
    play_off: bool = False
    #: The card just drawn, while its player decides about it.
    drawn: Face | None = None
    #: Who won each challenge so far.
    winners: list[list[int]] = []


class Idola(Game):
    info = Info(
        id="idola",
        name="Idola",
        deck=DECK,
        players=(2, 3, 4),
        age=9,
        minutes=(30, 50),
        categories=("favourites", "tactics"),
        options=(TableOption("quick_challenges", 0, (0, 1, 2, 3, 4, 5)),),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(to_play=self.first)
        self.deck = self.zone("deck")
        self.prizes = self.zone("prizes", Sight.OPEN)
        self.ring = {position: self.zone(f"pile{position}", Sight.TOP) for position in RING}
        self.rows = self.zones("row", Sight.OPEN)
        #: A player's 6, with the prizes that they have won underneath.
        self.markers = self.zones("marker", Sight.OPEN)
        self.shared_prizes = self.zone("shared", Sight.OPEN)
        self.owners = dict(zip(COLOURS, self.seats, strict=False))
        self.target = POSITIONS_TO_WIN[self.players]
        quick = self.options["quick_challenges"]
        #: What each challenge is worth.
        self.values = [1] * quick or [1, 2, 3, 4, 5]

    def set_up(self) -> None:
        sixes = [monster(family, 6) for family in self.owners]
        for marker, six in zip(self.markers, sixes, strict=True):
            self.fill(marker, [six])
        self.fill(self.prizes, reversed(PRIZES[: len(self.values)]))
        self.fill(self.deck, [face for face in MONSTERS if face not in sixes])
        self.new_challenge()

    def new_challenge(self) -> None:
        winners = self.state.winners
        self.state = State(to_play=self.after(self.first, len(winners)), winners=winners)
        self.shuffle(self.deck, *self.rows, *self.ring.values())
        for seat in [*self.seats] * ROW_SIZE:
            self.take(seat, self.deck.top)

    def take(self, seat: int, card: Card) -> Card:
        """Rows are kept in order of number."""
        self.move(card, self.rows[seat], at=card.face.value)
        return card

    def step(self) -> Step:
        """One turn."""
        state = self.state
        seat = state.to_play
        if not state.play_off:
            yield from self.take_turn(seat)
        elif plays := self.plays(seat, self.rows[seat]):
            card, position = yield ask(seat, "must_play", self.offer(seat, plays))
            self.put(seat, card, position)
        state.to_play = self.after(seat)
        yield from self.judge()

    def open_positions(self) -> dict[str, Face | None]:
        """The top card, if any, of each position that nobody has conquered."""
        tops = {
            position: cards[-1].face if cards else None for position, cards in self.ring.items()
        }
        return {at: top for at, top in tops.items() if not (top and top.family in self.owners)}

    def plays(self, seat: int, cards: Iterable[Card]) -> list[Play]:
        tops, own = self.open_positions().items(), COLOURS[seat]
        return [(card, at) for card in cards for at, top in tops if fits(card.face, top, own)]

    def forced(self, plays: list[Play]) -> bool:
        """Only a card of nobody's family forces a play."""
        return any(card.face.family not in self.owners for card, _ in plays)

    def offer(self, seat: int, plays: list[Play], *, chosen: bool = False) -> list[Option]:
        """Tap a card, unless it is `chosen` already, and a position. A gift wants confirming."""
        options = []
        for play in plays:
            option = Option(play, play[1:] if chosen else play, then="choose_position")
            if (owner := self.owners.get(play[0].face.family, seat)) != seat:
                option.label, option.then = say("give_to", seat=owner), say("gift", seat=owner)
                option.style, option.confirm = "secondary", True
            options.append(option)
        return options

    def take_turn(self, seat: int) -> Step:
        plays = self.plays(seat, self.rows[seat])
        if self.forced(plays):
            choice = yield ask(seat, "play_card", self.offer(seat, plays))
        elif plays:
            choice = yield ask(seat, "play_or_draw", [*self.offer(seat, plays), self.deck])
        else:
            yield pause(1 if self.open_positions() else 0.4, say("nothing_fits", seat=seat))
            choice = self.deck
        if choice is self.deck:
            yield from self.draw_and_try(seat)
            return
        card, position = choice
        below = self.ring[position]
        earns_steal = bool(below) and below.top.face.family == card.face.family
        self.put(seat, card, position)
        if earns_steal:
            yield from self.steal(seat)
        elif max(self.held()) < self.target:
            self.take(seat, self.deck.top)

    def draw_and_try(self, seat: int) -> Step:
        card = self.take(seat, self.deck.top)
        self.log("drew_card", seat=seat, card=card)
        if plays := self.plays(seat, [card]):
            self.state.drawn = card.face
            options = self.offer(seat, plays, chosen=True)
            if self.forced(plays):
                choice = yield ask(seat, say("place_drawn", card=card), options)
            else:
                choice = yield ask(seat, say("place_or_keep", card=card), [*options, KEEP])
            self.state.drawn = None
            if choice is not KEEP:
                self.put(seat, *choice)

    def put(self, seat: int, card: Card, position: str) -> None:
        self.move(card, self.ring[position])
        owner = self.owners.get(card.face.family)
        if owner != seat:
            self.log("played", seat=seat, card=card)
        if owner is not None:
            self.shout("conquered", seat=owner, card=card)

    def steal(self, seat: int) -> Step:
        loot = [card for rival in self.others(seat) for card in self.rows[rival]]
        choice: Card | Zone = yield ask(seat, "steal_or_draw", [*loot, self.deck])
        drawer = seat
        if isinstance(choice, Card):
            drawer = self.rows.index(choice.zone)
            self.take(seat, choice)
            self.shout("stole", seat=seat, card=choice, rival=drawer)
        self.take(drawer, self.deck.top)

    def conquerors(self) -> dict[str, int]:
        return {
            position: self.owners[cards[-1].face.family]
            for position, cards in self.ring.items()
            if cards and cards[-1].face.family in self.owners
        }

    def held(self) -> list[int]:
        conquerors = [*self.conquerors().values()]
        return [conquerors.count(seat) for seat in self.seats]

    def judge(self) -> Step:
        """After a turn: is the challenge over?"""
        state, held = self.state, self.held()
        if max(held) < self.target:
            if self.deck:
                return
            if not state.play_off and len(best(held)) > 1:
                state.play_off = True
                self.shout("play_off_starts")
                yield pause(2.5, "play_off_starts")
            if state.play_off and any(self.plays(seat, self.rows[seat]) for seat in self.seats):
                return
        yield from self.award(held)

    def award(self, held: list[int]) -> Step:
        own = [
            sum(card.face.family == COLOURS[seat] for card in self.rows[seat])
            for seat in self.seats
        ]
        lengths = [len(cards) for cards in self.rows]
        winners = best([(held[seat], own[seat], -lengths[seat]) for seat in self.seats])
        prize = self.prizes.top
        verdict = say("challenge_won", seats=winners, card=prize)
        self.log("challenge_won", seats=winners, card=prize)
        yield pause(3, verdict)
        if len(best(held)) > 1:
            sheet = [line("positions", held), line("own_left", own), line("cards_left", lengths)]
            self.report(sheet, verdict)
            yield pause(6, verdict)
        keeper = self.markers[winners[0]] if len(winners) == 1 else self.shared_prizes
        self.move(prize, keeper, bottom=True)
        self.state.winners.append(winners)
        if not self.prizes:
            self.end()
        yield pause(1.5, verdict)
        self.new_challenge()

    def points(self) -> list[list[int]]:
        """What each seat got from each challenge."""
        return [
            round_points(self, winners, value)
            for value, winners in zip(self.values, self.state.winners, strict=False)
        ]

    def scores(self) -> list[int]:
        return running_score(self, self.points())

    def end(self) -> None:
        sheet = [
            line(prize.id, points, f"fig-{prize.id}")
            for prize, points in zip(PRIZES, self.points(), strict=False)
        ]
        reason = "most_challenges" if self.options["quick_challenges"] else "most_points"
        self.finish(reason, self.scores(), sheet=sheet)

    def layout(self) -> Json:
        places = [
            place(at, x, y, style="plinth", label=at, holds=pile(self.ring[at], at))
            for at, (x, y) in RING.items()
        ]
        idol = place("idol", 1, 1, style="idol", label="prize", holds=pile(self.prizes, "prize"))
        side = box(spot("status"), pile(self.deck, "deck"), down=True, style="steps")
        return table(
            centre=[box(board("temple", [*places, idol], cell=0.82), side)],
            seats=[
                [pile(marker, "family", style="marker bare", browse=True), row(cards, "row")]
                for marker, cards in zip(self.markers, self.rows, strict=True)
            ],
            seating="strip",
        )

    def pieces(self) -> Iterator[Piece]:
        state, challenges = self.state, len(self.values)
        number = min(len(state.winners) + 1, challenges)
        yield badge("challenge", "status", say("challenge", n=number, of=challenges))
        if self.prizes:
            yield badge("worth", "status", say("worth", n=self.values[number - 1]), style="light")
        if state.play_off:
            yield badge("play_off", "status", "play_off", style="alert")
        if state.drawn and (drawn := self.rows[state.to_play].find(state.drawn)):
            yield mark(drawn, "highlight", label="just_drawn")
        for seat, (held, score) in enumerate(zip(self.held(), self.scores(), strict=True)):
            family, progress = COLOURS[seat], f"{held}/{self.target}"
            art = f"sym-{family}"
            yield counter(f"held{seat}", seat, progress, "positions", art=art, style=family)
            yield counter(f"score{seat}", seat, score, "points", art="sym-orange")
        for position, seat in self.conquerors().items():
            label = say("held_by", seat=seat)
            yield mark(position, f"held-{COLOURS[seat]}")
            yield badge(f"flag{position}", position, label=label, owner=seat, style="plain")


def fits(face: Face, top: Face | None, own: str) -> bool:
    """Any card goes on its number. One of another family also goes one up, one down, or first."""
    if top and top.value == face.value:
        return True
    return face.family != own and (top is None or abs(top.value - face.value) == 1)
