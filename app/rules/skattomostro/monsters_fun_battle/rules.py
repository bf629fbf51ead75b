"""Who fights whom, the duel, and the prizes that change hands after it."""

from collections.abc import Iterator
from typing import NoReturn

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
    ask,
    best,
    line,
    pause,
    say,
    together,
)
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    BASE,
    CATTURAMOSTRI,
    DECK,
    DOPPIO,
    FLASH,
    LADRODIRULLINI,
    MOSTRODISPETTO,
    PRENDITEMPO,
    SCATTOMOSSO,
    SELFIE,
    VALUES,
    ZOOM,
    all_of,
    copies,
    monsters,
)
from app.rules.skattomostro.monsters_fun_battle import table
from app.rules.skattomostro.monsters_fun_battle.duel import DuelPlay, monsters_in, replies, strength
from app.rules.skattomostro.monsters_fun_battle.position import (
    MonstersFunBattlePosition,
    State,
    Supply,
)
from app.rules.skattomostro.shared import family_buttons

PRIZES = (*monsters(values=[1]), *copies({PRENDITEMPO: 3, MOSTRODISPETTO: 2}))
FIGHTERS = monsters(values=VALUES[1:])
BOOSTS = (*all_of(BASE, DOPPIO, FLASH, ZOOM, SELFIE), CATTURAMOSTRI)
PAIRINGS = all_of(ALBUMDEIRICORDI, LADRODIRULLINI, SCATTOMOSSO)
TIE_BREAKERS = {MOSTRODISPETTO: 2, PRENDITEMPO: 1}

WITHDRAW = Button("withdraw", style="quiet")


