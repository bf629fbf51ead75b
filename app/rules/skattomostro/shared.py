"""What several games of the deck do in the same way."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from app.rules.engine import (
    Card,
    Face,
    Game,
    Line,
    Option,
    Piece,
    Question,
    Tap,
    Text,
    Zone,
    ask,
    line,
    mark,
    only,
)
from app.rules.skattomostro.deck import FAMILIES


def rebuild(game: Game, deck: Zone, *piles: Iterable[Card]) -> None:
    """Shuffle used cards into a new deck, if there are any."""
    cards = [card for used in piles for card in used]
    if cards:
        game.shuffle(deck, cards)
        game.log("deck_rebuilt")


def draw_rebuilding(
    game: Game, deck: Zone, to: Zone, discards: Zone, count: int = 1, *, keep_top: bool = False
) -> list[Card]:
    """Draw cards, shuffling the discards into a new deck whenever a draw finds it empty."""
    drawn: list[Card] = []
    for _ in range(count):
        if not deck:
            rebuild(game, deck, discards[:-1] if keep_top else discards)
        drawn += game.draw(deck, to)
    return drawn


def alternate_teams(players: int, teams: int = 2) -> list[int]:
    """Each seat's team, with partners spread evenly round the table."""
    return [seat % teams for seat in range(players)]


def pool_with_partners(game: Game, points: list[int], sheet: list[Line]) -> list[int]:
    """Each seat's points added to its partners'. In teams, the sheet gets a line for theirs."""
    pooled = [sum(points[partner] for partner in game.side_of(seat)) for seat in game.seats]
    if game.teams:
        sheet.append(line("partner", [pooled[seat] - points[seat] for seat in game.seats]))
    return pooled


def round_points(game: Game, winners: Sequence[int], worth: int = 1) -> list[int]:
    """What each seat gets from a round. All its winners get its whole worth."""
    return [worth * (seat in winners) for seat in game.seats]


def running_score(game: Game, rounds: Iterable[Sequence[int]]) -> list[int]:
    """Each seat's sum of the rounds' points so far."""
    return [sum(column) for column in zip([0] * game.players, *rounds, strict=True)]


def family_buttons(families: Iterable[str] = FAMILIES) -> list[Option]:
    """A button for each family, whose answer is the family."""
    return [
        Option(family, label=family, art=f"sym-{family}", style=f"chip {family}")
        for family in families
    ]


def direction_arrows(at: str, direction: int) -> Piece:
    """Arrows round a spot that show which way play goes."""
    way = "clockwise" if direction > 0 else "anticlockwise"
    return mark(at, way, label=way)


def pick_rival(game: Game, seat: int, prompt: str) -> Question:
    """Ask a seat to tap a rival, unless it has only one."""
    return ask(seat, prompt, game.others(seat), auto=True)


def reverse_play(game: Game, seat: int, direction: int) -> tuple[int, int]:
    """Who is next after a Selfie, and the new direction. With two, the other misses a turn."""
    if game.players == 2:
        game.shout("plays_again", seat=seat)
        return seat, direction
    game.shout("reversed", seat=seat)
    return game.after(seat, -direction), -direction


def zone_of(tap: Tap) -> Zone | None:
    """The zone that a tap landed on, or on a card of."""
    if isinstance(tap, Card):
        return tap.zone
    return tap if isinstance(tap, Zone) else None


def all_alike(a: Face, b: Face, c: Face) -> bool:
    """Whether three Monsters are of one colour or of one number: a tris."""
    return a.family == b.family == c.family or a.value == b.value == c.value


def one_colour(cards: Sequence[Card]) -> bool:
    return len({card.face.family for card in cards}) <= 1


def take_at_random(game: Game, hands: Sequence[Zone], seat: int, rival: int) -> None:
    """A seat takes a card from a rival's hand, and only those two are told which."""
    card = game.blind_pick(hands[rival])
    game.move(card, hands[seat])
    game.log("takes_card", seat=seat, rival=rival)
    game.log("it_was", to=only(seat, rival), card=card)


def finish_by_cards_left(
    game: Game,
    hands: Sequence[Zone],
    reason: Text,
    kinds: dict[str, list[str]],
    winners: list[int] | None = None,
) -> NoReturn:
    """Show the hands: the fewest cards wins. `kinds` says what each line of the sheet counts."""
    for hand in hands:
        game.show(hand)
    left = [len(hand) for hand in hands]
    sheet = [
        line(label, [sum(card.face.kind in counted for card in hand) for hand in hands])
        for label, counted in kinds.items()
    ]
    fewest = [-count for count in left]
    game.finish(reason, left, unit="cards_left", standing=fewest, winners=winners, sheet=sheet)
