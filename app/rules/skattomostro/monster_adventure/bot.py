"""Monster Adventure: go for the most urgent job, and work out where the thieves will end."""

from collections.abc import Iterator
from typing import Any

from app.rules.engine import Turn
from app.rules.skattomostro.deck import DOPPIO, MONSTER, PRENDITEMPO, SELFIE
from app.rules.skattomostro.dice import PawnMove
from app.rules.skattomostro.monster_adventure.forest import (
    ALBUM,
    FOREST,
    HOMING_VALUE,
    TRAP,
    YELLOWS,
    thief_routes,
)
from app.rules.skattomostro.monster_adventure.rules import SKIP, STAY, MonsterAdventure

LOSS = 1000
#: How much of a job's worth is left when it is one turn further off.
PATIENCE = 0.55

HORIZON = 24
COST = 2.4


def choose(turn: Turn[MonsterAdventure]) -> Any:
    game, prompt, state = turn.game, turn.prompt, turn.game.state
    if prompt == "take_film":
        return turn.because(turn.answers[max(1, (len(turn.answers) + 1) // 2)], "hint_share_film")
    if prompt == "offer_bomb":
        return turn.because(SKIP, "hint_no_bomb")
    if prompt == "banish_thief":
        return banish(turn)
    if prompt == "choose_thief":
        furthest = turn.best(lambda thief: FOREST.distance(state.thieves[thief], state.den))
        return turn.because(furthest, "hint_far_from_den")
    if prompt == "choose_return":
        return turn.because(state.explorers[turn.seat].house, "hint_safe_at_home")
    if prompt == "choose_peek":
        square = turn.best(lambda square: FOREST.distance(square, state.thieves[0]))
        return turn.because(square, "hint_far_from_thief")
    plan = Plan(game, turn.seat)
    if prompt == "offer_capture":
        return turn.because(turn.answers[0], "hint_capture")
    if prompt == "offer_photo":
        face = plan.faces.get(str(plan.me.square))
        if face in YELLOWS:
            return turn.because(turn.answers[-2], "hint_is_yellow")
        if not face and plan.odds:
            return turn.because(turn.answers[-2], "hint_may_be_yellow")
        return turn.because(SKIP, "hint_not_yellow")
    if prompt == "steer_thief":
        laden = bool(game.loot[state.active or 0])
        return turn.weigh(lambda end: plan.thief_terms(end, laden, plan.pawns))
    moves = [answer for answer in turn.answers if answer is not PRENDITEMPO]
    worths = {move: plan.worth(move) for move in moves}
    best = turn.best(worths.__getitem__, moves)
    if worths[best] < -30 and PRENDITEMPO in turn.answers:
        return turn.because(PRENDITEMPO, "hint_take_time")
    return turn.because(best, plan.reason(turn, best, moves)) if turn.explaining else best


def banish(turn: Turn[MonsterAdventure]) -> Any:
    """Put the thief on the free house that is furthest from the pawns, or from the den if laden."""
    state = turn.game.state
    pawns = [explorer.square for explorer in state.explorers if explorer.square]
    laden = turn.game.loot[state.active or 0]
    goals, reason = ([state.den], "hint_far_from_den") if laden else (pawns, "hint_far_from_team")
    houses = [answer for answer in turn.answers if answer is not STAY]
    furthest = turn.best(lambda house: min(FOREST.distance(house, at) for at in goals), houses)
    return turn.because(furthest, reason)


class Plan:
    """What one player makes of the cards that the team has seen."""

    def __init__(self, game: MonsterAdventure, seat: int) -> None:
        self.game, self.seat, self.state = game, seat, game.state
        self.me = game.state.explorers[seat]
        self.pawns = [explorer.square for explorer in game.state.explorers]
        self.faces = {str(card.at): card.face for card in game.forest if card.face_up}
        unseen = len(game.forest) - len(self.faces)
        found = sum(face in YELLOWS for face in self.faces.values())
        found += sum(map(len, [*game.carried, *game.loot, game.delivered]))
        #: The chance that an unseen card is yellow.
        self.odds = (len(YELLOWS) - found) / max(unseen, 1)
        self.jobs = self.list_jobs()

    def list_jobs(self) -> dict[str, float]:
        """What ending a move on each square is worth."""
        return {square: worth for square, worth, _ in self.errands()}

    def errands(self) -> Iterator[tuple[str, float, str]]:
        """Squares, each with its worth and the reason. Of two on one square, the later counts."""
        game, state = self.game, self.state
        film, carried = game.film[self.seat], len(game.carried[self.seat])
        doppio = bool(film.find(DOPPIO))
        for square in FOREST.squares:
            face = self.faces.get(square)
            if face is None and film and self.odds:
                yield square, 3 + self.odds * (24 if doppio else 12), "hint_explore"
            elif face in YELLOWS and film:
                yield square, 30 if doppio or square not in state.peeked else 15, "hint_to_yellow"
            elif face is SELFIE and self.odds:
                yield square, 3 + self.odds * 6, "hint_selfie"
        if carried:
            yield state.start, 12 + 14 * carried, "hint_deliver"
        if game.supply and not doppio:
            yield self.me.house, 7 if film else 20, "hint_reload"
        for explorer in state.explorers:
            if not explorer.free:
                yield explorer.house, 40, "hint_rescue"
        for thief, square in enumerate(state.thieves):
            if game.loot[thief]:
                yield square, 80, "hint_take_back"

    def worth(self, move: PawnMove) -> float:
        end = move.route[-1]
        return self.jobs.get(end, 0) + self.prospects(move) - self.hazard(end) - self.reply(move)

    def reason(self, turn: Turn[MonsterAdventure], best: PawnMove, moves: list[PawnMove]) -> str:
        """The part of its `worth` that set a move apart from the next best."""
        errands = {square: reason for square, _, reason in self.errands()}

        def terms(move: PawnMove) -> dict[str, float]:
            end = move.route[-1]
            return {
                errands.get(end, "hint_equal"): self.jobs.get(end, 0),
                "hint_on_the_way": self.prospects(move),
                "hint_no_hazard": -self.hazard(end),
                "hint_dodges": -self.reply(move),
            }

        worse = [move for move in moves if self.worth(move) < self.worth(best)]
        # One disastrous move would otherwise be the reason for every other.
        return turn.deciding(best, terms, sorted(worse, key=self.worth)[len(worse) // 2 :])

    def hazard(self, end: str) -> float:
        """What it costs to stop on the trap, or on an album with yellows."""
        face = self.faces.get(end)
        if face is TRAP:
            return 60 if sum(explorer.free for explorer in self.state.explorers) > 1 else LOSS
        return 150 if face is ALBUM and self.game.carried[self.seat] else 0

    def reply(self, move: PawnMove) -> float:
        """The harm that the thieves then do, if they are steered well."""
        game, end = self.game, move.route[-1]
        pawns = [end if seat == self.seat else at for seat, at in enumerate(self.pawns)]
        hunted = [square for square in pawns if square]
        total = 0.0
        for thief, square in enumerate(self.state.thieves):
            laden = bool(game.loot[thief]) and square != end
            steps = game.pace_of(thief, move.die.value)
            ends = game.routes_home(square, steps) if laden else thief_routes(square, steps, hunted)
            total += min(self.harm(stop, laden, pawns) for stop in ends)
        return total

    def prospects(self, move: PawnMove) -> float:
        """The best job within reach of the dice that this move leaves."""
        end = move.route[-1]
        left = [die.value for die in self.me.dice.open if die.value and die is not move.die]
        left = left or [1, 2, 3, 4]
        best = 0.0
        for square, value in self.jobs.items():
            if square != end:
                far = FOREST.distance(end, square)
                direct = far in left or (square == self.me.house and HOMING_VALUE in left)
                best = max(best, value * PATIENCE ** (1 if direct else 1.6 + far / 6))
        return best

    def harm(self, end: str, laden: bool, pawns: list[str | None]) -> float:
        """What it costs the team if a thief stops there."""
        return -sum(self.thief_terms(end, laden, pawns).values())

    def thief_terms(self, end: str, laden: bool, pawns: list[str | None]) -> dict[str, float]:
        state, face = self.state, self.faces.get(end)
        caught = 0.0
        for seat, square in enumerate(pawns):
            if square == end != state.explorers[seat].house:
                alone = sum(explorer.free for explorer in state.explorers) == 1
                caught += LOSS / 2 if alone else 70 + 40 * len(self.game.carried[seat])
        terms = {"hint_nobody_caught": -caught}
        if laden:
            far = FOREST.distance(end, state.den)
            terms["hint_far_from_den"] = -LOSS if not far else -60 / far
        if face is None:
            terms["hint_free_look"] = 2 + 6 * self.odds
        elif face is DOPPIO:
            at_stake = sum(PRENDITEMPO not in each.dice.covered for each in state.explorers)
            terms["hint_no_doppio"] = -8 * at_stake
        elif face.kind == MONSTER:
            # From a Monster its next move is fixed, so the team cannot steer it with a die.
            aimed = any(at and FOREST.distance(end, at) == face.value for at in pawns)
            terms["hint_out_of_reach"] = -6 * aimed
        return terms


def evaluate(game: MonsterAdventure) -> list[float]:
    """For the whole team: the Monsters saved or on their way, and who is still free."""
    carried, stolen = (sum(map(len, zones)) for zones in (game.carried, game.loot))
    caught = sum(not explorer.free for explorer in game.state.explorers)
    worth = len(game.delivered) + 0.6 * carried - 0.7 * stolen - caught + 0.1 * game.state.clock
    return [worth] * game.players
