"""sKattoMostro!: photograph Monsters to use up your film, then name the family that wins."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from app.rules.engine import (
    Asking,
    Card,
    Face,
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
    only,
    pause,
    say,
    window,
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
    SCATTOMOSSO,
    SELFIE,
    SKATTO,
    WHOLE_DECK,
    ZOOM,
)
from app.rules.skattomostro.shared import (
    family_buttons,
    pick_rival,
    rebuild,
    reverse_play,
)
from app.rules.skattomostro.skattomostro import table
from app.rules.skattomostro.skattomostro.position import SkattomostroPosition, monsters_in

HAND_SIZE = 4
FILM_LENGTH = 8
MOST_TURNS = 500


class Skattomostro(SkattomostroPosition):
    info = Info(
        id="skattomostro",
        name="sKattoMostro!",
        deck=DECK,
        players=(2, 3, 4, 5, 6),
        age=7,
        minutes=(15, 45),
        categories=("favourites", "relax"),
        options=(
            TableOption("reaction_seconds", 2, (1, 2, 3, 4, 5)),
            TableOption("flash_on_any_card", house_rule=True),
        ),
        ratings=Ratings(complexity=2, concentration=2, strategy=2, luck=2),
        goal_art=("red-2 red-4 red-5", "blue-3 skatto-base", "fig-red-2 fig-red-4 fig-red-5"),
    )

    def set_up(self) -> None:
        self.fill(self.deck, WHOLE_DECK)
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, HAND_SIZE)
        self.deal(self.deck, self.films, FILM_LENGTH)

    # A turn

    def step(self) -> Step:
        """One turn, with any Flash and echo that follow it."""
        seat = self.state.turn
        if self.holds_whole_family(seat):
            yield from self.end_by_en_plein(seat)
        plays = self.plays(seat)
        choice: Card | list[tuple[Card, Card]] = yield ask(seat, what_to_play(plays), plays)
        self.state.turns_played += 1
        if isinstance(choice, Card):
            yield from self.play(seat, choice)
        else:
            yield from self.play_pair(seat, choice)
        yield from self.end_if_over()
        while claim := (yield from self.flash_claim()):
            self.shout("jumps_in", seat=claim[0])
            yield from self.play(*claim)
            yield from self.end_if_over()

    def flash_claim(self) -> Asking[tuple[int, Card] | None]:
        if self.monster_on_top():
            return (yield from self.race(self.seats, FLASH))
        if self.options["flash_on_any_card"]:
            return (yield from self.race(self.seats, FLASH, "claim_turn"))
        return None

    def plays(self, seat: int) -> list[Card | Option]:
        """Any card, or the button that leads on to a Pair."""
        hand, active = self.hands[seat], self.monster_on_top()
        options: list[Card | Option] = [
            Option(card, [card], style="active") if active and card.face.kind == SKATTO else card
            for card in hand
        ]
        if pairs := self.pairs(seat):
            options.append(Option(pairs, label="play_pair"))
        return options

    def play(self, seat: int, card: Card) -> Step:
        face, active = card.face, self.monster_on_top()
        self.put_down(seat, card)
        wasted = face.kind == SKATTO and not active
        self.log("no_photo" if wasted else "played", seat=seat, card=face)
        if face.kind == SKATTO and active:
            yield from self.photograph(seat, face)
        elif face is SCATTOMOSSO:
            rival = yield pick_rival(self, seat, "choose_film_to_take")
            self.log("took_from_rival", seat=seat, rival=rival)
            self.take_from_film(rival, seat)
        elif face is MOSTRODISPETTO:
            rival = yield pick_rival(self, seat, "choose_film_to_grow")
            self.slow_down(seat, rival)
            self.take_from_deck(self.hands[seat])
        elif face is LADRODIRULLINI:
            yield from self.swap_films(seat)
        elif face is ALBUMDEIRICORDI and (album := monsters_in(self.discards)):
            wanted: Card = yield ask(seat, "choose_from_album", album)
            self.shout("took_from_album", seat=seat, card=wanted)
            self.move(wanted, self.hands[seat])
        elif face is CATTURAMOSTRI:
            yield from self.cage_a_monster(seat)
        else:
            self.take_from_deck(self.hands[seat])

    def play_pair(self, seat: int, pairs: list[tuple[Card, Card]]) -> Step:
        options = [Option(pair, pair, "pair", any_order=True) for pair in pairs]
        pair: tuple[Card, Card] = yield ask(seat, "choose_pair", options)
        rival: int = yield ask(seat, "choose_film_to_grow", self.at_last_skatto(seat), auto=True)
        self.log("played_pair", seat=seat, cards=pair)
        for card in pair:
            self.put_down(seat, card)
        self.take_from_deck(self.hands[seat], 2)
        self.slow_down(seat, rival)

    def put_down(self, seat: int, card: Card) -> None:
        """Play goes on from whoever played last, in turn or not."""
        self.move(card, self.discards)
        self.state.turn = self.after(seat, self.state.direction)

    # sKatto! cards, played on a Monster

    def photograph(self, seat: int, face: Face) -> Step:
        if face is ZOOM:
            rival: int = yield pick_rival(self, seat, "choose_hand")
            card = self.blind_pick(self.hands[rival])
            self.shout("zoomed", seat=seat, rival=rival)
            self.log("zoomed_card", only(seat, rival), card=card)
            self.move(card, self.hands[seat])
            self.take_from_deck(self.hands[rival])
        elif face is FLASH:
            yield from self.flash(seat)
        else:
            self.snap(seat)
            if face is DOPPIO:
                self.take_from_deck(self.hands[seat])
            elif face is SELFIE:
                self.state.turn, self.state.direction = reverse_play(
                    self, seat, self.state.direction
                )

    def flash(self, seat: int) -> Step:
        sources = [
            Option(True, [self.films[seat]], "from_film"),
            Option(False, [self.deck], "from_deck"),
        ]
        from_film: bool = yield ask(seat, "choose_flash", sources)
        self.take_for_flash(seat, from_film)
        yield from self.end_if_over()
        prompt = "echo_film" if from_film else "echo_deck"
        if echo := (yield from self.race(self.others(seat), BASE, prompt)):
            self.shout("echoes", seat=echo[0], card=BASE)
            self.put_down(*echo)
            self.take_for_flash(echo[0], from_film)

    def take_for_flash(self, seat: int, from_film: bool) -> None:
        if from_film:
            self.snap(seat)
        else:
            self.log("drew", seat=seat, n=self.take_from_deck(self.hands[seat], 2))

    def race(
        self, seats: Sequence[int], face: Face, prompt: str = "claim_flash"
    ) -> Asking[tuple[int, Card] | None]:
        """Let these seats throw in a card. Lots stand in for speed, so lag decides nothing."""
        claims: dict[int, Card] = yield window(
            seats,
            prompt,
            lambda seat: [card for card in self.hands[seat] if card.face is face],
            seconds=self.options["reaction_seconds"],
            runs_in_full=True,
            due_next=self.state.turn,
        )
        return self.chance.choice(list(claims.items())) if claims else None

    # Special cards

    def swap_films(self, seat: int) -> Step:
        rival: int = yield pick_rival(self, seat, "choose_film_to_swap")
        self.shout("swapped_films", seat=seat, rival=rival)
        self.swap(self.films[seat], self.films[rival])
        if len(self.hands[seat]) < HAND_SIZE:
            self.take_from_deck(self.hands[seat])

    def cage_a_monster(self, seat: int) -> Step:
        hand = self.hands[seat]
        if not monsters_in(hand):
            self.disclose()
            self.log("nothing_to_cage", seat=seat)
            self.take_from_deck(hand)
            return
        card: Card = yield ask(seat, "choose_to_cage", monsters_in(hand))
        if self.cage:
            self.move(self.cage.top, self.discards, bottom=True)
        self.move(card, self.cage)
        self.shout("caged", seat=seat, card=card, family=card.face.family)
        self.take_from_deck(hand, 2)

    # Films and the deck

    def snap(self, seat: int) -> None:
        self.log("snapped", seat=seat, n=len(self.films[seat]) - 1)
        self.take_from_film(seat, seat)

    def take_from_film(self, owner: int, taker: int) -> None:
        self.draw(self.films[owner], self.hands[taker])
        if len(self.films[owner]) == 1:
            self.state.called = True
            self.shout("calls_last", seat=owner)

    def slow_down(self, seat: int, rival: int) -> None:
        if self.lengthen_film(rival):
            self.shout("lengthened", seat=seat, rival=rival)

    def lengthen_film(self, seat: int) -> bool:
        return bool(self.take_from_deck(self.films[seat]))

    def take_from_deck(self, to: Zone, count: int = 1) -> int:
        """Draw as far as the deck lasts. It is rebuilt as its last card leaves, until a call."""
        taken = 0
        for _ in range(count):
            taken += len(self.draw(self.deck, to))
            if not self.deck and not self.state.called:
                rebuild(self, self.deck, self.discards[:-1])
        return taken

    # The end

    def end_if_over(self) -> Step:
        if not all(self.films):
            why = "film_finished"
        elif not self.deck:
            why = "deck_finished"
        elif self.state.turns_played >= MOST_TURNS:
            why = "out_of_turns"
        else:
            return
        self.shout(why)
        shortest = best([-len(film) for film in self.films])
        if len(shortest) > 1:
            yield from self.show_hands("films_level")
            self.score("won_level_films", {seat: self.best_family(seat) for seat in shortest})
        namer = shortest[0]
        buttons = family_buttons(self.free_families())
        family: str = yield ask(namer, "name_family", buttons, waiting=say("naming", seat=namer))
        yield from self.show_hands("named", seat=namer, family=family)
        self.score(say("won_named", seat=namer, family=family), dict.fromkeys(self.seats, family))

    def end_by_en_plein(self, seat: int) -> Step:
        self.disclose()
        family = self.best_family(seat)
        yield from self.show_hands("en_plein", seat=seat)
        self.score(say("won_en_plein", seat=seat, family=family), {seat: family})

    def show_hands(self, news: str, **arguments: object) -> Step:
        self.shout(news, **arguments)
        for hand in self.hands:
            self.show(hand)
        yield pause(3, say(news, **arguments))

    def score(self, reason: str | Text, counted: dict[int, str]) -> NoReturn:
        """Only the seats in `counted` can win, each with its Monsters of the family given."""
        hauls = {seat: self.haul(seat, family) for seat, family in counted.items()}
        sheet = [line("film_left", [len(film) for film in self.films])]
        for family in dict.fromkeys(counted.values()):
            held = [hauls[seat][0] if counted.get(seat) == family else None for seat in self.seats]
            sheet.append(line(say("monsters_held", family=family), held, f"sym-{family}"))
        sums = [hauls[seat][1] if seat in hauls else None for seat in self.seats]
        self.finish(
            reason,
            [hauls[seat][0] if seat in hauls else 0 for seat in self.seats],
            unit="monsters",
            standing=[hauls.get(seat, (-1, -len(self.films[seat]))) for seat in self.seats],
            sheet=[*sheet, line("their_sum", sums)],
        )

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def what_to_play(plays: Sequence[Card | Option]) -> str:
    """The prompt names the one play that is more than a discard, if there is one."""
    special = [play for play in plays if type(play) is Option]
    if not special:
        return "play_card"
    return "snap_or_play" if special[-1].taps else "pair_or_play"
