"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Game, Setup, Sight, Zone

RESERVE_SIZE = {2: 10, 3: 8, 4: 5}


class Supply:
    """The zones of one kind of card: Monsters, or boosts."""

    def __init__(self, game: Game, kind: str, hand_size: int) -> None:
        self.kind = kind
        self.hand_size = hand_size
        self.hands = game.zones(kind, Sight.OWNER)
        self.reserves = game.zones(f"{kind}_reserve")
        self.discards = game.zone(f"{kind}_discards", Sight.TOP)


class State(Struct):
    challenger: int
    opponent: int | None = None
    #: The family whose Monsters count double.
    doubled: str | None = None


class MonstersFunBattlePosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(challenger=self.first)
        self.prizes = self.zone("prizes")
        self.prize = self.zone("prize", Sight.OPEN)
        self.pairings = self.zone("pairings")
        self.pairing = self.zone("pairing", Sight.OPEN)
        self.monsters = Supply(self, "monsters", hand_size=5)
        self.boosts = Supply(self, "boosts", hand_size=3)
        self.attack = self.zone("attack", Sight.OPEN)
        self.defence = self.zone("defence", Sight.OPEN)
        self.won = self.zones("won", Sight.OPEN)
        self.reserve_size = RESERVE_SIZE[self.players]

    def side(self, seat: int) -> Zone:
        """Where a duellist's cards are played."""
        return self.attack if seat == self.state.challenger else self.defence

    def facing(self, seat: int) -> int:
        """The other duellist."""
        state = self.state
        assert state.opponent is not None
        return state.opponent if seat == state.challenger else state.challenger
