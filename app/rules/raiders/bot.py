"""Raiders: take what most helps a majority, keep up with the Threats, and spend before the end."""

from math import exp
from typing import Any, TypeVar

from app.rules.engine import Card, Turn
from app.rules.raiders import numbers, rascals, scoring, threats
from app.rules.raiders.cards import good_of, goods_among, goods_of, place_of
from app.rules.raiders.castaway_witch import Witch
from app.rules.raiders.cursed_loot import AMULET, LEAVE, TAKE, CursedLoot
from app.rules.raiders.expansion import Action, Expansion
from app.rules.raiders.flying_knives import LET_IT_GO, THROW, FlyingKnives, points_for
from app.rules.raiders.lost_treasure import LostTreasure
from app.rules.raiders.rules import Raiders
from app.rules.raiders.smugglers import SMUGGLERS
from app.rules.raiders.welcome_to_shella import FIRE, HOLD_FIRE, WelcomeToShella

E = TypeVar("E", bound=Expansion)

DOUBLOON = 1.5
#: An unseen token of the Cursed Loot.
TOKEN = 3.4
RAID_WORTH_A_KNIFE = 7
CARDS_WORTH_THE_GUNNER = 2
#: A Ship left face down, which no Threat can take.
SHIP = 2.2
#: The points that each Rascal brings on average.
RASCAL_HAULS = {"parrot": 4.8, "chest": 3.0, "letter": 4.6}

ROUNDS = 3
COST = 1.8
#: By the Threats to come, after matches between normal bots: how much of a lead lasts to the end,
#: and the cost of each cannonball too few.
LASTING = (1, 0.6, 0.45, 0.3)
CANNONBALL = (0, 5, 3.5, 2)


def choose(turn: Turn[Raiders]) -> Any:
    pirate = Pirate(turn)
    match turn.prompt:
        case "turn_up" | "see_ships":
            ship = turn.best(lambda each: pirate.cards([each]) if type(each) is Card else SHIP)
            return turn.because(ship, "hint_turn_up" if type(ship) is Card else "hint_keep_ships")
        case "keep_from_chest" | "keep_from_letter":
            kept = turn.best(pirate.cards)
            if turn.explaining:
                turn.because(kept, turn.deciding(kept, pirate.card_terms), goods=goods_of(kept))
            return kept
        case "loot_or_not":
            if pirate.loot() > 0:
                return turn.because(TAKE, "hint_loot")
            return turn.because(LEAVE, "hint_leave_loot")
        case "throw_or_not":
            prize = max(map(pirate.cards, turn.game.raids(turn.seat)), default=0)
            if THROW in turn.answers and prize >= RAID_WORTH_A_KNIFE:
                return turn.because(THROW, "hint_throw")
            return turn.because(LET_IT_GO, "hint_keep_knife")
        case "gunner_or_not":
            if pirate.threats_to_come == 1:
                return turn.because(FIRE, "hint_fire_at_last")
            if turn.text["n"] >= CARDS_WORTH_THE_GUNNER:
                return turn.because(FIRE, "hint_fire")
            return turn.because(HOLD_FIRE, "hint_hold_fire")
        case "play_smuggler":
            good = turn.best(lambda each: pirate.swing(each, 1) if type(each) is str else -1)
            return turn.because(good, "hint_smuggle")
        case "reorder":
            return turn.because(rascals.DONE, "hint_leave_order")
        case "take_from_whom":
            return turn.any()
    action = turn.best(pirate.action)
    if turn.explaining:
        goods = goods_of(goods_among(action.cards))
        turn.because(action, pirate.reason_for(action), goods=goods)
    return action


