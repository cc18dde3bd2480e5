"""What a player sees, packed. Face-down cards never move, so they stay off the tape."""

from yukon_solver.deck import COLUMNS, HIDDEN
from yukon_solver.engine.runtime.bits import below, bit_at, lowest_bit
from yukon_solver.engine.runtime.intrinsics import count
from yukon_solver.engine.runtime.jit import helper
from yukon_solver.engine.runtime.records import Record
from yukon_solver.engine.tape.planes import BASE, Tape, bases, tape_of_ranks
from yukon_solver.game.board import Board


class Sight(Record):
    p0: int
    p1: int
    p2: int
    p3: int
    counts: int  # the `census`, with the face-down cards
    depths: int  # how many cards of each column are face down, in eight bits a column


def sight_of(board: Board) -> Sight:
    ranks: list[int] = []
    for column in board.columns:
        ranks += (BASE, *column[column.count(HIDDEN) :])
    return Sight(
        **tape_of_ranks([*ranks, BASE])._asdict(),
        counts=sum(cards << (4 * rank) for rank, cards in enumerate(board.left)),
        depths=sum(column.count(HIDDEN) << (8 * n) for n, column in enumerate(board.columns)),
    )


@helper
def tape_in(sight: Sight) -> Tape:
    return Tape(sight.p0, sight.p1, sight.p2, sight.p3)


@helper
def depth_of(depths: int, column: int) -> int:
    return (depths >> (8 * column)) & 255


@helper
def column_of(tape: Tape, place: int) -> int:
    """From 0."""
    return count(bases(tape) & below(place + 1)) - 1


@helper
def hiding_bases(tape: Tape, depths: int) -> int:
    """The bases that stand for face-down cards."""
    found, untried = 0, bases(tape)
    for column in range(COLUMNS):
        found |= lowest_bit(untried) if depth_of(depths, column) else 0
        untried &= untried - 1
    return found


@helper
def with_card(tape: Tape, top: int, rank: int) -> Tape:
    """With a new card on a top. Adding the later bits to a plane shifts them up."""
    later, place = ~below(top + 1), top + 1
    return Tape(
        (tape.p0 + (tape.p0 & later)) | (bit_at(rank, 0) << place),
        (tape.p1 + (tape.p1 & later)) | (bit_at(rank, 1) << place),
        (tape.p2 + (tape.p2 & later)) | (bit_at(rank, 2) << place),
        (tape.p3 + (tape.p3 & later)) | (bit_at(rank, 3) << place),
    )


@helper
def copies_of(counts: int, rank: int) -> int:
    return (counts >> (4 * rank)) & 15
