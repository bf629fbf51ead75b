"""Idola: five challenges for the eight positions round a prize, with every card face up."""

from collections.abc import Iterator

from app.rules.engine import (
    Button,
    Card,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Text,
    Zone,
    ask,
    best,
    line,
    pause,
    say,
)
from app.rules.skattomostro.deck import DECK, MONSTERS, monster
from app.rules.skattomostro.idola import table
from app.rules.skattomostro.idola.position import PRIZES, ROW_SIZE, IdolaPosition, Play, State

KEEP = Button("keep")


class Idola(IdolaPosition):
    info = Info(
        id="idola",
        name="Idola",
        deck=DECK,
        players=(2, 3, 4),
        age=9,
        minutes=(30, 50),
        categories=("favourites", "tactics"),
        options=(TableOption("quick_challenges", 0, (0, 1, 2, 3, 4, 5)),),
        ratings=Ratings(complexity=2, concentration=3, strategy=3, luck=1),
        goal_art=("black-3 pink-3", "sym-pink sym-pink sym-pink", "skatto-base skatto-selfie"),
        version=2,
        picks_colour=True,
    )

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

    def prompt(self, seat: int, plays: list[Play]) -> str | Text:
        """The best that the row has to offer."""
        for card, _ in plays:
            if card.face.family == self.families[seat]:
                return say("conquer", card=card)
        if not self.forced(plays):
            return "draw_or_give"
        return "cover_a_number" if all(self.ring.values()) else "fill_or_cover"

    def take_turn(self, seat: int) -> Step:
        plays = self.plays(seat, self.rows[seat])
        if self.forced(plays):
            choice = yield ask(seat, self.prompt(seat, plays), self.offer(seat, plays))
        elif plays:
            options = [*self.offer(seat, plays), self.deck]
            choice = yield ask(seat, self.prompt(seat, plays), options)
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
        pile, owner = self.ring[position], self.owners.get(card.face.family)
        self.move(card, pile)
        if owner == seat:
            self.shout("conquered_with", seat=seat, card=card)
        elif owner is not None:
            self.shout("gave", seat=seat, rival=owner, card=card)
        elif len(pile) > 1:
            self.log("covered", seat=seat, card=card, below=pile[-2])
        else:
            self.log("filled", seat=seat, card=card)

    def steal(self, seat: int) -> Step:
        loot = [card for rival in self.others(seat) for card in self.rows[rival]]
        choice: Card | Zone = yield ask(seat, "steal_or_draw", [*loot, self.deck])
        drawer = seat
        if isinstance(choice, Card):
            drawer = self.rows.index(choice.zone)
            self.take(seat, choice)
            self.shout("stole", seat=seat, card=choice, rival=drawer)
        self.take(drawer, self.deck.top)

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
            sum(card.face.family == self.families[seat] for card in self.rows[seat])
            for seat in self.seats
        ]
        lengths = [len(cards) for cards in self.rows]
        winners = best([(held[seat], own[seat], -lengths[seat]) for seat in self.seats])
        prize = self.prizes.top
        verdict = say("challenge_shared", card=prize)
        if len(winners) == 1:
            verdict = say("prize_goes", seat=winners[0], card=prize)
        for seat in winners:
            self.log("won_challenge", seat=seat, n=self.values[len(self.state.winners)], card=prize)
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

    def end(self) -> None:
        sheet = [
            line(prize.id, points, f"fig-{prize.id}")
            for prize, points in zip(PRIZES, self.points(), strict=False)
        ]
        reason = "most_challenges" if self.options["quick_challenges"] else "most_points"
        self.finish(reason, self.scores(), sheet=sheet)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