class Pirate:
    """What things are worth to one seat, in points."""

    def __init__(self, turn: Turn[Raiders]) -> None:
        self.turn, self.game, self.seat = turn, turn.game, turn.seat
        game = turn.game
        self.counts = scoring.majority_counts(game)
        self.is_last_turn = game.turns_left(turn.seat) == 1
        self.threats_to_come = threats.IN_THE_DECK - len(game.struck)
        self.doubloon = float(game.options["castaway_fisherman"]) if self.is_last_turn else DOUBLOON
        self.is_outgunned = self.threats_to_come > 0 and (
            game.state.cannonballs[turn.seat] < threats.cannonballs_needed(game)
        )

    def expansion(self, kind: type[E]) -> E:
        return next(each for each in self.game.expansions if isinstance(each, kind))

    def swing(self, good: str, more: int) -> float:
        """How much more of a majority that many more of a Good can be expected to win."""
        counts = self.counts[good]
        lead = counts[self.seat] - max(counts[other] for other in self.game.others(self.seat))
        doubt = 0.4 + 0.35 * self.threats_to_come
        before, after = (1 / (1 + exp(-margin / doubt)) for margin in (lead, lead + more))
        return self.majority_points(good) * (after - before)

    def majority_points(self, good: str) -> int:
        """The Witch's hidden card counts only for a seat that has seen it."""
        if self.game.options["castaway_witch"]:
            seen = filter(self.turn.knows, self.expansion(Witch).cards)
            if good not in map(good_of, seen):
                return scoring.MAJORITY_POINTS
        return scoring.majority_points(self.game, good)

    def cards(self, cards: list[Card]) -> float:
        return sum(self.card_terms(cards).values())

    def card_terms(self, cards: list[Card]) -> dict[str, float]:
        goods = [good_of(card) for card in cards]
        points = numbers.GOOD_POINTS * len(cards)
        swing = sum(self.swing(good, goods.count(good)) for good in sorted(set(goods)))
        risk = 0.0
        if self.is_outgunned:
            game = self.game
            known = [*game.struck, *filter(self.turn.knows, game.out_of_play)]
            safe = set(map(place_of, known))
            risk = 0.25 * sum(place_of(card) not in safe for card in cards) / len(cards)
        return {"hint_cards": points, "hint_majority": swing, "hint_safe": -risk * (points + swing)}

    def prize(self, card: Card) -> float:
        return sum(self.prize_terms(card).values())

    def prize_terms(self, card: Card) -> dict[str, float]:
        prize = self.game.prize(self.seat, card)
        cannonball = 3 if self.is_outgunned else 0.6 * max(0, self.threats_to_come - 1)
        cannonball += float(self.game.options["castaway_soldier"])
        reason = "hint_cannonball_needed" if self.is_outgunned else "hint_cannonball"
        return {
            "hint_doubloon": prize.doubloons * self.doubloon,
            reason: prize.cannonballs * cannonball,
        }

    def raid_terms(self, raid: Action) -> dict[str, float]:
        terms = self.card_terms(list(raid.cards))
        terms["hint_free"] = -raid.cost * self.doubloon
        return terms | self.prize_terms(raid.cards[0]) if len(raid.cards) == 1 else terms

    def loot(self) -> float:
        loot = self.expansion(CursedLoot)
        if any(token.face is AMULET for token in filter(self.turn.knows, loot.loot)):
            return 0
        if loot.loot_tokens[self.seat]:
            knows = self.turn.knows
            return 2.5 - sum(each.face.value if knows(each) else TOKEN for each in loot.loot) / 4
        tokens = len(loot.loot) + 1
        return TOKEN * tokens * (1 - tokens / 6) / (1 + 0.4 * self.threats_to_come)

    def token(self, pair: int) -> float:
        """It waits until the night sides can be judged, then goes down before the raid."""
        if self.threats_to_come > 1:
            return -1
        shella = self.expansion(WelcomeToShella)
        gift = 3 * (shella.day(pair) in ("treasurer", "gunner"))
        return 50 + gift + shella.night_bonus(self.seat, pair)

    def cash(self, smuggler: Card) -> float:
        """The less useful Smuggler is cashed late, and the other is kept."""
        if self.threats_to_come > 1 or len(smuggler.zone) == 1:
            return -1
        return 40 - max(self.swing(good, 1) for good in SMUGGLERS[smuggler.face])

    def action(self, action: Action) -> float:
        cards, price = list(action.cards), action.cost * self.doubloon
        match action.name:
            case "raid":
                return self.cards(cards) - price + (self.prize(cards[0]) if len(cards) == 1 else 0)
            case "key":
                return self.expansion(LostTreasure).unclaimed - 1 - self.threats_to_come
            case "loot":
                return self.loot()
            case "knives":
                held = self.expansion(FlyingKnives).knives[self.seat]
                return points_for(held + len(cards)) - points_for(held) + 0.5
            case "token":
                return self.token(action.number)
            case "cash":
                return self.cash(cards[0])
            case "end_turn":
                return 0
        return RASCAL_HAULS[action.name] - price

    def reason_for(self, action: Action) -> str:
        """Why this is the best action: for a raid, what sets it apart from the other raids."""
        answers = self.turn.answers
        if action.name == "raid":
            raids = [each for each in answers if each.name == "raid"]
            return self.turn.deciding(action, self.raid_terms, raids)
        if action.sort == "rascal" and not self.doubloon:
            return "hint_spend"
        if action.name == "end_turn" and any(each.sort == "rascal" for each in answers):
            return "hint_save"
        return f"hint_{action.name}"


def round_of(game: Raiders) -> int:
    return game.state.turn


def evaluate(game: Raiders) -> list[float]:
    """Prestige as it stands, with majorities in doubt, what can be spent, and the next Threat."""
    to_come = threats.IN_THE_DECK - len(game.struck)
    extras = [part.values for each in game.expansions for part in each.score()]
    majorities = scoring.majority_counts(game)
    safe = set(map(place_of, game.struck))
    worths = []
    for seat in game.seats:
        turns = game.turns_left(seat)
        turns = 2 + 3 * to_come if turns is None else max(0, turns)
        worth: float = numbers.GOOD_POINTS * len(game.hauls[seat])
        worth += scoring.SHIP_POINTS * len(game.ships[seat])
        for good, counts in majorities.items():
            lead = counts[seat] - max(counts[other] for other in game.others(seat))
            worth += scoring.majority_points(game, good) / (1 + exp(-lead / (0.3 + 0.12 * turns)))
        worth = LASTING[to_come] * worth + sum(int(values[seat] or 0) for values in extras)
        worth += min(game.state.doubloons[seat], 2 * turns)
        if to_come:
            exposed = sum(place_of(card) not in safe for card in game.hauls[seat])
            missing = threats.cannonballs_needed(game) - game.state.cannonballs[seat]
            if missing > 0:
                worth -= CANNONBALL[to_come] * missing + 0.4 * exposed
            if missing >= 0 and to_come > 1:
                worth -= 0.2 * exposed
        worths.append(worth)
    return worths
