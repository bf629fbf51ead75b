"""Serves, rallies and the score, in singles and doubles."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from app.rules.engine import (
    Asking,
    Button,
    Card,
    Game,
    Info,
    Json,
    Option,
    Piece,
    Setup,
    Sight,
    Step,
    TableOption,
    ask,
    line,
    pause,
    say,
)
from app.rules.skattomostro.deck import DECK
from app.rules.skattomostro.match_day import table
from app.rules.skattomostro.match_day.court import (
    AIMS,
    AT_NET,
    CENTRE,
    COURT,
    DECKS,
    LOB,
    NAME_OF,
    SIDES,
    VOLLEY,
    reaches,
    route,
)
from app.rules.skattomostro.shared import draw_rebuilding

CARDS_A_SIDE = 6
POINTS_FOR_SET = 6
LONGEST_RALLY = 100

CONCEDE = Button("concede", style="quiet")
NEW_HAND = Button("new_hand")
LEAVE = Button("leave")
SWAP = Button("swap", style="quiet")


class Play(NamedTuple):
    kind: Literal["run", "shot", "winner", "mishit"]
    card: Card
    #: Where a shot lands.
    square: str = ""


class State(Struct):
    #: The side that must serve or return.
    side: int
    swap_right: int
    #: Each seat's square.
    pawns: list[str]
    #: The seat that made each side's last shot or serve.
    last_hitter: list[int]
    #: Empty until it is served.
    ball: str = ""
    shots: int = 0
    points: list[int] = field(default_factory=lambda: [0, 0])
    #: The points of each finished set.
    sets: list[list[int]] = []


class MatchDay(Game):
    info = Info(
        id="match-day",
        name="Match Day",
        deck=DECK,
        players=(2, 4),
        age=8,
        minutes=(20, 30),
        categories=("tactics", "sport", "board"),
        options=(TableOption("best_of", 3, (3, 5)),),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        #: Partners sit side by side.
        self.sides = [2 * seat // self.players for seat in self.seats]
        self.members = [[s for s in self.seats if self.sides[s] == side] for side in SIDES]
        if self.players > len(SIDES):
            self.teams = self.sides
        server = self.sides[self.first]
        pawns = [CENTRE[side] for side in self.sides]
        self.state = State(server, 1 - server, pawns, [seats[-1] for seats in self.members])
        self.decks = [self.zone(f"deck{side}") for side in SIDES]
        self.discards = [self.zone(f"discards{side}", Sight.OPEN) for side in SIDES]
        self.hands = self.zones("hand", Sight.TEAM)

    def set_up(self) -> None:
        for side in SIDES:
            self.fill(self.decks[side], DECKS[side])
            self.shuffle(self.decks[side])
            self.refill(side)

    def refill(self, side: int) -> None:
        for seat in self.members[side]:
            missing = CARDS_A_SIDE // len(self.members[side]) - len(self.hands[seat])
            draw_rebuilding(self, self.decks[side], self.hands[seat], self.discards[side], missing)

    def step(self) -> Step:
        """One side's turn: a serve, or a run and a shot."""
        state = self.state
        seat, play = yield from self.choose(None)
        if play is NEW_HAND:
            yield from self.renew_hands()
            return
        if play is not CONCEDE and play.kind == "run":
            self.walk(f"pawn{seat}", route(play.card.face, state.pawns[seat], state.ball))
            state.pawns[seat] = state.ball
            self.log("ran", seat=seat, card=play.card)
            self.spend(play.card)
            seat, play = yield from self.choose(seat)
        if play is CONCEDE:
            missed = "no_shot" if state.pawns[seat] == state.ball else "out_of_reach"
            yield from self.score(1 - state.side, "ace" if state.shots == 1 else missed, seat)
        else:
            yield from self.hit(seat, play)

    def choose(self, runner: int | None) -> Asking[tuple[int, Any]]:
        """Who plays what, after any swapping and leaving it to the partner."""
        state = self.state
        seats = self.who_may_play() if runner is None else [runner]
        while True:
            seat = seats[0]
            plays = [self.plays(each) for each in seats]
            able = [any(play.kind != "mishit" for play in each) for each in plays]
            options: list[Option | Button] = [table.option(play) for play in plays[0]]
            if len(seats) > 1 and (able[1] or (plays[1] and not able[0])):
                options.append(LEAVE)
            if self.teams and state.swap_right == state.side:
                options.append(SWAP)
            if not any(able):
                options.append(CONCEDE if state.ball else NEW_HAND)
            prompt = self.job(seat)
            if not able[0]:
                prompt = "partner_can" if any(able) else f"cannot_{prompt}"
            choice = yield ask(seat, prompt, options)
            if choice is LEAVE:
                self.shout("left_it", seat=seat)
                seats = seats[1:]
            elif choice is SWAP:
                yield from self.swap_cards(seat)
                seats = self.who_may_play() if runner is None else [runner]
            else:
                return seat, choice

    def who_may_play(self) -> list[int]:
        """The nearer partner first, or else the one who did not hit last."""
        state = self.state
        seats = self.members[state.side]
        on_ball = [seat for seat in seats if state.pawns[seat] == state.ball]
        return sorted(
            on_ball or seats,
            key=lambda seat: (
                COURT.distance(state.pawns[seat], state.ball) if state.ball else 0,
                seat == state.last_hitter[state.side],
            ),
        )

    def job(self, seat: int) -> str:
        if not self.state.ball:
            return "serve"
        return "hit" if self.state.pawns[seat] == self.state.ball else "run"

    def plays(self, seat: int) -> list[Play]:
        state, hand, job = self.state, self.hands[seat], self.job(seat)
        if job == "run":
            start = state.pawns[seat]
            return [Play("run", card) for card in hand if reaches(card.face, start, state.ball)]
        aims = AIMS[state.side]
        plays = [Play("shot", card, to) for card in hand for to in aims.get(card.face, ())]
        if job == "hit":
            plays += [
                Play("winner" if self.wins(seat, card) else "mishit", card)
                for card in hand
                if card.face in (LOB, VOLLEY)
            ]
        return plays

    def wins(self, seat: int, card: Card) -> bool:
        """A volley needs its hitter at the net, and a lob needs a rival there."""
        seats = [seat] if card.face is VOLLEY else self.members[1 - self.sides[seat]]
        return any(self.state.pawns[each] in AT_NET for each in seats)

    def swap_cards(self, seat: int) -> Step:
        [partner] = [other for other in self.side_of(seat) if other != seat]
        pairs = [(theirs, mine) for theirs in self.hands[partner] for mine in self.hands[seat]]
        options = [Option(pair, pair, then="swap_give") for pair in pairs]
        theirs, mine = yield ask(seat, "swap_take", options)
        self.move(theirs, self.hands[seat])
        self.move(mine, self.hands[partner])
        self.state.swap_right = 1 - self.state.side
        self.log("swapped", seat=seat)

    def renew_hands(self) -> Step:
        side = self.state.side
        for seat in self.members[side]:
            self.show(self.hands[seat])
            shown = sorted(face.id for face in self.hands[seat].faces)
            self.log("showed_hand", seat=seat, cards=shown)
        yield pause(3, "hand_shown")
        for seat in self.members[side]:
            self.move_all(self.hands[seat], self.discards[side])
        self.refill(side)

    def spend(self, card: Card) -> None:
        self.move(card, self.discards[self.state.side])
        self.refill(self.state.side)

    def hit(self, seat: int, play: Play) -> Step:
        state, side = self.state, self.state.side
        stroke = "lob" if play.card.face is LOB else "volley"
        state.last_hitter[side] = seat
        self.spend(play.card)
        if play.kind == "winner":
            state.ball = table.BEHIND[1 - side]
            yield from self.score(side, stroke, seat)
        elif play.kind == "mishit":
            state.ball = table.NET
            yield from self.score(1 - side, "netted", seat)
        else:
            told = "hit_to" if state.ball else "served_to"
            self.log(told, seat=seat, card=play.card, square=NAME_OF[play.square])
            state.ball, state.side = play.square, 1 - side
            state.shots += 1
            if state.shots == LONGEST_RALLY:
                yield from self.score(side, "long_rally", seat)

    def score(self, side: int, how: str, seat: int) -> Step:
        """A point to one side. The other serves next, also when a set begins."""
        state = self.state
        state.points[side] += 1
        self.shout(how, seat=seat)
        winners = self.members[side]
        yield pause(2, say("point_to", seats=winners))
        won, lost = state.points[side], state.points[1 - side]
        if won >= POINTS_FOR_SET + (lost >= POINTS_FOR_SET - 1):
            yield from self.end_set(side)
        state.side, state.ball, state.shots = 1 - side, "", 0
        state.pawns = [CENTRE[each] for each in self.sides]

    def end_set(self, side: int) -> Step:
        state = self.state
        state.sets.append(list(state.points))
        sheet = [
            line(say("set_number", n=number), [points[each] for each in self.sides])
            for number, points in enumerate(state.sets, 1)
        ]
        if 2 * self.sets_won(side) > self.options["best_of"]:
            sets = [self.sets_won(each) for each in self.sides]
            self.finish(say("match_won", n=max(sets)), sets, unit="sets", sheet=sheet)
        told = say("set_to", seats=self.members[side])
        self.report(sheet, told)
        yield pause(4, told)
        state.points = [0, 0]

    def sets_won(self, side: int) -> int:
        return sum(points[side] > points[1 - side] for points in self.state.sets)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
