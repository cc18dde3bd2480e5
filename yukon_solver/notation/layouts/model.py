"""What all the grammars give."""

from enum import IntEnum
from typing import NamedTuple

from yukon_solver.deck import Columns
from yukon_solver.notation.cards import Card


class Frame(IntEnum):
    """What shows that no line of the board is missing."""

    NONE = 0
    TOP = 1  # a header
    WHOLE = 2  # seven labels, or seven fields


class Layout(NamedTuple):
    """One way to see a text as columns of cards, not yet checked against the deck."""

    kind: str
    cards: list[list[Card]]
    frame: Frame = Frame.NONE
    assumptions: tuple[str, ...] = ()
    foundations: list[int] | None = None  # as stated

    @property
    def columns(self) -> Columns:
        return tuple(tuple(card.rank for card in column) for column in self.cards)
