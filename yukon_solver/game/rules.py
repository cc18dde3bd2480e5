"""What follows from the rules of a single move, which are in `board.py`: games and their ends."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate

from yukon_solver.deck import FOUNDATION, HasColumns, one_line
from yukon_solver.errors import IllegalMoveError
from yukon_solver.game.board import Board, Move, has_slot, make_move, shared_move


def representative(board: Board, move: Move) -> Move:
    """The same move, but to the first empty column if it goes to an empty one."""
    if move.target == FOUNDATION or board.columns[move.target - 1]:
        return move
    return shared_move(move.source, move.count, board.columns.index(()) + 1)


def distinct_moves(board: Board) -> list[Move]:
    """The legal moves that change anything, with one empty column standing for them all."""
    moves = (move for move in board.legal_moves() if not changes_nothing(board, move))
    return [move for move in moves if move == representative(board, move)]


def changes_nothing(board: HasColumns, move: Move) -> bool:
    """Whether a legal move only shifts a whole column to an empty one."""
    return (
        move.target != FOUNDATION
        and not board.columns[move.target - 1]
        and move.count == len(board.columns[move.source - 1])
    )


def is_sideways(board: HasColumns, move: Move) -> bool:
    """Whether a legal move takes a card off the next rank up, so that it could be moved back."""
    if move.target == FOUNDATION:
        return False
    beneath = board.columns[move.source - 1][: -move.count]
    return beneath[-1:] == board.columns[move.target - 1][-1:]


def positions(board: Board, moves: Iterable[Move]) -> Iterator[Board]:
    """The board before the first move and after each one."""
    return accumulate(moves, Board.play, initial=board)


def play_all(board: Board, moves: Iterable[Move]) -> Board:
    return reduce(Board.play, moves, board)


def check_win(board: Board, moves: Iterable[Move]) -> None:
    """Raise `IllegalMoveError` unless the moves are legal and win."""
    columns, left = list(board.columns), list(board.left)
    for move in moves:
        make_move(columns, left, move)
    if any(columns):
        end = one_line(tuple(columns))
        raise IllegalMoveError(f"the moves for {board} stop at {end}, short of a win")


def finishing_moves(board: Board) -> list[Move]:
    """Foundation moves that win if any do, and otherwise as many as can be made.

    Which copy takes a slot can matter, so this is a search. It tries the lowest rank first.
    """
    left = list(board.left)
    seen: set[tuple[int, ...]] = set()

    def longest(heights: tuple[int, ...]) -> list[int]:
        seen.add(heights)
        best: list[int] = []
        tops = [(board.columns[n][height - 1], n) for n, height in enumerate(heights) if height]
        for rank, n in sorted(tops):
            lowered = (*heights[:n], heights[n] - 1, *heights[n + 1 :])
            if has_slot(left, rank) and lowered not in seen and len(best) < sum(heights):
                left[rank] -= 1
                best = max(best, [n + 1, *longest(lowered)], key=len)
                left[rank] += 1
        return best

    return [Move(source, 1, FOUNDATION) for source in longest(tuple(map(len, board.columns)))]
