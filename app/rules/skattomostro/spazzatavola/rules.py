"""Spazzatavola: a memory game in which a pair, by colour or number, can grow into a series."""

from collections.abc import Iterator
from typing import NoReturn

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
    ask,
    line,
    pause,
    say,
)
from app.rules.skattomostro.deck import DECK, alike
from app.rules.skattomostro.spazzatavola import table
from app.rules.skattomostro.spazzatavola.position import (
    MOST_EMPTY_TURNS,
    SweepPosition,
    about_series,
    continues,
)

SECONDS_TO_MEMORISE = 3

STOP = Button("stop")


class Spazzatavola(SweepPosition):
    info = Info(
        id="spazzatavola",
        name="Spazzatavola",
        deck=DECK,
        players=(2, 3, 4, 5, 6),
        age=6,
        minutes=(10, 10),
        categories=("young", "relax", "classics"),
        options=(TableOption("stop_any_turn", house_rule=True),),
        ratings=Ratings(complexity=1, concentration=2, strategy=1, luck=2),
        goal_art=("pink-4 green-4", "red-2 red-5 red-1", "back back"),
    )

    def step(self) -> Step:
        """One turn."""
        seat = self.state.player
        if len(self.grid) == 1:
            yield from self.stop(seat)
        if self.may_stop():
            first = yield ask(seat, "turn_or_stop", [*self.grid, STOP])
        else:
            first = yield ask(seat, "turn_first", self.face_down())
        if first is STOP:
            at_stake = len(self.grid)
            yield ask(seat, say("stop_sure", n=at_stake), [Button("stop_confirm")])
            yield from self.stop(seat)
        self.show(first)
        second = yield ask(seat, "turn_second", self.face_down())
        self.show(second)
        if alike(first.face, second.face):
            yield from self.run_series(seat, [first, second])
        else:
            yield from self.miss(seat, [first, second])
        self.state.player = self.after(seat)

    def miss(self, seat: int, cards: list[Card]) -> Step:
        yield from self.turn_back(cards, "no_pair")
        self.log("missed", seat=seat)
        self.state.empty_turns += 1
        if self.state.empty_turns == MOST_EMPTY_TURNS:
            self.show(self.grid)
            self.count_cards(say("stalled", n=MOST_EMPTY_TURNS))

    def turn_back(self, cards: list[Card], why: str) -> Step:
        """Everyone gets the same look at the cards that ended the turn."""
        self.state.at_fault = [str(card.at) for card in cards]
        yield pause(SECONDS_TO_MEMORISE, why)
        self.state.at_fault = []
        self.hide(cards)

    def run_series(self, seat: int, series: list[Card]) -> Step:
        """One card at a time, until the player collects or a card differs from the pair."""
        pair = self.state.pair = [card.face for card in series]
        while face_down := self.face_down():
            collect = Option(None, label=say("collect", n=len(series)))
            card = yield ask(seat, about_series("find", pair), [*face_down, collect])
            if card is None:
                break
            self.show(card)
            if not continues(pair, card.face):
                yield from self.turn_back([card], "series_broken")
                break
            series.append(card)
        else:
            yield pause(1.5, "table_swept")
        announce = self.shout if len(series) > len(pair) else self.log
        announce("collects", seat=seat, n=len(series))
        self.move_all(series, self.collected[seat])
        self.state.pair, self.state.empty_turns = [], 0
        if not self.grid:
            self.count_cards("none_left")

    def stop(self, seat: int) -> Step:
        """The claim that no pair is left, which ends the match. A lone card claims itself."""
        left = len(self.grid)
        self.shout("stops" if left > 1 else "last_card", seat=seat)
        self.show(self.grid)
        self.state.at_fault = [
            str(card.at)
            for card in self.grid
            if any(alike(card.face, other.face) for other in self.grid if other is not card)
        ]
        mine = self.collected[seat]
        if self.state.at_fault:
            change = -min(left, len(mine))
            verdict = say("stop_wrong", seat=seat, n=-change)
            yield pause(SECONDS_TO_MEMORISE, "pair_left")
            self.draw(mine, self.box, left)
        else:
            change = left
            verdict = say("stop_right" if left > 1 else "one_left", seat=seat, n=left)
            yield pause(SECONDS_TO_MEMORISE, "no_pair_left")
            self.move_all(self.grid, mine)
        self.count_cards(verdict, {seat: change})

    def count_cards(self, reason: str | Text, stopped: dict[int, int] | None = None) -> NoReturn:
        """`stopped` has the cards that a Stop won or lost."""
        stopped = stopped or {}
        scores = [len(cards) for cards in self.collected]
        sheet = [line("collected", [scores[seat] - stopped.get(seat, 0) for seat in self.seats])]
        if stopped:
            sheet.append(line("by_stopping", [stopped.get(seat) for seat in self.seats]))
        self.finish(reason, scores, unit="cards", sheet=sheet)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
