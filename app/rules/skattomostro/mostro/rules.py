"""Mostro!: match the colour or number, hinder the others, and call out at your last card."""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from app.rules.engine import (
    Asking,
    Button,
    Card,
    Face,
    Info,
    Json,
    Node,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Text,
    ask,
    pause,
    say,
    window,
)
from app.rules.skattomostro.deck import (
    BASE,
    CATTURAMOSTRI,
    DECK,
    DOPPIO,
    FLASH,
    LADRODIRULLINI,
    MONSTER,
    MOSTRODISPETTO,
    SELFIE,
    SKATTO,
    SPECIAL,
    VALUES,
    ZOOM,
)
from app.rules.skattomostro.mostro import table
from app.rules.skattomostro.mostro.position import (
    CARDS,
    Lock,
    MostroPosition,
    lock_name,
)
from app.rules.skattomostro.shared import (
    family_buttons,
    finish_by_cards_left,
    rebuild,
    reverse_play,
)

HAND_SIZE = 5
PENALTIES = {BASE: 1, DOPPIO: 2}
SECONDS_TO_CALL = 3
MOST_TURNS = 1000

#: The answer of a player who presses "Mostro!".
CALL = "call"
KEEP = Button("keep")
SAY_NOTHING = Button("say_nothing", style="quiet")
#: What a Flash can impose.
LOCKS = (*family_buttons(), *(Option(n, label=lock_name(n), style="chip number") for n in VALUES))


