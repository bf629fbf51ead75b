"""The engine that all games share. A game needs only the names exported here."""

from app.rules.engine.audience import EVERYONE, Audience, all_but, only
from app.rules.engine.cards import Card, Face, Sight, Zone
from app.rules.engine.chance import Chance
from app.rules.engine.events import Json
from app.rules.engine.game import Game
from app.rules.engine.info import Info, OptionValues, Ratings, Setup, TableOption
from app.rules.engine.knowledge import confine
from app.rules.engine.layout import Node, board, box, fan, pile, place, row, slot_id, spot, table
from app.rules.engine.pieces import Piece, badge, counter, mark, pawn
from app.rules.engine.questions import (
    Asking,
    Button,
    Field,
    Option,
    Question,
    Step,
    Tap,
    Write,
    Written,
    ask,
    pause,
    together,
    window,
)
from app.rules.engine.refusal import Refusal
from app.rules.engine.result import Line, best, line, sheet_totals, sole_best
from app.rules.engine.text import Text, Typed, say
from app.rules.engine.turn import Turn

__all__ = [
    "EVERYONE", "Asking", "Audience", "Button", "Card", "Chance", "Face", "Field", "Game", "Info",
    "Json", "Line", "Node", "Option", "OptionValues", "Piece", "Question", "Ratings", "Refusal",
    "Setup", "Sight", "Step", "TableOption", "Tap", "Text", "Turn", "Typed", "Write", "Written",
    "Zone", "all_but", "ask", "badge", "best", "board", "box", "confine", "counter", "fan", "line",
    "mark", "only", "pause", "pawn", "pile", "place", "row", "say", "sheet_totals", "slot_id",
    "sole_best", "spot", "table", "together", "window",
]  # fmt: skip
