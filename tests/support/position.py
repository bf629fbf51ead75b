"""Set up a position in a few lines, and play on from it by the taps that a player would make."""

import re

from app.rules.engine import Card, Face, Setup
from app.rules.engine.audience import EVERYONE, NOBODY, RECORD, viewer_at
from app.rules.engine.events import Said
from app.rules.engine.match import Match
from app.rules.engine.views import Patch

WRITTEN_CARD = re.compile(r"([\w-]+)(?:@([^!]+))?(!?)")


def position(rules, players, *, options=None, state=None, first=0, timed=False, seed="0", **zones):
    """A match at the start of a step, dealt as usual but for the zones and variables named.

    A zone is its face ids: a pile that nobody sees (a deck) top card first, any other in the
    order laid. `red-3@a1` names a place or slot, and `red-3!` lies face up. A last `...` keeps
    the zone's other cards underneath. Zones not named give up the cards that are, and get the
    displaced ones in return. Any left over are out of the match.

    `state` is a dict of variables to set, or a function that is given the game to adjust.
    """
    game = rules(Setup(players, rules.check_options(players, options or {}), seed, first, timed))
    game.set_up()
    _arrange(game, zones)
    if callable(state):
        state(game)
    else:
        for name, value in (state or {}).items():
            setattr(game.state, name, value)
    return Position(*Match.resume(game, [0] * players))


def _arrange(game, written):
    zones = {zone.id: zone for zone in game.all_zones}
    spare = []
    for id, cards in written.items():
        if not cards.endswith("..."):
            spare += zones[id].faces
            zones[id].clear()
    wanted = {
        id: [WRITTEN_CARD.fullmatch(word).groups() for word in cards.split() if word != "..."]
        for id, cards in written.items()
    }
    lacking = []
    for face in (Face.named(id) for cards in wanted.values() for id, _, _ in cards):
        (spare.remove if face in spare else lacking.append)(face)
    for face in lacking:
        card = next((card for zone in zones.values() if (card := zone.find(face))), None)
        assert card, f"the game does not have that many {face}"
        if spare:
            card.face = spare.pop()
        else:
            card.zone.remove(card)
    for id, cards in wanted.items():
        zone = zones[id]
        top_first = zone.seen_by == RECORD and not zone.backs and not zone.top_only
        for face, at, up in reversed(cards) if top_first else cards:
            game.last_serial += 1
            at = int(at) if at and at.isdigit() else at
            shown = EVERYONE if up else NOBODY
            known = zone.seen_by | shown
            zone.append(Card(Face.named(face), zone, game.last_serial, at, shown, known, 1))
    for zone in zones.values():
        if zone.top_only:
            for card in zone:
                card.shown = EVERYONE if card is zone.top else NOBODY


class Position:
    """An option is written as its taps, parted by spaces: a card that the player sees as its
    face, one that they do not as its place or `?`, anything else as its id. A button is its
    label, followed by the label's arguments; an option with both ends in its label.
    """

    def __init__(self, match, record):
        self.match = match
        self.records = [record]

    @property
    def game(self):
        return self.match.game

    @property
    def state(self):
        return self.match.game.state

    @property
    def result(self):
        return self.match.result

    @property
    def asked(self):
        return self.match.runner.asked

    def __getitem__(self, id):
        """A zone's faces, in the order in which `position` takes them."""
        zone = next(zone for zone in self.game.all_zones if zone.id == id)
        faces = [card.face.id for card in zone]
        top_first = zone.seen_by == RECORD and not zone.backs and not zone.top_only
        return faces[::-1] if top_first else faces

    def prompt(self, seat):
        """The key of the text that a seat is asked."""
        return self.match.prompts[seat]["say"]["key"]

    def options(self, seat):
        return {self._spell(seat, option) for option in self.match.prompts[seat]["options"]}

    def play(self, seat, *moves, text=None):
        """Answer one prompt after another."""
        for move in moves:
            assert seat in self.asked, f"seat {seat} is not asked; {self.asked} are"
            prompt = self.match.prompts[seat]
            ids = [each["id"] for each in prompt["options"] if self._spell(seat, each) == move]
            assert ids, f"{move!r} is not among {sorted(self.options(seat))}"
            self.records.append(self.match.play(seat, prompt["id"], ids[0], text))

    def back(self, seat):
        self.records.append(self.match.back(seat, self.match.prompts[seat]["id"]))

    def pass_all(self):
        """Everyone who has yet to answer in a window lets it go."""
        for seat in self.asked:
            prompt = self.match.prompts[seat]
            self.records.append(self.match.play(seat, prompt["id"], prompt["options"][-1]["id"]))

    def time_up(self):
        self.records.append(self.match.time_up())

    def view(self, seat):
        return self.match.view(viewer_at(seat))

    def sees(self, seat, zone):
        """The faces that a seat, or a spectator (None), sees in a zone."""
        cards = self.view(seat)["zones"][zone]["cards"].values()
        return sorted(card["face"] for card in cards if card["face"])

    def sent(self, seat):
        """Every operation and event that a seat has been sent since the position was set up."""
        events = [event for record in self.records[1:] for event in record.events]
        patch = Patch(events, viewer_at(seat))
        return patch.ops + patch.events

    def log(self, seat=None):
        """The texts in a seat's log."""
        events = (event for record in self.records for event in record.events)
        return [e.text for e in events if type(e) is Said and e.audience & viewer_at(seat)]

    def _spell(self, seat, option):
        cards = {card.id: card for zone in self.game.all_zones for card in zone}
        words = [self._name(seat, cards[tap]) if tap in cards else tap for tap in option["taps"]]
        if not words or option.get("confirm"):
            words += [option["label"], *map(str, option.get("args", {}).values())]
        return " ".join(words)

    @staticmethod
    def _name(seat, card):
        if card.seen_by & viewer_at(seat):
            return card.face.id
        return "?" if card.at is None else str(card.at)
