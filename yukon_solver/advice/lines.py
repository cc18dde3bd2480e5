"""A winning line, followed card by card: what its first move is for, and what it holds back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from yukon_solver.deck import FOUNDATION
from yukon_solver.game.board import Board, Move
from yukon_solver.game.piles import Place, piles_of
from yukon_solver.words.phrases import card_name


class Step(NamedTuple):
    """Cards are named by the places where they start."""

    card: Place
    onto: Place | None  # None for a foundation


class Line:
    def __init__(self, board: Board, moves: Iterable[Move]) -> None:
        self._board = board
        self._steps = [Step(*step) for step in map(piles_of(board).play, moves)]

    def eager(self) -> tuple[Move, ...]:
        """The same win, but opening with a foundation move if there is one that it can spare."""
        steps = self._steps
        free = [top for top in self._playable() if not self._first_to_need(top)]
        if free and steps[0].onto:
            card = min(free, key=self._rank)
            steps = [Step(card, None), *(step for step in steps if step.card != card)]
        piles = piles_of(self._board)
        return tuple(piles.make(*step) for step in steps)

    def purpose(self) -> str:
        """What the line next does with the spot that its first move uncovers."""
        first, *later = self._steps
        if not any(step.onto for step in self._steps):
            return "Foundation moves alone now win." if later else "That wins the game."
        spot = first.card.beneath
        lander = next((step.card for step in later if step.onto == spot), None)
        if not lander:
            freed = f"frees {self._name(spot)}" if spot.place else f"empties column {spot.column}"
            return f"That {freed}."
        lander_name = self._name(lander)
        if lander.column == spot.column and lander > spot:
            lander_name = f"the {card_name(self._rank(lander))} that moves off with it"
        if spot.place:
            return f"That uncovers {self._name(spot)}, for {lander_name} to land on."
        return f"That empties column {spot.column} for {lander_name}."

    def held_back(self) -> Iterator[str]:
        """A sentence for each card that could go to a foundation, but that the line needs."""
        for top in self._playable():
            if step := self._first_to_need(top):
                need = "it to land on" if step.onto else "that place on the foundation first"
                yield f"Hold back {self._name(top)}: {self._name(step.card)} needs {need}."

    def _playable(self) -> list[Place]:
        plays = (move for move in self._board.legal_moves() if move.target == FOUNDATION)
        return [Place(move.source, len(self._board.columns[move.source - 1])) for move in plays]

    def _first_to_need(self, top: Place) -> Step | None:
        """The first step that would be illegal if this top card were played at once."""
        left, rank = Counter(chain(*self._board.columns)), self._rank(top)
        for step in self._steps[: self._steps.index(Step(top, None))]:
            is_rival = not step.onto and self._rank(step.card) == rank
            if step.onto == top or (is_rival and left[rank] - left[rank - 1] == 1):
                return step
            left[self._rank(step.card)] -= 0 if step.onto else 1
        return None

    def _rank(self, card: Place) -> int:
        return self._board.columns[card.column - 1][card.place - 1]

    def _name(self, card: Place) -> str:
        return f"the {card_name(self._rank(card))} in column {card.column}"
