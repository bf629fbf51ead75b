"""Serves, rallies and the score, in singles and doubles."""

from collections.abc import Iterator
from typing import Any

from app.rules.engine import (
    Asking,
    Button,
    Card,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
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
    CENTRE,
    LOB,
    NAME_OF,
    route,
)
from app.rules.skattomostro.match_day.position import CourtPlay, TennisPosition

POINTS_FOR_SET = 6
LONGEST_RALLY = 100

CONCEDE = Button("concede", style="quiet")
NEW_HAND = Button("new_hand")
LEAVE = Button("leave")
SWAP = Button("swap", style="quiet")


class MatchDay(TennisPosition):
    info = Info(
        id="match-day",
        name="Match Day",
        deck=DECK,
        players=(2, 4),
        age=8,
        minutes=(20, 30),
        categories=("tactics", "sport", "board"),
        options=(TableOption("best_of", 3, (3, 5)),),
        ratings=Ratings(complexity=2, concentration=2, strategy=2, luck=2),
        goal_art=("skatto-doppio blue-5", "skatto-zoom skatto-selfie", "fig-yellow-4"),
    )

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

    def hit(self, seat: int, play: CourtPlay) -> Step:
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

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
