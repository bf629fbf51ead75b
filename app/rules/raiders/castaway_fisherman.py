"""The Fisherman: doubloons are scarce, Rascals cost more, and each doubloon scores."""

from collections.abc import Iterator

from app.rules.engine import Line, Option, Piece, Step, ask, best, counter, line, say
from app.rules.raiders.castaway import Castaway
from app.rules.raiders.position import RaidersPosition

DOUBLOONS_A_PLAYER = 4


class Fisherman(Castaway):
    option = "castaway_fisherman"

    def __init__(self, game: RaidersPosition) -> None:
        super().__init__(game)
        game.rascal_surcharge = 1

    @property
    def reserve(self) -> int:
        return DOUBLOONS_A_PLAYER * self.game.players - sum(self.game.state.doubloons)

    def doubloons_gained(self, seat: int, due: int) -> int:
        """Once the reserve is empty, they come only while a rival is at least as rich."""
        held, gained = self.game.state.doubloons, min(due, max(0, self.reserve))
        rivals = [held[other] for other in self.game.others(seat)]
        while gained < due and max(rivals) >= held[seat] + gained:
            rivals[rivals.index(max(rivals))] -= 1
            gained += 1
        return gained

    def before_doubloon(self, seat: int) -> Step:
        """The richest makes up an empty reserve, so whoever is richest alone gains nothing."""
        if self.reserve > 0:
            return
        game, payer = self.game, seat
        if rivals := [other for other in best(game.state.doubloons) if other != seat]:
            options = [Option(other, label=say("that_player", seat=other)) for other in rivals]
            payer = yield ask(seat, "take_from_whom", options, auto=True)
            game.log("took_doubloon", seat=seat, victim=payer)
        else:
            game.log("no_doubloon", seat=seat)
        game.state.doubloons[payer] -= 1

    def score(self) -> Iterator[Line]:
        yield line("doubloons", self.game.state.doubloons, "sym-doubloon")

    def pieces(self) -> Iterator[Piece]:
        yield from super().pieces()
        yield counter("reserve", "shelf", self.reserve, "doubloons_left", art="sym-doubloon")
