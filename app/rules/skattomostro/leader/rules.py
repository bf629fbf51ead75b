"""Leader: tricks with a trump colour, scored by 1s, majorities, whole families and a run."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Info,
    Json,
    Line,
    OptionValues,
    Piece,
    Refusal,
    Setup,
    Sight,
    Step,
    TableOption,
    ask,
    badge,
    box,
    counter,
    fan,
    line,
    mark,
    pause,
    pile,
    row,
    say,
    sheet_totals,
    sole_best,
    spot,
    table,
)
from app.rules.skattomostro.deck import DECK, MONSTERS, VALUES, monster
from app.rules.skattomostro.shared import alternate_teams, pool_with_partners, running_score

HAND_SIZE = 3
WHOLE_FAMILY_POINTS = 6
SERIES_TARGET = {2: 30, 3: 25, 4: 15}
TEAMS_TARGET = 30


class State(Struct):
    to_lead: int
    totals: list[int]
    deal: int = 1
    trumps: str = ""
    last_trick: list[Face] = []


class Leader(Game):
    info = Info(
        id="leader",
        name="Leader",
        deck=DECK,
        players=(2, 3, 4),
        age=8,
        minutes=(10, 30),
        categories=("relax", "classics"),
        options=(TableOption("series"), TableOption("teams")),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(to_lead=self.first, totals=[0] * self.players)
        self.deck = self.zone("deck")
        self.leader_card = self.zone("leader", Sight.OPEN)
        self.trick = self.zone("trick", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.won = self.zones("won", Sight.OWNER)
        self.target = SERIES_TARGET[self.players] if self.options["series"] else 0
        if self.options["teams"]:
            self.teams = alternate_teams(self.players)
            self.target = TEAMS_TARGET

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

    def leader_run(self, faces: list[Face]) -> int:
        """How many trumps follow one another from the 1."""
        for value in VALUES:
            if monster(self.state.trumps, value) not in faces:
                return value - 1
        return len(VALUES)

    def layout(self) -> Json:
        stock = box(
            pile(self.leader_card, "leader_card", style="crosswise bare optional"),
            pile(self.deck, "deck"),
        )
        return table(
            top=[spot("status")],
            centre=[
                box(stock, spot("last_trick"), style="stock"),
                row(self.trick, "trick", slots=self.players, style="bare by-seat"),
            ],
            seats=[
                [fan(self.hands[seat]), pile(self.won[seat], "won", browse=True)]
                for seat in self.seats
            ],
        )

    def pieces(self) -> Iterator[Piece]:
        state = self.state
        trumps = say("trumps", family=state.trumps)
        yield badge("trumps", "status", trumps, art=f"sym-{state.trumps}", style=state.trumps)
        if len(self.trick) > 1:
            yield mark(winning_card(self.trick, self.state.trumps), "highlight", label="winning")
        if state.last_trick:
            faces = " ".join([face.id for face in state.last_trick])
            yield badge("last", "last_trick", "last_trick", art=faces)
        if self.target:
            yield badge("deal", "status", say("deal_to", n=state.deal, target=self.target))
            for seat, total in enumerate(state.totals):
                if self.teams:
                    team = self.teams[seat]
                    score = say("team_total", team=team + 1, n=total)
                    yield badge(f"total{seat}", seat, score, style="light" if team else "")
                else:
                    yield counter(f"total{seat}", seat, total, "point" if total == 1 else "points")


def winning_card(trick: list[Card], trumps: str) -> Card:
    """The highest trump, or else the highest card of the colour led."""
    winning = trick[0]
    for card in trick:
        if card.face.family == winning.face.family:
            if card.face.value > winning.face.value:
                winning = card
        elif card.face.family == trumps:
            winning = card
    return winning


def whole_families(faces: list[Face]) -> int:
    return list(Counter(face.family for face in faces).values()).count(len(VALUES))
