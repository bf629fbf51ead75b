"""Leader: tricks with a trump colour, scored by 1s, majorities, whole families and a run."""

from collections.abc import Iterator

from app.rules.engine import (
    Card,
    Face,
    Info,
    Json,
    Line,
    OptionValues,
    Piece,
    Ratings,
    Refusal,
    Step,
    TableOption,
    ask,
    line,
    pause,
    say,
    sheet_totals,
    sole_best,
)
from app.rules.skattomostro.deck import DECK, FAMILIES, MONSTERS, monsters
from app.rules.skattomostro.leader import table
from app.rules.skattomostro.leader.position import LeaderPosition, winning_card
from app.rules.skattomostro.shared import pool_with_partners, running_score

HAND_SIZE = 3
WHOLE_FAMILY_POINTS = 6
WHOLE_FAMILIES = [frozenset(monsters([family])) for family in FAMILIES]


class Leader(LeaderPosition):
    info = Info(
        id="leader",
        name="Leader",
        deck=DECK,
        players=(2, 3, 4),
        age=8,
        minutes=(10, 30),
        categories=("relax", "classics"),
        options=(TableOption("series"), TableOption("teams")),
        ratings=Ratings(complexity=2, concentration=2, strategy=2, luck=2),
        goal_art=("red-3 red-5", "red-1 blue-1 green-6", "green-1 green-2 green-3"),
    )

    @classmethod
    def check_table(cls, players: int, options: OptionValues) -> None:
        if options["teams"] and players != 4:
            raise Refusal("teams_need_four", "Leader in teams takes four players.")

    def set_up(self) -> None:
        self.fill(self.deck, MONSTERS)
        self.new_deal()

    def new_deal(self) -> None:
        self.shuffle(self.deck, *self.won)
        self.deal(self.deck, self.hands, HAND_SIZE)
        self.draw(self.deck, self.leader_card)
        self.state.trumps = self.leader_card.top.face.family
        self.state.to_lead = self.after(self.first, self.state.deal - 1)
        self.state.last_trick = []
        self.log("trumps_are", card=self.leader_card.top, family=self.state.trumps)

    def step(self) -> Step:
        """One trick. Any card may be played: following colour only matters for winning it."""
        order = self.around(self.state.to_lead)
        for seat in order:
            card: Card = yield ask(seat, "play_card", self.hands[seat])
            self.move(card, self.trick, at=seat)
        winner = order[self.trick.index(winning_card(self.trick, self.state.trumps))]
        yield pause(1.4, say("takes_trick", seat=winner))
        self.log("takes_trick", seat=winner)
        self.state.last_trick = self.trick.faces
        self.state.to_lead = winner
        self.move_all(self.trick, self.won[winner])
        for seat in self.around(winner):
            self.draw(self.deck or self.leader_card, self.hands[seat])
        if not self.hands[winner]:
            yield from self.end_deal()

    def end_deal(self) -> Step:
        for won in self.won:
            self.show(won)
        sheet = self.score_sheet()
        before = self.state.totals
        gained = pool_with_partners(self, sheet_totals(sheet), sheet)
        self.state.totals = running_score(self, [before, gained])
        if self.state.deal > 1:
            sheet.append(line("earlier_deals", before))
        if max(self.state.totals) >= self.target:
            reason = say("target_reached", n=self.target) if self.target else "most_points"
            self.finish(reason, self.state.totals, sheet=sheet)
        self.report(sheet, say("deal_over", n=self.state.deal))
        yield pause(9, say("deal_over", n=self.state.deal))
        self.state.deal += 1
        self.new_deal()

    def score_sheet(self) -> list[Line]:
        """The five ways to score. Each pile counts alone, even between partners."""
        piles = [won.faces for won in self.won]
        values = [[face.value for face in faces] for faces in piles]
        most_sixes = sole_best([numbers.count(6) for numbers in values])
        most_cards = sole_best([len(faces) for faces in piles])
        return [
            line("ones", [numbers.count(1) for numbers in values]),
            line("most_sixes", [int(seat == most_sixes) for seat in self.seats]),
            line("most_cards", [int(seat == most_cards) for seat in self.seats]),
            line("families", [WHOLE_FAMILY_POINTS * whole_families(faces) for faces in piles]),
            line("run", [self.leader_run(faces) for faces in piles], f"sym-{self.state.trumps}"),
        ]

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def whole_families(faces: list[Face]) -> int:
    return sum(map(set(faces).issuperset, WHOLE_FAMILIES))
