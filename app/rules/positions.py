"""Set up a position in a few lines, and play on from it by the taps that a player would make."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from app.rules.engine import Card, Face, Game, Refusal, Setup, Text, Zone
from app.rules.engine.audience import EVERYONE, NOBODY, RECORD, viewer_at
from app.rules.engine.cards import At
from app.rules.engine.events import Said
from app.rules.engine.match import Match
from app.rules.engine.records import Record
from app.rules.engine.result import Result
from app.rules.engine.shapes import MatchView, OptionView
from app.rules.engine.views import Patch
from app.rules.refusals import why_not

WRITTEN_CARD = re.compile(r"([\w-]+)(?:@([^!]+))?(!?)")


def position(
    rules: type[Game],
    players: int,
    *,
    options: Mapping[str, object] | None = None,
    state: Mapping[str, object] | Callable[[Any], object] | None = None,
    first: int = 0,
    timed: bool = False,
    seed: str = "0",
    colours: Sequence[int] = (),
    **zones: str,
) -> Position:
    """A match at the start of a step, dealt as usual but for the zones and variables named.

    A zone is its face ids: a pile that nobody sees (a deck) top card first, any other in the
    order laid. `red-3@a1` names a place or slot, and `red-3!` lies face up. A last `...` keeps
    the zone's other cards underneath. Zones not named give up the cards that are, and get the
    displaced ones in return. Any left over are out of the match.

    `state` is a dict of variables to set, or a function that is given the game to adjust.
    """
    complete = rules.check_options(players, options or {})
    game = rules(Setup(players, complete, seed, first, timed, colours=tuple(colours)))
    game.set_up()
    arrange(game, zones)
    if callable(state):
        state(game)
    else:
        for name, value in (state or {}).items():
            setattr(game.state, name, value)
    return Position(*Match.resume(game, [0] * players))


def arrange(game: Game, written: Mapping[str, str]) -> None:
    """Put the cards of a game that is set up where `position` says."""
    zones = {zone.id: zone for zone in game.all_zones}
    spare: list[Face] = []
    for id, cards in written.items():
        if not cards.endswith("..."):
            spare += zones[id].faces
            zones[id].clear()
    wanted = {
        id: [_read_card(word) for word in cards.split() if word != "..."]
        for id, cards in written.items()
    }
    lacking: list[Face] = []
    for face in (face for cards in wanted.values() for face, _, _ in cards):
        (spare.remove if face in spare else lacking.append)(face)
    for face in lacking:
        card = next(filter(None, (zone.find(face) for zone in zones.values())), None)
        if card is None:
            raise ValueError(f"the game does not have that many {face}")
        if spare:
            card.face = spare.pop()
        else:
            card.zone.remove(card)
    for id, listed in wanted.items():
        zone = zones[id]
        for face, at, up in reversed(listed) if _is_written_top_first(zone) else listed:
            game.last_serial += 1
            shown = EVERYONE if up else NOBODY
            known = zone.seen_by | shown
            zone.append(Card(face, zone, game.last_serial, at, shown, known, 1))
    for zone in zones.values():
        if zone.top_only:
            for card in zone:
                card.shown = EVERYONE if card is zone.top else NOBODY
                card.known |= card.shown


def _read_card(word: str) -> tuple[Face, At, bool]:
    if not (parts := WRITTEN_CARD.fullmatch(word)):
        raise ValueError(f"{word} is not a card")
    face, at, up = parts.groups()
    return Face.named(face), int(at) if at and at.isdigit() else at, bool(up)


def _is_written_top_first(zone: Zone) -> bool:
    return zone.seen_by == RECORD and not zone.backs and not zone.top_only


class Position:
    """An option is written as its taps, parted by spaces: a card that the player sees as its
    face, one that they do not as its place or `?`, anything else as its id. A button is its
    label, followed by the label's arguments; an option with both ends in its label.
    """

    def __init__(self, match: Match, record: Record) -> None:
        self.match = match
        self.records = [record]

    @property
    def game(self) -> Any:
        return self.match.game

    @property
    def state(self) -> Any:
        return self.match.game.state

    @property
    def result(self) -> Result | None:
        return self.match.result

    @property
    def asked(self) -> list[int]:
        return self.match.runner.asked

    def __getitem__(self, id: str) -> list[str]:
        """A zone's faces, in the order in which `position` takes them."""
        zone = next(zone for zone in self.game.all_zones if zone.id == id)
        faces = [card.face.id for card in zone]
        return faces[::-1] if _is_written_top_first(zone) else faces

    def prompt(self, seat: int) -> str:
        """The key of the text that a seat is asked."""
        return str(self.match.prompts[seat]["say"]["key"])

    def options(self, seat: int) -> set[str]:
        return {self._spell(seat, option) for option in self.match.prompts[seat]["options"]}

    def play(self, seat: int, *moves: str, text: list[str] | None = None) -> None:
        """Answer one prompt after another."""
        for move in moves:
            option = self.option(seat, move)["id"]
            self.records.append(self.match.play(seat, self.match.prompts[seat]["id"], option, text))

    def option(self, seat: int, move: str) -> OptionView:
        """The option of a seat's prompt that is written this way."""
        if seat not in self.asked:
            raise Refusal("stale_prompt", f"seat {seat} is not asked; {self.asked} are")
        for option in self.match.prompts[seat]["options"]:
            if self._spell(seat, option) == move:
                return option
        raise Refusal("illegal_move", f"{move!r} is not among {sorted(self.options(seat))}")

    def tap(self, seat: int, written: str) -> str:
        """The id of what is written as in an option. `zone/face` picks among equal cards."""
        zone_id, _, name = written.rpartition("/")
        viewer = viewer_at(seat)
        zones = [zone for zone in self.game.all_zones if zone_id in ("", zone.id)]
        zones.sort(key=lambda zone: zone.owner != seat)
        seen = (card for zone in zones for card in reversed(zone) if card.seen_by & viewer)
        return next((card.id for card in seen if card.face.id == name), written)

    def why_not(self, seat: int, tap: str, *after: str) -> Text:
        """What a seat is told when it taps this, having already tapped those."""
        picked = [self.tap(seat, each) for each in after]
        return why_not(self.match, seat, self.tap(seat, tap), picked)

    def back(self, seat: int) -> None:
        self.records.append(self.match.back(seat, self.match.prompts[seat]["id"]))

    def pass_all(self) -> None:
        """Everyone who has yet to answer in a window lets it go."""
        for seat in self.asked:
            self.decline(seat)

    def decline(self, seat: int) -> None:
        prompt = self.match.prompts[seat]
        self.records.append(self.match.play(seat, prompt["id"], prompt["options"][-1]["id"]))

    def time_up(self) -> None:
        self.records.append(self.match.time_up())

    def full_time(self) -> None:
        self.records.append(self.match.full_time())

    def view(self, seat: int | None) -> MatchView:
        return self.match.view(viewer_at(seat))

    def sees(self, seat: int | None, zone: str) -> list[str]:
        """The faces that a seat, or a spectator (None), sees in a zone."""
        cards = self.view(seat)["zones"][zone]["cards"].values()
        return sorted(card["face"] for card in cards if card["face"])

    def sent(self, seat: int | None) -> list[Any]:
        """Every operation and event that a seat has been sent since the position was set up."""
        events = [event for record in self.records[1:] for event in record.events]
        patch = Patch(events, viewer_at(seat))
        return [*patch.ops, *patch.events]

    def log(self, seat: int | None = None) -> list[Text]:
        """The texts in a seat's log."""
        events = (event for record in self.records for event in record.events)
        return [e.text for e in events if type(e) is Said and e.audience & viewer_at(seat)]

    def _spell(self, seat: int, option: OptionView) -> str:
        cards = {card.id: card for zone in self.game.all_zones for card in zone}
        words = [self._name(seat, cards[tap]) if tap in cards else tap for tap in option["taps"]]
        if not words or option.get("confirm"):
            words += [option["label"], *map(str, option.get("args", {}).values())]
        return " ".join(words)

    @staticmethod
    def _name(seat: int, card: Card) -> str:
        if card.seen_by & viewer_at(seat):
            return card.face.id
        return "?" if card.at is None else str(card.at)
