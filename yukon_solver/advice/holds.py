"""The cards that could go to a foundation, but that are proven to be better left down."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal

from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.game.board import Board
from yukon_solver.game.lines import Line, Need
from yukon_solver.game.result import Document
from yukon_solver.words.moves import card_at
from yukon_solver.words.phrases import counted
from yukon_solver.words.purposes import need_sentence

LOSES: Final = "loses"


@dataclass(frozen=True)
class Hold:
    column: int
    cost: int | Literal["loses"]  # the least tableau moves that playing its top card wastes
    is_exact: bool
    need: Need | None  # of the line that the hint follows

    def sentences(self, board: Board) -> str:
        if self.cost == LOSES:
            harm = "loses the game"
        else:
            harm = f"wastes {'' if self.is_exact else 'at least '}{counted(self.cost, 'move')}"
        card = card_at(board, board.top_of(self.column))
        why = f" {need_sentence(board, self.need)}" if self.need else ""
        return f"Hold back {card}: playing it to a foundation {harm}.{why}"

    def to_dict(self) -> Document:
        document = {"column": self.column, "cost": self.cost, "exact": self.is_exact}
        if not self.need:
            return document | {"use": None, "used_by": None}
        use = "landing" if self.need.is_landing else "slot"
        return document | {"use": use, "used_by": self.need.by._asdict()}


def holds_among(plays: Iterable[GradedMove], line: Line) -> tuple[Hold, ...]:
    needs, holds = {need.card.column: need for need in line.needs()}, []
    for play in plays:
        column, (least, most) = play.move.column, play.waste or (0, 0)
        if play.grade is Grade.LOSES:
            holds.append(Hold(column, LOSES, True, needs.get(column)))
        elif least:
            holds.append(Hold(column, least, least == most, needs.get(column)))
    return tuple(holds)
