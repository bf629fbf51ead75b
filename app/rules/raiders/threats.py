"""Threats: where they lie in the deck, and what they do. The last one brings on the end."""

from collections.abc import Sequence

from app.rules.engine import Asking, Card, Chance, Step, pause, say
from app.rules.raiders import numbers
from app.rules.raiders.cards import THREAT, THREATS, place_of
from app.rules.raiders.expansion import ExpandedGame

IN_THE_DECK = len(numbers.THREAT_STRENGTHS)


def hiding_places(game: ExpandedGame) -> list[range]:
    """For each Threat, lowest first, how many cards of the deck can lie under it."""
    pile = numbers.PILE_SIZE[game.players] + 1
    bottoms = (game.state.under_piles + number * pile for number in range(IN_THE_DECK))
    return [range(bottom, bottom + numbers.THREAT_DEPTH + 1) for bottom in bottoms]


def prepare_deck(game: ExpandedGame) -> None:
    """One Threat goes near the bottom of each of the top piles. The other stays out of play."""
    game.fill(game.out_of_play, THREATS)
    game.shuffle(game.out_of_play)
    game.state.under_piles = len(game.deck) - IN_THE_DECK * numbers.PILE_SIZE[game.players]
    order = list(game.deck)
    drawn = game.draw(game.out_of_play, game.deck, IN_THE_DECK)
    for threat, places in zip(drawn, hiding_places(game), strict=True):
        order.insert(game.chance.choice(places), threat)
    game.rearrange(game.deck, order)


def put_in_their_places(game: ExpandedGame, unseen: Sequence[Card], chance: Chance) -> None:
    """After a re-deal, draw afresh where each unseen Threat lies, among the places it could."""
    loose = set(unseen)
    to_come = IN_THE_DECK - len(game.struck) - len(game.looming)
    stretches = [game.deck[each.start : each.stop] for each in hiding_places(game)[:to_come]]
    homes = []
    for stretch in [game.out_of_play, *stretches]:
        free = [card for card in stretch if card in loose]
        if free and not any(card.face.kind == THREAT for card in stretch if card not in loose):
            homes.append(chance.choice(free))
    strays = [card for card in unseen if card.face.kind == THREAT and card not in homes]
    vacant = [card for card in homes if card.face.kind != THREAT]
    for stray, home in zip(chance.shuffled(strays), vacant, strict=False):
        stray.face, home.face = home.face, stray.face


def cannonballs_needed(game: ExpandedGame) -> int:
    """To defeat the next Threat."""
    needed = numbers.THREAT_STRENGTHS[len(game.struck)]
    for expansion in game.expansions:
        needed = expansion.cannonballs_needed(needed)
    return needed


def strike(game: ExpandedGame) -> Step:
    """Each waiting Threat takes the Goods of its Place from whoever has too few cannonballs."""
    for threat in list(game.looming):
        place, needed = place_of(threat), cannonballs_needed(game)
        yield pause(2.5, say("threat_strikes", card=threat, place=place))
        for seat in game.around(game.on_turn):
            exposed = [card for card in game.hauls[seat] if place_of(card) == place]
            if game.state.cannonballs[seat] >= needed:
                game.log("defeated_threat", seat=seat)
            elif not exposed:
                game.log("lost_nothing", seat=seat, place=place)
            elif not (yield from is_defended(game, seat, exposed)):
                game.move_all(exposed, game.discards)
                game.shout("lost_cards", seat=seat, n=len(exposed), place=place)
        yield pause(1.5, say("threat_strikes", card=threat, place=place))
        game.move(threat, game.struck)
        if len(game.struck) == IN_THE_DECK:
            game.state.last_round = game.round + 1
            game.shout("end_in_sight")


def is_defended(game: ExpandedGame, seat: int, exposed: Sequence[Card]) -> Asking[bool]:
    for expansion in game.expansions:
        if (yield from expansion.defend(seat, exposed)):
            return True
    return False
