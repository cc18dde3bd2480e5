"""The packed position: a row of places in four bit planes.

The columns lie end to end, bottom card first. A base (rank 14, drawn `|`) stands before each and
after the last, so a full deal takes 60 places. Plane b holds bit b of the rank at each place:

    board    KJQ//K////
    place    0 1 2 3 4 5 6 7 8 9 10 11
    rank     | K J Q | | K | | | |  |
    plane 0  0 1 1 0 0 0 1 0 0 0 0  0
    plane 1  1 0 1 0 1 1 0 1 1 1 1  1
    plane 2  1 1 0 1 1 1 1 1 1 1 1  1
    plane 3  1 1 1 1 1 1 1 1 1 1 1  1

The top of an empty column is its base, so "a King goes on a 14" needs no special case.
"""

import functools
from typing import Final, NamedTuple

from yukon_solver.deck import FOUNDATION, KING
from yukon_solver.engine.jit.bits import below, bit, count, fold, last, spread
from yukon_solver.engine.jit.kernels import inlined
from yukon_solver.game.board import Board
from yukon_solver.game.rules import Move

BASE: Final = KING + 1
PLANE_DIGITS: Final = [bytes(b"01"[(rank >> b) & 1] for rank in range(256)) for b in range(4)]


class Bitboard(NamedTuple):
    p0: int
    p1: int
    p2: int
    p3: int


def bitboard_of_ranks(ranks: list[int]) -> Bitboard:
    digits = bytes(reversed(ranks))
    return Bitboard(*(int(digits.translate(table), 2) for table in PLANE_DIGITS))


@inlined
def rank_at(board: Bitboard, place: int) -> int:
    low = (spread(board.p0, place) & 1) | (spread(board.p1, place) & 2)
    return low | (spread(board.p2, place) & 4) | (spread(board.p3, place) & 8)


@inlined
def of_rank(board: Bitboard, rank: int) -> int:
    """The places that hold a rank. Rank 0 is the unused end of the bitboard."""
    low = (board.p0 ^ spread(rank, 0)) | (board.p1 ^ spread(rank, 1))
    return ~(low | (board.p2 ^ spread(rank, 2)) | (board.p3 ^ spread(rank, 3)))


@inlined
def bases(board: Bitboard) -> int:
    return board.p1 & board.p2 & board.p3


@inlined
def cards(board: Bitboard) -> int:
    return (board.p0 | board.p1 | board.p2 | board.p3) & ~bases(board)


@inlined
def tops(board: Bitboard) -> int:
    """The top card of each column, or its base if it is empty."""
    return bases(board) >> 1


@inlined
def column_up_to(board: Bitboard, place: int) -> int:
    """A place and all beneath it, down to and with the base."""
    return below(place + 1) & ~below(last(bases(board) & below(place + 1)))


@inlined
def _one_higher(board: Bitboard) -> Bitboard:
    """Adds 1 to every rank at once."""
    p0, p1, p2, p3 = board
    return Bitboard(~p0, p1 ^ p0, p2 ^ (p1 & p0), p3 ^ (p2 & p1 & p0))


@inlined
def fitting_on(board: Bitboard, place: int) -> int:
    """The cards one rank below the rank at a place."""
    p0, p1, p2, p3 = _one_higher(board)
    low = (p0 ^ spread(board.p0, place)) | (p1 ^ spread(board.p1, place))
    return ~(low | (p2 ^ spread(board.p2, place)) | (p3 ^ spread(board.p3, place))) & cards(board)


@inlined
def strays(board: Bitboard) -> int:
    """The cards that do not lie on the next rank up."""
    p0, p1, p2, p3 = _one_higher(board)
    low = (p0 ^ (board.p0 << 1)) | (p1 ^ (board.p1 << 1))
    return (low | (p2 ^ (board.p2 << 1)) | (p3 ^ (board.p3 << 1))) & cards(board)


@inlined
def blockers(board: Bitboard) -> int:
    """The cards that lie on a lower rank. Without any, foundation moves alone win."""
    higher = _carry_higher(board.p1, _carry_higher(board.p0, 0))
    return _carry_higher(board.p3, _carry_higher(board.p2, higher)) & cards(board)


@inlined
def _carry_higher(plane: int, higher_so_far: int) -> int:
    beneath = plane << 1
    return (plane & ~beneath) | (~(plane ^ beneath) & higher_so_far)


@inlined
def lowest_cards(board: Bitboard) -> int:
    """The cards of the lowest rank left."""
    lowest = cards(board)
    for plane in (board.p3, board.p2, board.p1, board.p0):
        lowest = lowest & ~plane if lowest & ~plane else lowest
    return lowest


@inlined
def census(board: Bitboard) -> int:
    """How many cards of each rank are left, in four bits a rank."""
    counts = 0
    for rank in range(1, BASE):
        counts |= count(of_rank(board, rank)) << (4 * rank)
    return counts


@inlined
def has_slot(counts: int, rank: int) -> bool:
    """Whether a foundation takes this rank, given the `census`. None takes a base."""
    pair = counts >> (4 * (rank - 1))
    return ((pair >> 4) & 15) > (pair & 15)


@inlined
def one_fewer(counts: int, rank: int) -> int:
    return counts - bit(4 * rank)


@inlined
def hash_of(board: Bitboard) -> int:
    return fold(fold(fold(fold(0, board.p0), board.p1), board.p2), board.p3)


# Between boards and moves on one side, and bitboards and numbered moves on the other.


def ranks_in_places(board: Board) -> list[int]:
    """Without the last base."""
    ranks: list[int] = []
    for column in board.columns:
        ranks += (BASE, *column)
    return ranks


def bitboard_of(board: Board) -> Bitboard:
    return bitboard_of_ranks([*ranks_in_places(board), BASE])


@functools.cache
def move_of(number: int) -> Move:
    """The inverse of `move_number` in movegen.py."""
    count, columns = divmod(number, 64)
    source, target = divmod(columns, 8)
    return Move(source, count, target or FOUNDATION)
