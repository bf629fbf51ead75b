"""Twelve challenges. In each, one seat asks and the next three answer, bet and guess."""

from collections.abc import Iterator, Sequence

from app.rules.engine import (
    Asking,
    Button,
    Card,
    Chance,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Text,
    Written,
    Zone,
    ask,
    confine,
    line,
    only,
    pause,
    say,
    sole_best,
    together,
)
from app.rules.skattomostro.deck import (
    BASE,
    DECK,
    DOPPIO,
    FAMILIES,
    ZOOM,
    all_of,
    monsters,
)
from app.rules.skattomostro.ma_chi_ti_conosce import bank, table
from app.rules.skattomostro.ma_chi_ti_conosce.position import (
    CHALLENGES,
    PAIR_COLOURS,
    PRIZE_VALUES,
    MaChiTiConoscePosition,
)

MOST_REFUSALS = 3
SUGGESTIONS = 3
POSITIONS = (1, 2, 3)
#: The Monsters that bet on a right guess and on a wrong one.
WILL_GUESS, WILL_MISS = 5, 6

MORE = Button("more", style="quiet")
REFUSE = Button("refuse", style="quiet")


class MaChiTiConosce(MaChiTiConoscePosition):
    info = Info(
        id="ma-chi-ti-conosce",
        name="... ma chi ti conosce !?",
        deck=DECK,
        players=(4,),
        age=8,
        minutes=(30, 40),
        categories=("cooperative",),
        options=(TableOption("open_prizes"),),
        version=2,
        personal=True,
        ratings=Ratings(complexity=2, concentration=2, strategy=3, luck=1),
        goal_art=("blue-1 blue-2", "orange-5 orange-6", "red-6 green-4 pink-2"),
    )

    def set_up(self) -> None:
        for signals, colour in zip(self.signals, PAIR_COLOURS, strict=True):
            self.fill(signals, monsters([colour]))
        others = [family for family in FAMILIES if family not in PAIR_COLOURS]
        for pile, values in zip(self.prize_piles, PRIZE_VALUES, strict=True):
            self.fill(pile, monsters(others, values))
            self.shuffle(pile)
        self.fill(self.deck, all_of(BASE, DOPPIO, ZOOM))
        self.shuffle(self.deck)
        self.draw(self.deck, self.turned)

    def step(self) -> Step:
        """Zoom answers are a step of their own, so that no later step can replay their typing."""
        if self.state.question is None:
            yield from self.put_question()
        elif not self.state.answers:
            yield from self.give_three_answers(self.state.question)
        else:
            yield from self.guess_and_bet()

    # The question

    def put_question(self) -> Step:
        asker, answerer, bettor, _ = self.jobs
        waiting = say("is_asking", seat=asker)
        choice = yield from self.pick_question(waiting)
        if self.form is ZOOM:
            cards = [self.signal(asker, number) for number in POSITIONS]
            options = [Option(c, label=c.face.id, art=c.face.id, style="signal") for c in cards]
            card = yield ask(asker, "pick_position", options, waiting=waiting)
            self.move(card, self.position)
            self.show(card, only(asker, answerer, bettor))
        if isinstance(choice, str):
            self.state.used.append(choice)
        self.state.question, *self.state.answers = bank.spelled_out(self.form, choice)
        self.log("asked", seat=asker, whom=answerer)
        self.repeat(self.state.question)

    def pick_question(self, waiting: Text) -> Asking[str | Written]:
        """The asker goes through the bank once, a few questions at a time, or types one."""
        asker, answerer, _, _ = self.jobs
        fresh = [key for key in bank.QUESTIONS[self.form] if key not in self.state.used]
        unread = self.chance.shuffled(fresh)
        while True:
            offered, unread = unread[:SUGGESTIONS], unread[SUGGESTIONS:]
            options: list[object] = [Option(key, label=key, style="suggestion") for key in offered]
            options += [bank.OWN_QUESTION[self.form], *([MORE] if unread else [])]
            choice: str | Written | Button = yield ask(
                asker, say("pick_question", whom=answerer), options, waiting=waiting
            )
            if not isinstance(choice, Button):
                return choice

    def repeat(self, text: Text) -> None:
        """Copy a question or an answer into the log."""
        arguments = dict(text)
        self.log(arguments.pop("key"), **arguments)

    def give_three_answers(self, question: Text) -> Step:
        """The answerer types all three, or taps a true one and the table adds two false ones."""
        answerer, samples = self.jobs[1], bank.samples(question)
        options = [Option(key, label=key, style="ready") for key in samples]
        choice = yield ask(
            answerer,
            "tap_true_sample" if samples else "write_three",
            [*options, bank.own_answers(question), REFUSE],
            waiting=say("is_answering", seat=answerer),
        )
        if choice is REFUSE:
            yield from self.refused()
            return
        if isinstance(choice, Written):
            true, *answers = bank.as_typed(choice)
        else:
            decoys = self.chance.shuffled([key for key in samples if key != choice])
            true, *answers = [say(key) for key in (choice, *decoys[:2])]
        # The order follows the hidden card, but tells nothing to whoever did not see the typing.
        self.disclose()
        answers.insert(self.position.top.face.value - 1, true)
        self.state.answers = answers

    def refused(self) -> Step:
        self.state.refusals += 1
        self.shout("refused", seat=self.jobs[1])
        self.clear_question()
        if self.state.refusals == MOST_REFUSALS:
            self.log("challenge_void")
            yield pause(2.5, "challenge_void")
            yield from self.next_challenge()

    # The guess and the bet

    def guess_and_bet(self) -> Step:
        _, answerer, bettor, guesser = self.jobs
        prompts: dict[int, str | Text] = {
            bettor: say("bet_on", whom=guesser),
            guesser: say("guess_answer", whom=answerer),
        }
        if not self.position:
            prompts[answerer] = "tap_true"
        given = yield together(prompts, self.choices, cut_short_by=REFUSE)
        if given.get(answerer) is REFUSE:
            yield from self.refused()
            return
        self.move(self.signal(guesser, given[guesser]), self.guess)
        self.move(self.signal(bettor, given[bettor]), self.bet)
        yield pause(2, "drum_roll")
        self.show(self.position)
        self.state.truth = self.position.top.face.value if self.position else given[answerer]
        self.log("answered", seat=answerer)
        self.repeat(self.state.answers[self.state.truth - 1])
        yield from self.award(given[guesser] == self.state.truth, given[bettor] == WILL_GUESS)
        self.clear_question()
        yield from self.next_challenge()

    def choices(self, seat: int) -> list[Option | Button]:
        _, answerer, bettor, _ = self.jobs
        if seat == bettor:
            return [
                Option(number, label=label, art=f"{self.colour_of(seat)}-{number}")
                for number, label in ((WILL_GUESS, "will_guess"), (WILL_MISS, "will_miss"))
            ]
        answers = [
            Option(number, (f"answer{number}",), answer)
            for number, answer in enumerate(self.state.answers, 1)
        ]
        return [*answers, REFUSE] if seat == answerer else [*answers]

    def award(self, guessed: bool, bet_on_it: bool) -> Step:
        _, _, bettor, guesser = self.jobs
        self.state.records[guesser] += 1 if guessed else -1
        outcome = "guessed" if guessed else "missed"
        self.shout(outcome, seat=guesser)
        yield pause(2.2, say(outcome, seat=guesser))
        if guessed:
            for left in (2, 1):
                yield from self.draw_prize(guesser, say("take_prizes", n=left), guesser)
        else:
            yield from self.draw_prize(guesser, "give_prize", bettor)
        won = guessed == bet_on_it
        bet = "on_right_guess" if bet_on_it else "on_wrong_guess"
        self.shout("bet_and_won" if won else "bet_and_lost", seat=bettor, bet=bet)
        if won:
            yield from self.draw_prize(bettor, "take_winnings", bettor)

    def draw_prize(self, chooser: int, prompt: str | Text, winner: int) -> Step:
        piles = [pile for pile in self.prize_piles if pile]
        pile: Zone = yield ask(chooser, prompt, piles, waiting=say("is_drawing", seat=chooser))
        card = pile.top
        self.stack(card, self.prizes_of(winner))
        yield pause(1.3, say("prize", card=card, pair=f"pair_{self.colour_of(winner)}"))

    def stack(self, card: Card, prizes: Zone) -> None:
        """The other pair sees only the top card."""
        self.hide(prizes)
        self.move(card, prizes, face_up=True)

    def clear_question(self) -> None:
        self.state.question, self.state.answers, self.state.truth = None, [], 0
        asker, answerer, _, _ = self.jobs
        self.move_all([*self.position, *self.bet], self.signals[asker % 2])
        self.move_all(self.guess, self.signals[answerer % 2])

    def next_challenge(self) -> Step:
        if self.state.challenge == CHALLENGES:
            yield from self.end_match()
        self.state.challenge += 1
        self.state.refusals = 0
        self.draw(self.deck, self.turned)

    def end_match(self) -> Step:
        counts = [len(self.prizes_of(seat)) for seat in self.seats]
        before = self.totals()
        richer = sole_best(counts[:2])
        if richer is not None and (poorer := self.prizes[1 - richer]):
            self.hide(poorer)
            card = self.blind_pick(poorer)
            self.stack(card, self.prizes[richer])
            stolen = say("steals", pair=f"pair_{PAIR_COLOURS[richer]}", card=card)
            self.repeat(stolen)
            yield pause(4, stolen)
        for prizes in self.prizes:
            self.show(prizes)
        after = self.totals()
        sheet = [
            line("cards_won", counts),
            line("their_numbers", before),
            line("stolen_card", [after[seat] - before[seat] for seat in self.seats]),
        ]
        self.finish("highest_sum", after, sheet=sheet)

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        confine(self.position, monsters(PAIR_COLOURS, POSITIONS), unseen, chance)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
