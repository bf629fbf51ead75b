"""A match in this process, with no server and no clock, for a script or a notebook."""

import secrets
from collections.abc import Mapping

from app import bots
from app.rules.engine import Game, Refusal, Setup
from app.rules.engine.audience import viewer_at
from app.rules.engine.match import Match
from app.rules.engine.result import Result
from app.rules.engine.shapes import MatchView, OptionView
from app.rules.registry import game_named


class LocalMatch:
    """Views and answers are those of the socket, so a script sees what a player's page would."""

    def __init__(
        self,
        game: str | type[Game],
        players: int,
        options: Mapping[str, object] | None = None,
        seed: str | None = None,
    ) -> None:
        """Deal. The same `seed` gives the same deal, and the same choices of the bots."""
        rules = game_named(game) if isinstance(game, str) else game
        self._seed = secrets.token_hex(16) if seed is None else seed
        setup = Setup(players, rules.check_options(players, options or {}), f"deal {self._seed}")
        self._match, _ = Match.start(rules, setup)

    @property
    def asked(self) -> list[int]:
        """The seats that must answer now. There are none once the match is over."""
        return self._match.runner.asked

    @property
    def result(self) -> Result | None:
        return self._match.result

    def view(self, seat: int | None) -> MatchView:
        """All that a seat may see, or with None a spectator."""
        return self._match.view(viewer_at(seat))

    def answers(self, seat: int) -> list[OptionView]:
        """A seat's legal answers, apart from one that takes typed text: see its view's prompt."""
        prompt = self._match.prompts.get(seat)
        typed = prompt["text"]["option"] if prompt and "text" in prompt else None
        return [each for each in prompt["options"] if each["id"] != typed] if prompt else []

    def play(self, seat: int, answer: OptionView, text: list[str] | None = None) -> None:
        """Make a move, or raise a `Refusal` and change nothing."""
        if seat not in self.asked or answer not in self._match.prompts[seat]["options"]:
            raise Refusal("illegal_move", f"That is not among the answers of seat {seat}.")
        self._match.play(seat, self._match.prompts[seat]["id"], answer["id"], text)

    def bot_answer(self, seat: int, level: str = "normal") -> OptionView:
        """What one of our bots would answer for a seat that is asked."""
        prompt = self._match.prompts[seat]
        seed = f"bots {self._seed} {prompt['id']}"
        return prompt["options"][bots.choose(level, self._match.knowledge(seat), seed)]
