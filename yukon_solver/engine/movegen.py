"""Legal moves on the bitboard, and what they do to it."""

from typing import Final

from yukon_solver.engine.bitboard import (
    BASE,
    Bitboard,
    bases,
    census,
    column_up_to,
    fitting_on,
    has_slot,
    lowest_cards,
    of_rank,
    rank_at,
    tops,
)
from yukon_solver.engine.codes import BOTTOM_KINGS_STAY, HOME, SAFE_PLAYS, card_of, onto_of, step_of
from yukon_solver.engine.jit.bits import below, bit, count, first
from yukon_solver.engine.jit.kernels import inlined
from yukon_solver.engine.jit.records import Array

MOST_MOVES: Final = 7 * 4 + 7


@inlined
def movers_onto(board: Bitboard, top: int) -> int:
    """The cards that may go on a top."""
    return fitting_on(board, top) & ~column_up_to(board, top)


@inlined
def bottom_kings(board: Bitboard) -> int:
    return of_rank(board, BASE - 1) & (bases(board) << 1)


@inlined
def playable(board: Bitboard, counts: int) -> int:
    """The tops that a foundation takes, given the `census`."""
    found, untried = 0, tops(board)
    while untried:
        top = first(untried)
        untried &= untried - 1
        found |= bit(top) if has_slot(counts, rank_at(board, top)) else 0
    return found


@inlined
def safe_plays(board: Bitboard, techniques: int) -> int:
    """The tops of the lowest rank left. Nothing can land on them, and every copy has a slot."""
    return lowest_cards(board) & tops(board) if techniques & SAFE_PLAYS else 0


@inlined
def list_steps(board: Bitboard, techniques: int, steps: Array[int]) -> int:
    """Write the moves worth searching to `steps`, and return their number."""
    total = append_steps(steps, 0, playable(board, census(board)), HOME)
    staying = bottom_kings(board) if techniques & BOTTOM_KINGS_STAY else 0
    return append_tableau_steps(steps, total, board, ~staying)


@inlined
def append_tableau_steps(steps: Array[int], total: int, board: Bitboard, allowed: int) -> int:
    """Add the tableau moves of the `allowed` cards to `total` steps; return the new total."""
    untried = tops(board)
    while untried:
        top = first(untried)
        untried &= untried - 1
        total = append_steps(steps, total, movers_onto(board, top) & allowed, top)
    return total


@inlined
def append_steps(steps: Array[int], total: int, movers: int, onto: int) -> int:
    while movers:
        steps[total] = step_of(first(movers), onto)
        movers &= movers - 1
        total += 1
    return total


@inlined
def after(board: Bitboard, step: int) -> Bitboard:
    if onto_of(step) == HOME:
        return without(board, card_of(step))
    return moved(board, card_of(step), onto_of(step))


@inlined
def without(board: Bitboard, top: int) -> Bitboard:
    """A foundation move squeezes one place out of the bitboard."""
    kept = below(top)
    return Bitboard(
        (board.p0 & kept) | ((board.p0 >> 1) & ~kept),
        (board.p1 & kept) | ((board.p1 >> 1) & ~kept),
        (board.p2 & kept) | ((board.p2 >> 1) & ~kept),
        (board.p3 & kept) | ((board.p3 >> 1) & ~kept),
    )


@inlined
def moved(board: Bitboard, card: int, top: int) -> Bitboard:
    """A tableau move swaps the moving group with the stretch between it and its landing."""
    end = column_end(board, card)
    middle = end if top >= end else card
    return swapped(board, min(card, top + 1), middle, max(end, top + 1))


@inlined
def column_end(board: Bitboard, card: int) -> int:
    """The place just past the top of a card's column."""
    return first(bases(board) & ~below(card))


@inlined
def swapped(board: Bitboard, start: int, middle: int, end: int) -> Bitboard:
    """The bitboard with places [start, middle) and [middle, end) exchanged."""
    low, high = below(middle) ^ below(start), below(end) ^ below(middle)
    up, down, rest = end - middle, middle - start, ~(low | high)
    return Bitboard(
        (board.p0 & rest) | ((board.p0 & low) << up) | ((board.p0 & high) >> down),
        (board.p1 & rest) | ((board.p1 & low) << up) | ((board.p1 & high) >> down),
        (board.p2 & rest) | ((board.p2 & low) << up) | ((board.p2 & high) >> down),
        (board.p3 & rest) | ((board.p3 & low) << up) | ((board.p3 & high) >> down),
    )


@inlined
def move_number(board: Bitboard, step: int) -> int:
    """A step as a player makes it: 64 * count + 8 * source + target, with 0 for a foundation."""
    card, onto = card_of(step), onto_of(step)
    source = count(bases(board) & below(card))
    target = 0 if onto == HOME else count(bases(board) & below(onto + 1))
    return 64 * (column_end(board, card) - card) + 8 * source + target


@inlined
def append_finish(line: Array[int], length: int, board: Bitboard) -> int:
    """Add the numbered plays that win a position without blockers; return the new length."""
    while safe_plays(board, SAFE_PLAYS):
        top = first(safe_plays(board, SAFE_PLAYS))
        line[length], board = move_number(board, step_of(top, HOME)), without(board, top)
        length += 1
    return length
