"""A board for the web pages, in which each card keeps one number, so that it can be seen to move.

Card n has rank n % 13 + 1, and numbers from 52 on are backs. Piles 0 to 6 are the columns, and 7 to
10 the foundations.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, count

from yukon_solver.deck import COLUMNS, DECK_SIZE, FOUNDATION, HIDDEN, KING, RANKS
from yukon_solver.game.board import Board, Place
from yukon_solver.game.result import Document
from yukon_solver.game.rules import Move, moved_rank
from yukon_solver.words.moves import move_phrase


@dataclass(frozen=True)
class Table:
    board: Board
    piles: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, board: Board) -> "Table":
        numbers = {rank: count(rank - 1, KING) for rank in RANKS} | {HIDDEN: count(DECK_SIZE)}
        piles = (*board.columns, *(RANKS[:top] for top in board.foundations))
        return cls(board, tuple(tuple(next(numbers[rank]) for rank in pile) for pile in piles))

    def play(self, move: Move) -> "Table":
        board, piles, source = self.board.after(move), list(self.piles), self._source(move)
        piles[self._landing(move)] += piles[source][-move.count :]
        piles[source] = piles[source][: -move.count]
        if move.turns_up:
            unused = set(range(move.turns_up - 1, DECK_SIZE, KING)).difference(chain(*piles))
            piles[source] = (*piles[source][:-1], min(unused))
        return Table(board, tuple(piles))

    def marks(self, move: Move) -> Document:
        """What a page needs to show a legal move, or to recognise it."""
        return {
            "move": str(move),
            "source": self._source(move),
            "cards": self.piles[self._source(move)][-move.count :],
            "landing": self._landing(move),
            "phrase": move_phrase(self.board, move),
        }

    def cards_at(self, places: Iterable[Place]) -> list[int]:
        return [self.piles[column - 1][place - 1] for column, place in places]

    def _source(self, move: Move) -> int:
        if move.is_take_back:
            return self._foundation_showing(moved_rank(self.board, move))
        return move.column - 1

    def _landing(self, move: Move) -> int:
        if move.target == FOUNDATION:
            return self._foundation_showing(moved_rank(self.board, move) - 1)
        return move.target - 1

    def _foundation_showing(self, rank: int) -> int:
        return [len(pile) for pile in self.piles].index(rank, COLUMNS)


def tables_of(start: Board, moves: Iterable[Move]) -> Iterator[Table]:
    return accumulate(moves, Table.play, initial=Table.of(start))
