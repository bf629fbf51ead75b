"""The three Rascal actions: the Parrot Pact, the Secret Chest and the Letter of Marque."""

from collections.abc import Iterator
from functools import partial

from app.rules.engine import Button, Card, Option, Step, ask, pause, say
from app.rules.raiders import numbers
from app.rules.raiders.cards import good_of, goods_among, goods_of, place_of
from app.rules.raiders.expansion import Action, ExpandedGame

DONE = Button("done")

#: What the cards kept from the Chest and from the Letter have in common.
KEEPS_BY = {"chest": good_of, "letter": place_of}


def on_offer(game: ExpandedGame, seat: int) -> Iterator[Option]:
    for name, rascal in numbers.RASCALS.items():
        cost = rascal.cost + game.rascal_surcharge
        if game.deck and cost <= game.state.doubloons[seat]:
            action = Action(name, "rascal", partial(hire, game, seat, name), cost=cost)
            label = say(f"hire_{name}", n=cost)
            yield Option(action, label=label, art=f"sym-{name} sym-doubloon", style="rascal")


def card_count(game: ExpandedGame, seat: int, name: str) -> int:
    extra = sum(each.extra_cards(seat, name) for each in game.expansions)
    return numbers.RASCALS[name].cards + extra


def hire(game: ExpandedGame, seat: int, name: str) -> Step:
    game.shout(f"hired_{name}", seat=seat)
    if name in KEEPS_BY:
        yield from reveal_and_keep(game, seat, name)
    else:
        yield from take_ships(game, seat, card_count(game, seat, name))


def take_ships(game: ExpandedGame, seat: int, count: int) -> Step:
    ships = game.ships[seat]
    # A Threat would be shown, so everyone learns that these Ships are not Threats.
    game.disclose()
    game.draw_past_threats(ships, count)
    while ships:
        goods = goods_among(ships)
        card = yield ask(seat, "turn_up" if goods else "see_ships", [*goods, DONE])
        if card is DONE:
            return
        game.move(card, game.hauls[seat])
        game.log("turned_up", seat=seat, card=card)


def reveal_and_keep(game: ExpandedGame, seat: int, name: str) -> Step:
    revealed, sort_of = game.revealed, KEEPS_BY[name]
    game.draw_past_threats(revealed, card_count(game, seat, name))
    yield pause(1.5)
    for expansion in game.expansions:
        yield from expansion.settle_revealed(seat)

    def keeping(card: Card) -> Option:
        group = [other for other in revealed if sort_of(other) == sort_of(card)]
        label = say("keep_group", n=len(group), group=sort_of(card))
        return Option(group, [card], label, f"sym-{sort_of(card)}", confirm=True)

    kept = list(revealed)
    if len(set(map(sort_of, revealed))) > 1:
        kept = yield ask(seat, f"keep_from_{name}", [keeping(card) for card in revealed])
    if kept:
        game.move_all(kept, game.hauls[seat])
        game.log("kept_cards", seat=seat, card=kept[0], n=len(kept), goods=goods_of(kept))
    game.move_all(revealed, game.discards)
