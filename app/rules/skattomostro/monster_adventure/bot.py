"""Monster Adventure: go for the most urgent job, and work out where the thieves will end."""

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
        return turn.answers[max(1, (len(turn.answers) + 1) // 2)]
    if prompt == "offer_bomb":
        return SKIP
    if prompt == "banish_thief":
        return STAY
    if prompt == "choose_thief":
        return turn.best(lambda thief: FOREST.distance(state.thieves[thief], state.den))
    if prompt == "choose_return":
        return state.explorers[turn.seat].house
    if prompt == "choose_peek":
        return turn.best(lambda square: FOREST.distance(square, state.thieves[0]))
    plan = Plan(game, turn.seat)
    if prompt == "offer_capture":
        return turn.answers[0]
    if prompt == "offer_photo":
        face = plan.faces.get(str(plan.me.square))
        return turn.answers[-2] if face in YELLOWS or (not face and plan.odds) else SKIP
    if prompt == "steer_thief":
        laden = bool(game.loot[state.active or 0])
        return turn.best(lambda end: -plan.harm(end, laden, plan.pawns))
    moves = [answer for answer in turn.answers if answer is not PRENDITEMPO]
    worths = {move: plan.worth(move) for move in moves}
    best = turn.best(worths.__getitem__, moves)
    return PRENDITEMPO if worths[best] < -30 and PRENDITEMPO in turn.answers else best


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
        game, state = self.game, self.state
        film, carried = game.film[self.seat], len(game.carried[self.seat])
        doppio = bool(film.find(DOPPIO))
        jobs: dict[str, float] = {}
        for square in FOREST.squares:
            face = self.faces.get(square)
            if face is None and film and self.odds:
                jobs[square] = 3 + self.odds * (24 if doppio else 12)
            elif face in YELLOWS and film:
                jobs[square] = 30 if doppio or square not in state.peeked else 15
            elif face is SELFIE and self.odds:
                jobs[square] = 3 + self.odds * 6
        if carried:
            jobs[state.start] = 12 + 14 * carried
        if game.supply and not doppio:
            jobs[self.me.house] = 7 if film else 20
        for explorer in state.explorers:
            if not explorer.free:
                jobs[explorer.house] = 40
        for thief, square in enumerate(state.thieves):
            if game.loot[thief]:
                jobs[square] = 80
        return jobs

    def worth(self, move: PawnMove) -> float:
        game, state, end = self.game, self.state, move.route[-1]
        face = self.faces.get(end)
        total = self.jobs.get(end, 0) + self.prospects(move)
        if face is TRAP:
            total -= 60 if sum(explorer.free for explorer in state.explorers) > 1 else LOSS
        if face is ALBUM and game.carried[self.seat]:
            total -= 150
        pawns = [end if seat == self.seat else at for seat, at in enumerate(self.pawns)]
        hunted = [square for square in pawns if square]
        for thief, square in enumerate(state.thieves):
            laden = bool(game.loot[thief]) and square != end
            steps = game.pace_of(thief, move.die.value)
            ends = thief_routes(square, steps, [state.den] if laden else hunted)
            total -= min(self.harm(stop, laden, pawns) for stop in ends)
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
        state, face = self.state, self.faces.get(end)
        total = 0.0
        for seat, square in enumerate(pawns):
            if square == end != state.explorers[seat].house:
                alone = sum(explorer.free for explorer in state.explorers) == 1
                total += LOSS / 2 if alone else 70 + 40 * len(self.game.carried[seat])
        if laden:
            far = FOREST.distance(end, state.den)
            total += LOSS if not far else 60 / far
        if face is None:
            total -= 2 + 6 * self.odds
        elif face is DOPPIO:
            total += 8 * sum(PRENDITEMPO not in each.dice.covered for each in state.explorers)
        elif face.kind == MONSTER:
            # From a Monster its next move is fixed, so the team cannot steer it with a die.
            total += 6 * any(at and FOREST.distance(end, at) == face.value for at in pawns)
        return total


def evaluate(game: MonsterAdventure) -> list[float]:
    """For the whole team: the Monsters saved or on their way, and who is still free."""
    carried, stolen = (sum(map(len, zones)) for zones in (game.carried, game.loot))
    caught = sum(not explorer.free for explorer in game.state.explorers)
    worth = len(game.delivered) + 0.6 * carried - 0.7 * stolen - caught + 0.1 * game.state.clock
    return [worth] * game.players
