"""Mostro!: match the colour or number, hinder the others, and call out at your last card."""

from collections.abc import Iterator
from functools import cache
from typing import NoReturn

from msgspec import Struct

from app.rules.engine import (
    Asking,
    Button,
    Card,
    Face,
    Game,
    Info,
    Json,
    Node,
    Option,
    Piece,
    Setup,
    Sight,
    Step,
    TableOption,
    Text,
    ask,
    badge,
    box,
    fan,
    only,
    pause,
    pile,
    say,
    spot,
    table,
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
    MONSTERS,
    MOSTRODISPETTO,
    SELFIE,
    SKATTO,
    SPECIAL,
    VALUES,
    ZOOM,
    alike,
    all_of,
    copies,
)
from app.rules.skattomostro.shared import (
    direction_arrows,
    family_buttons,
    finish_by_cards_left,
    pick_rival,
    rebuild,
    reverse_play,
)

CARDS = (
    *MONSTERS,
    *copies({BASE: 8, DOPPIO: 4, FLASH: 4, ZOOM: 4, SELFIE: 4}),
    *all_of(LADRODIRULLINI, MOSTRODISPETTO, CATTURAMOSTRI),
)
HAND_SIZE = 5
PENALTIES = {BASE: 1, DOPPIO: 2}
SECONDS_TO_CALL = 3
MOST_TURNS = 1000

KEEP = Button("keep")
SAY_NOTHING = Button("say_nothing", style="quiet")


class Lock(Struct):
    """What a Flash imposes until its player's next turn."""

    owner: int
    #: A family or a number.
    on: str | int
    #: Only while the Flash is the last card played can a catturamostri end it.
    breakable: bool = True

    def allows(self, face: Face) -> bool:
        if face.kind == MONSTER:
            return self.on in (face.family, face.value)
        return face is FLASH or (face is CATTURAMOSTRI and self.breakable)


class State(Struct):
    turn: int
    #: For each seat, whether a missed call keeps it from winning on its next turn.
    barred: list[bool]
    direction: int = 1
    #: The cards that the next player must take, or cancel.
    penalty: int = 0
    lock: Lock | None = None
    turns_played: int = 0


