"""Amigos: cards gather on the table by colour or number, and whoever adds the third wins them."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from app.rules.engine import (
    Card,
    Info,
    Json,
    Option,
    OptionValues,
    Piece,
    Ratings,
    Refusal,
    Step,
    TableOption,
    ask,
    line,
    only,
    pause,
    say,
)
from app.rules.skattomostro.amigos import table
from app.rules.skattomostro.amigos.position import HAND_SIZE, AmigosPosition
from app.rules.skattomostro.deck import DECK
from app.rules.skattomostro.shared import one_colour, pool_with_partners


class Amigos(AmigosPosition):
    info = Info(
        id="amigos",
        name="Amigos",
        deck=DECK,
        players=(2, 3, 4, 5, 6, 7, 8),
        age=6,
        minutes=(10, 10),
        categories=("young", "relax"),
        options=(TableOption("teams"),),
        ratings=Ratings(complexity=1, concentration=1, strategy=1, luck=2),
        goal_art=("red-1 red-4 red-6", "blue-5 green-5 pink-5", "back back"),
    )

    @classmethod
    def check_table(cls, players: int, options: OptionValues) -> None:
        if options["teams"] and players not in (4, 6, 8):
            raise Refusal("teams_need_pairs", "Amigos in teams takes four, six or eight players.")

    def step(self) -> Step:
        """One turn."""
        seat = self.state.turn
        hand = self.hands[seat]
        triples = self.triples_from(hand)
        choice = yield ask(seat, "play_or_triple" if triples else "play_card", [*hand, *triples])
        if isinstance(choice, Card):
            self.join(seat, choice)
        else:
            self.move_all(choice, self.triple)
        by_colour = bool(self.triple) and one_colour(self.triple)
        if self.triple:
            yield from self.win_triple(seat, by_colour)
        while len(hand) < HAND_SIZE and (source := self.deck or self.reserve):
            self.move(source.top, hand)
        if by_colour and self.teams:
            self.share_hands(*self.side_of(seat))
        following = [other for other in self.around(self.after(seat)) if self.hands[other]]
        if following:
            self.state.turn = following[0]
        else:
            yield from self.clear_table()

    def triples_from(self, hand: Sequence[Card]) -> list[Option]:
        """Three of a colour from the hand, or two with a single of their colour on the table."""
        triples: list[Option] = []
        for pair in combinations(hand, 2):
            group = self.group_by_colour(pair[0].face) if one_colour(pair) else None
            if group and len(group) == 1:
                low, high = sorted(card.face.value for card in pair)
                label = say("triple_with_table", low=low, high=high)
                sign = f"sym-{group[0].face.family}"
                triples.append(Option((*group, *in_order(pair)), label=label, art=sign))
        if len(hand) == HAND_SIZE and one_colour(hand):
            sign = f"sym-{hand[0].face.family}"
            triples.append(Option(in_order(hand), label="triple_in_hand", art=sign))
        return triples

    def join(self, seat: int, card: Card) -> None:
        group = self.group_for(card.face) or next(free for free in self.groups if not free)
        told = ("played_alone", "made_pair", "played")[len(group)]
        self.log(told, seat=seat, card=card, beside=list(group))
        if len(group) == 2:
            self.move_all([*group, card], self.triple)
        else:
            self.move(card, group)

    def win_triple(self, seat: int, by_colour: bool) -> Step:
        """While the deck lasts, a triple of numbers wins only one of its cards."""
        self.state.last_triple = seat
        face = self.triple.top.face
        if by_colour:
            self.shout("colour_triple", seat=seat, family=face.family)
        else:
            self.shout("number_triple", seat=seat, value=face.value)
        if self.deck and not by_colour:
            ways = [
                Option(cards, cards, then="choose_for_reserve")
                for cards in permutations(self.triple, 2)
            ]
            kept, spare = yield ask(seat, "choose_for_hand", ways)
            self.log("shares_out", seat=seat, card=kept, spare=spare)
            self.move(kept, self.hands[seat])
            self.move(spare, self.reserve)
        else:
            yield pause(1.4, say("wins_three", seat=seat))
        self.move_all(self.triple, self.won[seat])

    def share_hands(self, one: int, other: int) -> None:
        self.show(self.hands[one], only(other))
        self.show(self.hands[other], only(one))
        self.log("partners_look", one=one, other=other)

    def clear_table(self) -> Step:
        """Whoever made the last triple wins what is left. The table cannot hold all 48 cards."""
        last = self.state.last_triple
        assert last is not None
        left = [card for group in self.groups for card in group]
        sheet = [line("from_triples", [len(won) for won in self.won])]
        if left:
            self.log("clears_table", seat=last, n=len(left))
            yield pause(2, say("clears_table", seat=last, n=len(left)))
            self.move_all(left, self.won[last])
            sheet.append(line("leftovers", [len(left) * (seat == last) for seat in self.seats]))
        totals = pool_with_partners(self, [len(won) for won in self.won], sheet)
        self.finish("most_cards", totals, unit="cards", sheet=sheet)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def in_order(cards: Sequence[Card]) -> tuple[Card, ...]:
    """By number, since the order of a hand is a secret."""
    return tuple(sorted(cards, key=lambda card: card.face.value))
