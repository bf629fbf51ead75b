"""What the four Castaways share: each lies on the table, as a reminder of its rule."""

from collections.abc import Iterator

from app.rules.engine import Piece, badge, say
from app.rules.raiders.expansion import Expansion


class Castaway(Expansion):
    def pieces(self) -> Iterator[Piece]:
        name = self.option.removeprefix("castaway_")
        label = say("character", who=f"option_{self.option}", power=f"option_{self.option}_help")
        yield badge(self.option, "shelf", art=f"fig-{name}", label=label, style="castaway")
