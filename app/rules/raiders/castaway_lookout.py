"""The Lookout: a Convoy of six, and a raid of four cards for 2 doubloons."""

from app.rules.raiders.castaway import Castaway
from app.rules.raiders.position import RaidersPosition


class Lookout(Castaway):
    option = "castaway_lookout"

    def __init__(self, game: RaidersPosition) -> None:
        super().__init__(game)
        game.convoy_size = 6
        game.raid_costs[4] = 2
