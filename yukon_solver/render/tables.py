"""A board for the web pages, in which each card keeps one number, so that it can be seen to move.

Card n has rank n % 13 + 1. Piles 0 to 6 are the columns, and 7 to 10 the foundations.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, count

from yukon_solver.deck import COLUMNS, FOUNDATION, KING, RANKS
from yukon_solver.game.board import Board, Move, moved_rank
from yukon_solver.game.piles import Place
from yukon_solver.game.result import Document
from yukon_solver.words.moves import move_phrase


@dataclass(frozen=True)
class Table:
    board: Board
    piles: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, board: Board) -> "Table":
        numbers = {rank: count(rank - 1, KING) for rank in RANKS}
        piles = (*board.columns, *(RANKS[:top] for top in board.foundations))
        return cls(board, tuple(tuple(next(numbers[rank]) for rank in pile) for pile in piles))

    def play(self, move: Move) -> "Table":
        board, piles = self.board.play(move), list(self.piles)
        piles[self._landing(move)] += self._moving(move)
        piles[move.source - 1] = piles[move.source - 1][: -move.count]
        return Table(board, tuple(piles))

    def marks(self, move: Move) -> Document:
        """What a page needs to show a legal move, or to recognise it."""
        return {
            "move": str(move),
            "cards": self._moving(move),
            "landing": self._landing(move),
            "text": f"Move the {move_phrase(self.board, move)}",
        }

    def cards_at(self, places: Iterable[Place]) -> list[int]:
        return [self.piles[column - 1][place - 1] for column, place in places]

    def _moving(self, move: Move) -> tuple[int, ...]:
        return self.piles[move.source - 1][-move.count :]

    def _landing(self, move: Move) -> int:
        if move.target != FOUNDATION:
            return move.target - 1
        heights = [len(pile) for pile in self.piles]
        return heights.index(moved_rank(self.board, move) - 1, COLUMNS)


def tables_of(start: Board, moves: Iterable[Move]) -> Iterator[Table]:
    return accumulate(moves, Table.play, initial=Table.of(start))
