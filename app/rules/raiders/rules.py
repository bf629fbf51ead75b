"""Raiders as a table offers it: the base game, and whichever expansions the host chooses."""

from app.rules.engine import Info, OptionValues, Refusal, TableOption
from app.rules.raiders.base import BaseGame
from app.rules.raiders.castaway_fisherman import Fisherman
from app.rules.raiders.castaway_lookout import Lookout
from app.rules.raiders.castaway_soldier import Soldier
from app.rules.raiders.castaway_witch import Witch
from app.rules.raiders.cursed_loot import CursedLoot
from app.rules.raiders.flying_knives import LAST_TO_DECLARE, FlyingKnives
from app.rules.raiders.lost_treasure import LostTreasure
from app.rules.raiders.printed import PRINTED
from app.rules.raiders.smugglers import Smugglers
from app.rules.raiders.welcome_to_shella import GUNNER_ASKS, WelcomeToShella

EXPANSIONS = (WelcomeToShella, Smugglers, LostTreasure, CursedLoot, FlyingKnives)
CASTAWAYS = (Lookout, Fisherman, Witch, Soldier)


class Raiders(BaseGame):
    info = Info(
        id="raiders",
        name="Raiders",
        deck="raiders",
        players=(2, 3, 4, 5),
        age=8,
        minutes=(20, 40),
        categories=("tactics",),
        options=(
            *(TableOption(each.option) for each in EXPANSIONS),
            *(TableOption(each.option, lot="castaways") for each in CASTAWAYS),
            TableOption(LAST_TO_DECLARE, house_rule=True),
            TableOption(GUNNER_ASKS, house_rule=True),
        ),
        version=2,
        goal_art=("rum-inn rum-pier", "sym-crown sym-ship", "threat-beach sym-cannonball"),
    )
    printed = PRINTED
    # Revealed cards are settled in this order: Maps, then Knives, then Wrecks.
    catalogue = (WelcomeToShella, Smugglers, LostTreasure, FlyingKnives, CursedLoot, *CASTAWAYS)

    @classmethod
    def check_table(cls, players: int, options: OptionValues) -> None:
        if players == 5 and not (options[LostTreasure.option] and options[CursedLoot.option]):
            raise Refusal(
                "five_need_expansions",
                "Five can play Raiders only with both lost_treasure and cursed_loot.",
            )
