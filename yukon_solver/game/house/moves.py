"""The moves that only house rules have."""

from dataclasses import dataclass
from functools import cached_property

from yukon_solver.deck import FOUNDATION, LETTERS
from yukon_solver.game.board import Move


@dataclass(frozen=True, init=False)
class TakeBack(Move):
    """A foundation's top card goes to column `target`. Its `source` is 0, which no column is."""

    def __init__(self, target: int) -> None:
        super().__init__(0, 1, target)

    @cached_property
    def cost(self) -> int:
        return 0

    def to_dict(self) -> dict[str, int | str]:
        return {**super().to_dict(), "from": FOUNDATION}

    def __str__(self) -> str:
        return f"f-{self.target}"


@dataclass(frozen=True)
class Turning(Move):
    """A move that turns up a face-down card, with the rank that this proves to have."""

    rank: int

    def to_dict(self) -> dict[str, int | str]:
        return {**super().to_dict(), "turns_up": LETTERS[self.rank]}

    def __str__(self) -> str:
        return f"{super().__str__()}={LETTERS[self.rank]}"