class MonstersFunBattle(MonstersFunBattlePosition):
    info = Info(
        id="monsters-fun-battle",
        name="Monsters Fun Battle",
        deck=DECK,
        players=(2, 3, 4),
        age=8,
        minutes=(20, 30),
        categories=("tactics",),
        ratings=Ratings(complexity=3, concentration=2, strategy=3, luck=2),
        goal_art=("red-3 blue-6 skatto-doppio", "back", "red-1 mostrodispetto prenditempo"),
    )

    def set_up(self) -> None:
        self.fill(self.prizes, PRIZES)
        self.shuffle(self.prizes)
        if self.players > 2:
            self.fill(self.pairings, PAIRINGS)
            self.shuffle(self.pairings)
        for supply, faces in (self.monsters, FIGHTERS), (self.boosts, BOOSTS):
            deck = supply.reserves[0]
            self.fill(deck, faces)
            self.shuffle(deck)
            self.deal(deck, supply.hands, supply.hand_size)
            self.deal(deck, supply.reserves[1:], self.reserve_size)
            self.move_all(deck[self.reserve_size :], supply.discards)

    def step(self) -> Step:
        """One duel."""
        state, challenger = self.state, self.state.challenger
        self.draw(self.prizes, self.prize)
        self.log("prize_is", card=self.prize.top)
        if not self.prizes:
            self.shout("last_duel")
        opponent = state.opponent = yield from self.choose_opponent(challenger)
        self.log("challenges", seat=challenger, rival=opponent)
        state.doubled = self.prize.top.face.family or None
        if self.prize.top.face is MOSTRODISPETTO:
            state.doubled = yield ask(challenger, "choose_colour", family_buttons())
            self.shout("doubles", seat=challenger, family=state.doubled)
        winner, loser = yield from self.fight(challenger, opponent)
        yield from self.reward(winner, loser)
        if not self.prizes:
            yield from self.reward_last_duel(winner, loser)
            self.score()
        for side in self.attack, self.defence:
            self.move_all(monsters_in(side), self.monsters.discards)
            self.move_all(side, self.boosts.discards)
        for seat, rival in (winner, loser), (loser, winner):
            yield from self.refill(seat, self.monsters, rival)
            yield from self.refill(seat, self.boosts, rival)
        if self.pairing:
            self.move(self.pairing.top, self.pairings, bottom=True)
        yield pause(0.6)
        self.state = State(challenger=self.after(challenger))

    def choose_opponent(self, challenger: int) -> Asking[int]:
        rivals, prompt = self.others(challenger), "challenge_anyone"
        for card in self.draw(self.pairings, self.pairing):
            if card.face is not SCATTOMOSSO:
                richest = card.face is LADRODIRULLINI
                wanted = (max if richest else min)(len(self.won[rival]) for rival in rivals)
                rivals = [rival for rival in rivals if len(self.won[rival]) == wanted]
                prompt = "challenge_richest" if richest else "challenge_poorest"
        opponent: int = yield ask(challenger, prompt, rivals, auto=True)
        return opponent

    def fight(self, challenger: int, opponent: int) -> Asking[tuple[int, int]]:
        """The winner and the loser. Each is asked even with no play, which would show the hand."""
        seat, rival = yield from self.open_duel(challenger, opponent)
        zoomed = False
        while True:
            # Only a Zoom can empty a side that has already played.
            first_reply = not self.side(seat) and not zoomed
            plays = replies(
                self.side(seat),
                self.side(rival),
                self.state.doubled,
                self.monsters.hands[seat],
                [] if first_reply else self.boosts.hands[seat],
                needs_monster=zoomed,
            )
            options = [as_option(play, one_tap=first_reply) for play in plays]
            prompt = "first_reply" if first_reply else "replace_monster" if zoomed else "reply"
            choice = yield ask(seat, prompt if options else "cannot_reply", [*options, WITHDRAW])
            if choice is WITHDRAW:
                self.log("withdrew", seat=seat)
                return rival, seat
            zoomed = yield from self.play(seat, choice.cards, rival)
            seat, rival = rival, seat

    def open_duel(self, challenger: int, opponent: int) -> Asking[tuple[int, int]]:
        """Play the opening Monster, or both, and give who moves next and who waits."""
        hands = self.monsters.hands
        if self.prize.top.face is not PRENDITEMPO:
            card: Card = yield ask(challenger, "open", hands[challenger])
            yield from self.play(challenger, (card,), opponent)
            return opponent, challenger
        prompts = dict.fromkeys((challenger, opponent), say("open_in_secret"))
        cards: dict[int, Card] = yield together({**prompts}, lambda seat: hands[seat])
        yield from self.play(challenger, (cards[challenger],), opponent)
        yield from self.play(opponent, (cards[opponent],), challenger)
        if cards[opponent].face.value < cards[challenger].face.value:
            return opponent, challenger
        return challenger, opponent

    def play(self, seat: int, cards: tuple[Card, ...], rival: int) -> Asking[bool]:
        """Put cards down, and say whether they zoomed a Monster away."""
        faces = [card.face for card in cards]
        self.move_all(cards, self.side(seat))
        if CATTURAMOSTRI in faces and self.state.doubled:
            self.state.doubled = None
            self.shout("doubling_over", seat=seat)
        total = strength(self.side(seat).faces, self.state.doubled)
        self.log("played_to_strength", seat=seat, cards=faces, n=total)
        for _ in range(faces.count(ZOOM)):
            latest = monsters_in(self.side(rival))[-1]
            self.shout("zoomed", seat=rival, card=latest)
            yield pause(1)
            self.move(latest, self.monsters.discards)
        return ZOOM in faces

    def reward(self, winner: int, loser: int) -> Step:
        self.shout("wins_duel", seat=winner)
        yield pause(1.4, say("wins_duel", seat=winner))
        self.move(self.prize.top, self.won[winner])
        for _ in range(self.side(winner).faces.count(SELFIE)):
            yield from self.take_prize(winner, loser, "selfie_takes")

    def reward_last_duel(self, winner: int, loser: int) -> Step:
        leaders = best([len(won) for won in self.won])
        yield from self.take_prize(winner, loser, "takes_from_loser")
        for leader in leaders:
            if leader != winner:
                yield from self.take_prize(winner, leader, "takes_from_leader")

    def refill(self, seat: int, supply: Supply, rival: int) -> Step:
        """A reserve runs out with its last card, even if the hand is then full."""
        hand, reserve = supply.hands[seat], supply.reserves[seat]
        while len(hand) < supply.hand_size:
            self.draw(reserve, hand)
            if not reserve:
                self.shout("ran_out", seat=seat, kind=supply.kind)
                yield pause(1.4, say("ran_out", seat=seat, kind=supply.kind))
                yield from self.give_for_reserve(seat, rival)
                self.shuffle(reserve, supply.discards)
                self.move_all(reserve[self.reserve_size :], supply.discards)

    def give_for_reserve(self, owner: int, rival: int) -> Step:
        if self.won[owner]:
            yield from self.take_prize(rival, owner, "takes_for_reserve")
        elif len(self.prizes) > 1:
            self.draw(self.prizes, self.won[rival])
            self.log("gift_from_deck", seat=rival, card=self.won[rival].top)
            yield pause(1.4)

    def take_prize(self, seat: int, rival: int, why: str) -> Step:
        """The prize that counts most in a tie, or else the latest."""
        if won := self.won[rival]:
            card = max(reversed(won), key=lambda card: TIE_BREAKERS.get(card.face, 0))
            self.move(card, self.won[seat])
            self.log(why, seat=seat, rival=rival, card=card)
            yield pause(1.8, say(why, seat=seat, rival=rival))

    def score(self) -> NoReturn:
        totals = [len(won) for won in self.won]
        spites = [won.faces.count(MOSTRODISPETTO) for won in self.won]
        clocks = [won.faces.count(PRENDITEMPO) for won in self.won]
        sheet = [
            line("monsters", [len(monsters_in(won)) for won in self.won]),
            line(MOSTRODISPETTO.id, spites, f"fig-{MOSTRODISPETTO.id}"),
            line(PRENDITEMPO.id, clocks, f"fig-{PRENDITEMPO.id}"),
        ]
        reason = "most_prizes" if len(best(totals)) == 1 else "tie_broken"
        standing = list(zip(totals, spites, clocks, strict=True))
        self.finish(reason, totals, unit="prizes_won", standing=standing, sheet=sheet)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def as_option(play: DuelPlay, *, one_tap: bool) -> Option:
    if one_tap:
        return Option(play, play.cards)
    label = say("strike", mine=play.mine, theirs=play.theirs)
    return Option(play, play.cards, label, confirm=True, any_order=True, then="pick_and_play")
