"""Seeds and their deals."""

from numbers import Integral

from yukon_solver.board import Board
from yukon_solver.deck import MAX_SEED
from yukon_solver.errors import InputError
from yukon_solver.shuffle import dealt_columns


def deal(seed: int) -> Board:
    """The deal of a seed from 0 to 2**64 - 1: the same on every platform and in every release."""
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    return Board(dealt_columns(int(seed)))


def board_and_seed(start: Board | int) -> tuple[Board, int | None]:
    """What the library's functions take: a board, or the seed of one."""
    if isinstance(start, Board):
        return start, None
    if not isinstance(start, Integral):
        raise TypeError(f"expected a Board or a seed, not {type(start).__name__}")
    return deal(start), int(start)


def json_seed(seed: int | str | None) -> int | str | None:
    """JavaScript would round a larger number into another deal, so that is written as text."""
    return str(seed) if isinstance(seed, int) and seed > 2**53 - 1 else seed
