"""Someone's wish to play in an absent person's seat, and what came of it."""

from typing import Literal

from msgspec import Struct

#: A loan is `returned` once the seat's owner has come back.
Stage = Literal["asked", "granted", "refused", "withdrawn", "returned"]


class Loan(Struct, frozen=True, omit_defaults=True, gc=False):
    #: Whose seat it is. Seats are renumbered between matches, so this is an id.
    owner: str
    #: The id and the name of whoever asked.
    player: str
    name: str
    stage: Stage
    #: The people who have said yes.
    agreed: tuple[str, ...] = ()
    #: How many times they have asked since the deal.
    tries: int = 1
    #: Whether the owner was the host, and is to be again on their return.
    hosted: bool = False

    @property
    def is_open(self) -> bool:
        return self.stage in ("asked", "granted")