class Mostro(Game):
    info = Info(
        id="mostro",
        name="Mostro!",
        deck=DECK,
        players=(2, 3, 4, 5, 6, 7, 8),
        age=6,
        minutes=(10, 20),
        categories=("luck", "relax", "classics"),
        options=(TableOption("auto_call"),),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first, barred=[False] * self.players)
        self.deck = self.zone("deck")
        self.monsters = self.zone("monsters", Sight.TOP)
        self.actions = self.zone("actions", Sight.TOP)
        self.hands = self.zones("hand", Sight.OWNER)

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
        state.turn = following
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
            card = yield ask(seat, self.what_to_play(), playable)
        else:
            self.disclose()
            yield pause(1, say("cannot_play", seat=seat))
            drawn = self.take(seat)
            if not drawn:
                return None
            playable = self.fitting(drawn)
            prompt = say("play_or_keep" if playable else "keep_it", card=drawn[0])
            card = yield ask(seat, prompt, [*playable, KEEP])
        return card if isinstance(card, Card) else None

    def fitting(self, cards: list[Card]) -> list[Card]:
        if lock := self.state.lock:
            return [card for card in cards if lock.allows(card.face)]
        faces = may_follow(self.monsters.top.face)
        return [card for card in cards if card.face in faces]

    def play(self, seat: int, card: Card) -> Step:
        face, state = card.face, self.state
        self.move(card, self.monsters if face.kind == MONSTER else self.actions)
        self.log("played", seat=seat, card=face)
        if not self.hands[seat]:
            yield from self.go_out(seat, face)
        if face in PENALTIES:
            state.penalty = PENALTIES[face]
        elif face is ZOOM:
            rival: int = yield pick_rival(self, seat, "choose_to_draw")
            self.shout("zoomed", seat=rival)
            self.take(rival)
        elif face is MOSTRODISPETTO:
            self.shout("all_draw", seat=seat)
            for rival in self.others(seat, state.direction):
                self.take(rival)
        elif face is LADRODIRULLINI:
            rival = yield pick_rival(self, seat, "choose_to_swap")
            self.shout("swapped_hands", seat=seat, rival=rival)
            self.swap(self.hands[seat], self.hands[rival])
        elif face is FLASH:
            numbers = [Option(n, label=lock_name(n), style="chip number") for n in VALUES]
            on: str | int = yield ask(seat, "choose_lock", [*family_buttons(), *numbers])
            state.lock = Lock(seat, on)
            self.shout("locked", seat=seat, what=lock_name(on))
        elif state.lock and face is CATTURAMOSTRI:
            state.lock = None
            self.shout("lock_broken", seat=seat)
        elif state.lock:
            state.lock.breakable = False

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
        called = self.options["auto_call"] or (
            yield window(
                [seat],
                "anything_to_say",
                lambda _: [Option(True, [f"call{seat}"], "mostro", style="unlit")],
                seconds=SECONDS_TO_CALL,
                runs_in_full=False,
                decline=SAY_NOTHING,
                waiting=say("one_card_left", seat=seat),
            )
        )
        if called:
            self.shout("called", seat=seat)
        else:
            self.shout("forgot", seat=seat)
            self.state.barred[seat] = True
            self.take(seat)

    def take(self, seat: int, count: int = 1) -> list[Card]:
        drawn: list[Card] = []
        for _ in range(count):
            if not self.deck:
                rebuild(self, self.deck, self.monsters[:-1], self.actions)
            drawn += self.draw(self.deck, self.hands[seat])
        self.log("drew" if drawn else "nothing_to_draw", seat=seat, n=len(drawn))
        return drawn

    def score(self, reason: Text) -> NoReturn:
        kinds = {"monsters_left": [MONSTER], "actions_left": [SKATTO, SPECIAL]}
        finish_by_cards_left(self, self.hands, reason, kinds)

    def what_to_play(self) -> Text:
        if lock := self.state.lock:
            key = "play_locked" if isinstance(lock.on, str) else "play_locked_number"
            return say(key, what=lock_name(lock.on))
        top = self.monsters.top.face
        return say("play_matching", family=top.family, n=top.value)

    def layout(self) -> Json:
        piles = box(
            pile(self.monsters, "monsters", style="uncounted"),
            pile(self.deck, "deck"),
            pile(self.actions, "actions", style="uncounted"),
            style="piles",
        )
        return table(centre=[spot("direction"), piles], seats=map(self.seat_layout, self.seats))

    def seat_layout(self, seat: int) -> list[Node]:
        bell = box(spot(f"bell{seat}"), private=True)
        return [fan(self.hands[seat]), *([] if self.options["auto_call"] else [bell])]

    def pieces(self) -> Iterator[Piece]:
        state = self.state
        yield direction_arrows("direction", state.direction)
        if state.penalty:
            yield badge("penalty", self.deck, say("plus", n=state.penalty), style="alert large")
        if lock := state.lock:
            only_this = say("only", what=lock_name(lock.on))
            if isinstance(lock.on, str):
                sign, style = f"sym-{lock.on}", lock.on
                yield badge("lock", self.monsters, art=sign, label=only_this, style=style)
            else:
                digit = lock_name(lock.on)
                yield badge("lock", self.monsters, digit, label=only_this, style="light")
            yield badge("locker", lock.owner, FLASH.id, label="lock_owner", style="light")
        for seat, hand in enumerate(self.hands):
            if not self.options["auto_call"]:
                style = "call unlit"
                yield badge(f"call{seat}", f"bell{seat}", "mostro", style=style, to=only(seat))
            if state.barred[seat]:
                yield badge(f"barred{seat}", seat, "missed_call", label="barred")
            elif len(hand) == 1 and seat != state.turn:
                yield badge(f"last{seat}", seat, "last_card", style="alert")


@cache
def may_follow(top: Face) -> set[Face]:
    """Any action card, and the Monsters of the same colour or number."""
    return {face for face in CARDS if face.kind != MONSTER or alike(face, top)}


def lock_name(on: str | int) -> str:
    """The key of the word for a family or a number."""
    return on if isinstance(on, str) else f"number_{on}"
