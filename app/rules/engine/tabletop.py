"""What can be done to cards. Every verb keeps track of who sees what, so that games need not."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from app.rules.engine.audience import EVERYONE, NOBODY, Audience
from app.rules.engine.cards import At, Card, Face, Zone
from app.rules.engine.chance import Chance
from app.rules.engine.events import Event, Moved, Said, Turned, Walked, laid, state_of
from app.rules.engine.text import say

_FACE_ID = attrgetter("face.id")


class Tabletop:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.all_zones: list[Zone] = []
        #: None while nobody watches, as in a bot's playouts.
        self.events: list[Event] | None = None
        self.last_serial = 0
        self.last_batch = 0
        self.disclosures = 0

    def untie(self) -> None:
        """Cards and zones refer to each other. This frees them without the cycle collector."""
        for zone in self.all_zones:
            zone.clear()

    # Moving cards

    def fill(self, zone: Zone, faces: Iterable[Face]) -> None:
        """Take cards out of the box, during set-up. Everyone knows them until a shuffle."""
        cards = [Card(face, zone, n) for n, face in enumerate(faces, self.last_serial + 1)]
        self.last_serial += len(cards)
        zone += cards
        zone.exposed = True
        self._lay(zone)

    def move(
        self, card: Card, to: Zone, at: At = None, *, face_up: bool = False, bottom: bool = False
    ) -> None:
        """Put a card on top of a zone, on its slot or place `at`, or under all its cards."""
        source = card.zone
        if to.top_only:
            face_up = not (bottom and to)
            if to and face_up:
                self._turn(to[-1], NOBODY)
        if source.is_hand or source[-1] is not card:
            source.remove(card)
        else:
            source.pop()
        self._carry(card, to, at, EVERYONE if face_up else NOBODY, bottom)
        if source.top_only and source:
            self._turn(source[-1], EVERYONE)

    def move_all(self, cards: Iterable[Card], to: Zone) -> None:
        """Move cards as one packet: they keep their order, and none shows on the way."""
        packet = _packet(cards)
        on_show = None
        if to.top_only and packet:
            on_show = packet[-1]
            if to:
                self._turn(to[-1], NOBODY)
        uncovered = []
        for card in packet:
            source = card.zone
            if source.top_only:
                uncovered.append(source)
            source.remove(card)
            self._carry(card, to, None, EVERYONE if card is on_show else NOBODY, False)
        for pile in uncovered:
            if pile:
                self._turn(pile[-1], EVERYONE)

    def draw(self, source: Zone, to: Zone, count: int = 1) -> list[Card]:
        """Move the top cards of a pile one by one, as far as it lasts, and return them."""
        drawn = []
        while count > 0 and source:
            count -= 1
            if source.top_only or to.top_only:
                self.move(card := source[-1], to)
            else:
                self._carry(card := source.pop(), to, None, NOBODY, False)
            drawn.append(card)
        return drawn

    def deal(self, source: Zone, hands: Sequence[Zone], count: int) -> None:
        """Give `count` cards to each hand, going round."""
        for _ in range(count):
            for hand in hands:
                if source:
                    self.move(source[-1], hand)

    def swap(self, one: Zone, other: Zone) -> None:
        """Exchange all the cards of two zones."""
        theirs = _packet(other)
        self.move_all(one, other)
        self.move_all(theirs, one)

    def _carry(self, card: Card, to: Zone, at: At, shown: Audience, bottom: bool) -> None:
        """Bring a card to its new zone. The caller, who knows where it lay, has taken it out."""
        source, events = card.zone, self.events
        before = None if events is None else state_of(card)
        seen_by = to.seen_by | shown if shown else to.seen_by
        if source.exposed and source.is_hand:
            self._lose_track(card, source, seen_by)
        self.last_serial = card.serial = self.last_serial + 1
        card.zone = to
        card.shown = shown
        card.known |= seen_by
        if to.is_hand and card.known != to.seen_by:
            to.exposed = True
        if bottom:
            to.insert(0, card)
            card.at = -card.serial
        else:
            to.append(card)
            card.at = at
        if events is not None and before is not None:
            events.append(
                Moved(
                    source.id, source.counted_by, len(source),
                    to.id, to.counted_by, len(to),
                    before, state_of(card),
                )
            )  # fmt: skip

    # Mixing cards

    def shuffle(self, zone: Zone, *others: Iterable[Card]) -> None:
        """Shuffle a zone, together with any other zones or cards, which join it."""
        joining = [card for cards in others for card in cards if card.zone is not zone]
        sources = list(dict.fromkeys(card.zone for card in joining))
        for card in joining:
            card.zone.remove(card)
            card.zone, card.at = zone, None
            zone.append(card)
        for source in sources:
            self._lay(source)
        self._reorder(zone, self.chance.shuffled(zone))
        self._lay(zone, shuffled=True, sources=sources)

    def rearrange(self, zone: Zone, order: Sequence[Card]) -> None:
        """Put a zone's cards in a new order, in secret from whoever does not see them."""
        self._reorder(zone, list(order))
        self._lay(zone)

    def blind_pick(self, zone: Zone) -> Card:
        """A card at random. Whoever cannot see the zone no longer knows what is in it."""
        self._mix(zone)
        for card in zone:
            card.known = card.seen_by
        return self.chance.choice(zone)

    def _reorder(self, zone: Zone, order: list[Card]) -> None:
        places = [card.at for card in zone]
        self._mix(zone)
        zone[:] = order
        for card, place in zip(order, places, strict=True):
            self.last_serial = card.serial = self.last_serial + 1
            # Slots and places stay as they were; the mark of a card slipped underneath does not.
            card.at = None if type(place) is int and place < 0 else place
            card.shown, card.known = NOBODY, zone.seen_by
        zone.exposed = False

    def _mix(self, cards: Sequence[Card]) -> None:
        """Make these cards one batch, with every card that one of them might have been."""
        doubtful = {card.batch for card in cards if card.known != EVERYONE}
        self.last_batch += 1
        if doubtful:
            for zone in self.all_zones:
                for card in zone:
                    if card.batch in doubtful:
                        card.batch = self.last_batch
        for card in cards:
            card.batch = self.last_batch

    def _lose_track(self, card: Card, hand: Zone, seen_after: Audience) -> None:
        """A card has left a hand of which outsiders may remember something."""
        known = card.known
        for held in hand:
            known |= held.known
        if known == hand.seen_by:
            hand.exposed = False
            return
        witnesses = hand.seen_by | card.shown | seen_after
        if witnesses != EVERYONE:
            # Those who did not see it cannot tell which card it was.
            self._mix([card, *hand])
            card.known &= witnesses
            for other in hand:
                other.known &= witnesses | other.shown
        for twin in hand:
            # Those who did see it take it for the copy that they knew of.
            if twin.face is card.face:
                mistaken = twin.known & ~card.known & ~twin.seen_by
                if mistaken:
                    self._mix([card, twin])
                    twin.known &= ~mistaken
                    card.known |= mistaken

    # Showing cards

    def show(self, cards: Card | Iterable[Card], to: Audience = EVERYONE) -> None:
        """Turn cards up where they lie, or let only some look, until they move or are hidden."""
        if isinstance(cards, Zone) and cards.is_hand:
            return self._show_hand(cards, to)
        chosen = [cards] if isinstance(cards, Card) else list(cards)
        if any(card.zone.is_hand for card in chosen):
            # Ids and order would tell when each card of a hand was drawn.
            chosen.sort(key=lambda card: (card.zone.id, card.face.id))
        for card in chosen:
            card.zone.exposed = True
            renew = card.zone.is_hand and to & ~card.seen_by != NOBODY
            self._turn(card, card.shown | to, renew)
        return None

    def _show_hand(self, hand: Zone, to: Audience) -> None:
        """As `show` does card by card, in one event."""
        outsiders = to & ~hand.seen_by
        for card in _packet(hand):
            if outsiders & ~card.shown:
                self.last_serial = card.serial = self.last_serial + 1
            card.shown |= to
            card.known |= to
        hand.exposed = True
        if hand and self.events is not None:
            self.events.append(event := laid(hand))
            event.shown = True

    def hide(self, cards: Card | Iterable[Card]) -> None:
        """Turn cards back down. They leave the view, though a seat may remember them."""
        for card in [cards] if isinstance(cards, Card) else cards:
            self._turn(card, NOBODY)

    def disclose(self) -> None:
        """Note that, by the rules, what happens now depends on hidden cards for all to see.

        A clue about a secret code is one case; a forced draw that shows a hand has no play is
        another. The move cannot be taken back, and the check for leaks lets it pass.
        """
        self.disclosures += 1

    def _turn(self, card: Card, shown: Audience, renew: bool = False) -> None:
        if shown == card.shown:
            return
        before = None if self.events is None else state_of(card)
        card.shown = shown
        card.known |= shown
        if renew:
            self.last_serial = card.serial = self.last_serial + 1
        if self.events is not None and before is not None:
            self.events.append(Turned(card.zone.id, before, state_of(card)))

    def _lay(self, zone: Zone, shuffled: bool = False, sources: Sequence[Zone] = ()) -> None:
        if zone.top_only and zone:
            for card in zone:
                card.shown = NOBODY
            zone[-1].shown = zone[-1].known = EVERYONE
        if self.events is not None:
            event = laid(zone)
            event.shuffled, event.sources = shuffled, [source.id for source in sources]
            self.events.append(event)

    # Telling people

    def log(self, key: str, /, to: Audience = EVERYONE, **arguments: object) -> None:
        """Add a line to the log. An argument called `card` is also the line's picture."""
        if self.events is not None:
            self.events.append(Said(say(key, **arguments), to))

    def shout(self, key: str, /, **arguments: object) -> None:
        """Log a line, and flash it on the table: at the `seat` among its arguments, if any."""
        if self.events is not None:
            self.events.append(Said(say(key, **arguments), EVERYONE, shout=True))

    def walk(self, piece: str, route: Iterable[str]) -> None:
        """Have the page take a piece to its new place through these places."""
        if self.events is not None:
            self.events.append(Walked(piece, list(route)))


def _packet(cards: Iterable[Card]) -> list[Card]:
    """The cards in their order, unless they are a hand, whose order is a secret."""
    if isinstance(cards, Zone) and cards.is_hand:
        return sorted(cards, key=_FACE_ID)
    return list(cards)
