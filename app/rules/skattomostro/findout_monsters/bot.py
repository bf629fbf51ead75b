"""FindOut Monsters: visit the dens that stayed down, and close once the prisoner is clear."""

from typing import Any

from app.rules.engine import Turn
from app.rules.skattomostro.deck import BASE, DOPPIO, FLASH
from app.rules.skattomostro.dice import PawnMove
from app.rules.skattomostro.findout_monsters.position import (
    GUARDIANS,
    MAZE,
    PRISON,
    SUSPECTS,
    Power,
)
from app.rules.skattomostro.findout_monsters.rules import CLOSE, END_TURN, FindOutMonsters

COST = 2
#: A bot that forgets most of the five suspects is never sure, and so never closes the game.
EASY_FORGETS, EASY_SLIPS = 0.1, 0.25

POWER_REASONS = {BASE: "hint_base", DOPPIO: "hint_doppio", FLASH: "hint_flash"}


def choose(turn: Turn[FindOutMonsters]) -> Any:
    game, state = turn.game, turn.game.state
    known = {str(card.at): card.face for card in game.maze if turn.knows(card)}
    seen = [face for face in known.values() if face in SUSPECTS]
    if turn.prompt == "guess":
        guess = turn.best(lambda face: face not in seen)
        return turn.because(guess, "hint_unseen", n=len(SUSPECTS) - len(seen))

    sure = len(seen) == len(SUSPECTS) - 1
    all_found = len(game.guardians_found()) == len(GUARDIANS)
    wanted: dict[str, float] = {}
    for den in game.closed_dens():
        if den in known:
            wanted[den] = 6 * (known[den] in GUARDIANS)
        elif den in state.stayed_down:
            wanted[den] = 10
        else:
            wanted[den] = 0 if sure and all_found else 5
    if all_found and sure:
        wanted[PRISON] = 20
    goals = [square for square, value in wanted.items() if value]

    def worth(answer: Any) -> float:
        if answer is CLOSE:
            return 100 if sure else -100
        if answer is END_TURN:
            return 0
        if isinstance(answer, PawnMove):
            end = answer.route[-1]
            steps = [die.value for die in state.dice[turn.seat].open if die is not answer.die]
            onward = (
                wanted[goal] / 4 if far in (steps or range(1, 6)) else 1 / (1 + far)
                for goal in goals
                if (far := MAZE.distance(end, goal))
            )
            return 1 + wanted.get(end, 0) + max(onward, default=0)
        return power_worth(answer)

    def power_worth(power: Power) -> float:
        if power.card.face is FLASH:
            last_one = len(seen) == len(SUSPECTS) - 2
            return 50 if last_one and wanted[power.den] == 10 else -1
        if power.card.face is DOPPIO:
            far = MAZE.distance(PRISON, power.den)
            return 40 + far if all_found and not sure else -1
        return 5 if len(state.dice[turn.seat].open) <= 2 and turn.prompt == "choose_den" else -1

    def reason(answer: Any) -> str:
        if answer is CLOSE:
            return "hint_close"
        if answer is END_TURN:
            return "hint_not_sure" if CLOSE in turn.answers else "hint_save_powers"
        if isinstance(answer, Power):
            return POWER_REASONS[answer.card.face]
        end = answer.route[-1]
        if not wanted.get(end):
            return "hint_on_the_way" if goals else "hint_equal"
        if end == PRISON:
            return "hint_prison"
        if end in known:
            return "hint_guardian"
        return "hint_black_den" if end in state.stayed_down else "hint_new_den"

    choice = turn.best(worth)
    return turn.because(choice, reason(choice)) if turn.explaining else choice