class Mostro(MostroPosition):
    info = Info(
        id="mostro",
        name="Mostro!",
        deck=DECK,
        players=(2, 3, 4, 5, 6, 7, 8),
        age=6,
        minutes=(10, 20),
        categories=("luck", "relax", "classics"),
        options=(TableOption("auto_call"), TableOption("cancel_any_time", house_rule=True)),
        version=2,
        ratings=Ratings(complexity=1, concentration=2, strategy=1, luck=2),
        goal_art=("back", "red-4 red-1 blue-1", "fig-green-3"),
    )

    def set_up(self) -> None:
        self.fill(self.deck, CARDS)
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, HAND_SIZE)
        first = next(card for card in reversed(self.deck) if card.face.kind == MONSTER)
        self.move(first, self.monsters)
        self.shuffle(self.deck)
        self.log("first_monster", card=self.monsters.top)

    def step(self) -> Step:
        """One turn."""
        state, seat = self.state, self.state.turn
        if state.lock and state.lock.owner == seat:
            state.lock = None
            self.log("lock_over")
        shield = (yield from self.face_penalty(seat)) if state.penalty else None
        card = shield or (yield from self.choose_card(seat))
        face = card.face if card else None
        if card:
            yield from self.play(seat, card)
        following = self.after(seat, state.direction)
        if face is SELFIE:
            following, state.direction = reverse_play(self, seat, state.direction)
        state.barred[seat] = False
        if card and len(self.hands[seat]) == 1:
            yield from self.wait_for_call(seat)
        state.turn, state.called = following, False
        state.turns_played += 1
        if state.turns_played >= MOST_TURNS:
            self.score(say("out_of_turns", n=MOST_TURNS))

    def face_penalty(self, seat: int) -> Asking[Card | None]:
        """Take the cards that are owed, or give back the catturamostri that cancels them."""
        owed = self.state.penalty
        take = Option(None, [self.deck], say("take", n=owed))
        shields = [card for card in self.hands[seat] if card.face is CATTURAMOSTRI]
        prompt = say("take_or_cancel" if shields else "take_penalty", n=owed)
        shield: Card | None = yield ask(seat, prompt, [take, *shields])
        self.state.penalty = 0
        if shield:
            self.shout("cancelled", seat=seat)
        else:
            self.take(seat, owed)
        return shield

    def choose_card(self, seat: int) -> Asking[Card | None]:
        """A player who can play must. One who cannot draws a card, and may play that."""
        card: Card | Button
        if playable := self.fitting(self.hands[seat]):
            card = yield ask(seat, self.what_to_play(playable), playable)
        else:
            self.disclose()
            yield pause(1, say("cannot_play", seat=seat))
            drawn = self.take(seat)
            if not drawn:
                return None
            playable = self.fitting(drawn)
            prompt = say("play_or_keep" if playable else "keep_it", card=drawn[0])
            card = yield ask(seat, prompt, [*playable, KEEP])
        return card if type(card) is Card else None

    def play(self, seat: int, card: Card) -> Step:
        face, state = card.face, self.state
        self.move(card, self.monsters if face.kind == MONSTER else self.actions)
        self.log("played", seat=seat, card=face)
        if not self.hands[seat]:
            yield from self.go_out(seat, face)
        if face in PENALTIES:
            state.penalty = PENALTIES[face]
        elif face is ZOOM:
            rival = yield from self.choose_rival(seat, "choose_to_draw")
            self.shout("zoomed_on", seat=seat, rival=rival)
            self.take(rival)
        elif face is MOSTRODISPETTO:
            self.shout("all_draw", seat=seat)
            for rival in self.others(seat, state.direction):
                self.take(rival)
        elif face is LADRODIRULLINI:
            rival = yield from self.choose_rival(seat, "choose_to_swap")
            self.shout("swapped_hands", seat=seat, rival=rival)
            self.swap(self.hands[seat], self.hands[rival])
        elif face is FLASH:
            on: str | int = yield from self.ask_or_hear_call(seat, "choose_lock", LOCKS)
            state.lock = Lock(seat, on)
            self.shout("locked", seat=seat, what=lock_name(on))
        elif state.lock and face is CATTURAMOSTRI:
            state.lock = None
            self.shout("lock_broken", seat=seat)
        elif state.lock and not self.options["cancel_any_time"]:
            state.lock.breakable = False

    def choose_rival(self, seat: int, prompt: str) -> Asking[int]:
        rivals = self.others(seat)
        if len(rivals) == 1:
            return rivals[0]
        rival: int = yield from self.ask_or_hear_call(seat, prompt, rivals)
        return rival

    def ask_or_hear_call(self, seat: int, prompt: str, options: Sequence[object]) -> Asking[Any]:
        """A call counts from the moment that one card is left, even with a choice still to make."""
        if len(self.hands[seat]) == 1 and not self.options["auto_call"]:
            answer = yield ask(seat, prompt, [*options, call_option(seat)], final=True)
            if answer != CALL:
                return answer
            self.call(seat)
        return (yield ask(seat, prompt, options))

    def call(self, seat: int) -> None:
        self.state.called = True
        self.shout("called", seat=seat)

    def go_out(self, seat: int, last: Face) -> Step:
        """An empty hand wins, or else draws before its last card takes effect."""
        if last.kind == MONSTER and not self.state.barred[seat]:
            yield pause(1.2, say("went_out", seat=seat))
            self.score(say("won", seat=seat))
        why = "too_soon" if last.kind == MONSTER else "not_a_monster"
        self.shout(why, seat=seat)
        yield pause(1.2, say(why, seat=seat))
        self.take(seat)

    def wait_for_call(self, seat: int) -> Step:
        if self.state.called:
            return
        called = self.options["auto_call"] or (
            yield window(
                [seat],
                "anything_to_say",
                lambda _: [call_option(seat)],
                seconds=SECONDS_TO_CALL,
                runs_in_full=False,
                decline=SAY_NOTHING,
                waiting=say("one_card_left", seat=seat),
            )
        )
        if called:
            self.call(seat)
        else:
            self.shout("forgot", seat=seat)
            self.state.barred[seat] = True
            self.take(seat)

    def take(self, seat: int, count: int = 1) -> list[Card]:
        drawn = self.draw(self.deck, self.hands[seat], count)
        if len(drawn) < count:
            rebuild(self, self.deck, self.monsters[:-1], self.actions)
            drawn += self.draw(self.deck, self.hands[seat], count - len(drawn))
        self.log("drew" if drawn else "nothing_to_draw", seat=seat, n=len(drawn))
        return drawn

    def score(self, reason: Text) -> NoReturn:
        kinds = {"monsters_left": [MONSTER], "actions_left": [SKATTO, SPECIAL]}
        finish_by_cards_left(self, self.hands, reason, kinds)

    def what_to_play(self, playable: Sequence[Card] = ()) -> Text:
        """The prompt names only the kinds of card that the player on turn can play."""
        playable = playable or self.fitting(self.hands[self.state.turn])
        actions = [card.face.id for card in playable if card.face.kind != MONSTER]
        if len(actions) == len(playable):
            if self.state.lock:
                return say("play_against_flash", cards=sorted(set(actions)))
            return say("play_action")
        if lock := self.state.lock:
            key = "play_locked" if isinstance(lock.on, str) else "play_locked_number"
            return say(key, what=lock_name(lock.on))
        top = self.monsters[-1].face
        return say("play_matching" if actions else "play_monster", family=top.family, n=top.value)

    def layout(self) -> Json:
        return table.layout(self)

    def seat_layout(self, seat: int) -> list[Node]:
        return table.seat_layout(self, seat)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def call_option(seat: int) -> Option:
    """It never lights up, since remembering it is the game."""
    return Option(CALL, [table.call_id(seat)], "mostro", style="unlit")
