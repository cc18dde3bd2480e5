"""Between boards and moves on one side, and tapes and numbered moves on the other."""

import functools

from yukon_solver.deck import FOUNDATION
from yukon_solver.engine.tape.planes import BASE, Tape, tape_of_ranks
from yukon_solver.game.board import Board
from yukon_solver.game.rules import Move


def ranks_on_tape(board: Board) -> list[int]:
    """Without the last base."""
    ranks: list[int] = []
    for column in board.columns:
        ranks += (BASE, *column)
    return ranks


def tape_of(board: Board) -> Tape:
    return tape_of_ranks([*ranks_on_tape(board), BASE])


@functools.cache
def move_of(number: int) -> Move:
    """The inverse of `move_number` in moves.py."""
    count, columns = divmod(number, 64)
    source, target = divmod(columns, 8)
    return Move(source, count, target or FOUNDATION)
