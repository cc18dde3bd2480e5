"""Which cards can never reach a foundation: the engine's deadlock test, in plain Python.

It grows two sets until they stop: the cards that might ever be lifted, and those that might ever
be played. docs/search.md argues that no game goes beyond them.
"""

from yukon_solver.deck import KING, RANKS
from yukon_solver.game.board import Board, Place


class Deadlock:
    def __init__(self, board: Board) -> None:
        self.rank = {
            Place(number, place): rank
            for number, column in enumerate(board.columns, 1)
            for place, rank in enumerate((KING + 1, *column))
        }
        self._lifted: set[Place] = set()
        self._played: set[Place] = set()
        while self._grow():
            pass

    @property
    def stuck(self) -> tuple[Place, ...]:
        """Any of these proves a loss."""
        return tuple(card for card in self.rank if card.place and card not in self._played)

    def culprit(self) -> Place | None:
        """Of the cards that can never get off a lower rank, the one with the shortest story."""
        blockers = [
            card
            for card in self.stuck
            if not self.may_leave(card) and self.rank[card] > self.rank[card.beneath]
        ]
        return min(blockers, key=self._length_of_story, default=None)

    def may_leave(self, card: Place) -> bool:
        return card in self._lifted or card in self._played

    def may_be_uncovered(self, spot: Place) -> bool:
        return spot.above not in self.rank or self.may_leave(spot.above)

    def landings(self, card: Place) -> list[Place]:
        return self._copies(self.rank[card] + 1)

    def are_joined(self, one: Place, other: Place) -> bool:
        """Whether two spots are in one block, which no move can split."""
        low, high = sorted((one.place, other.place))
        between = (Place(one.column, place) for place in range(low + 1, high + 1))
        return one.column == other.column and self._lifted.isdisjoint(between)

    def _length_of_story(self, card: Place) -> tuple[int, bool, int]:
        """A card that holds its own landings is stuck without any other card's help."""
        elsewhere = sum(not self.are_joined(card, landing) for landing in self.landings(card))
        return elsewhere, not self.may_be_uncovered(card), self.rank[card.beneath]

    def _copies(self, rank: int) -> list[Place]:
        return [spot for spot, found in self.rank.items() if found == rank]

    def _grow(self) -> bool:
        known = len(self._lifted) + len(self._played)
        lower_left = 0  # the fewest cards of the rank below that can ever be left
        for copies in map(self._copies, RANKS):
            for card in copies:
                first = sum(copy >= card and self.are_joined(copy, card) for copy in copies)
                if self.may_be_uncovered(card) and first <= len(copies) - lower_left:
                    self._played.add(card)
                landings = filter(self.may_be_uncovered, self.landings(card))
                if any(not self.are_joined(card, landing) for landing in landings):
                    self._lifted.add(card)
            lower_left = max(lower_left, len(set(copies) - self._played))
        return len(self._lifted) + len(self._played) > known
