"""Legal moves on the tape, and what they do to it."""

from typing import Final

from yukon_solver.engine.runtime.bits import below, bit
from yukon_solver.engine.runtime.codes import (
    BOTTOM_KINGS_STAY,
    HOME,
    SAFE_PLAYS,
    card_of,
    onto_of,
    step_of,
)
from yukon_solver.engine.runtime.intrinsics import count, first
from yukon_solver.engine.runtime.jit import helper
from yukon_solver.engine.runtime.records import Array
from yukon_solver.engine.tape.planes import (
    BASE,
    Tape,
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

MOST_MOVES: Final = 7 * 4 + 7


@helper
def movers_onto(tape: Tape, top: int) -> int:
    """The cards that may go on a top."""
    return fitting_on(tape, top) & ~column_up_to(tape, top)


@helper
def bottom_kings(tape: Tape) -> int:
    return of_rank(tape, BASE - 1) & (bases(tape) << 1)


@helper
def playable(tape: Tape, counts: int) -> int:
    """The tops that a foundation takes, given the `census`."""
    found, untried = 0, tops(tape)
    while untried:
        top = first(untried)
        untried &= untried - 1
        found |= bit(top) if has_slot(counts, rank_at(tape, top)) else 0
    return found


@helper
def safe_plays(tape: Tape, techniques: int) -> int:
    """The tops of the lowest rank left. Nothing can land on them, and every copy has a slot."""
    return lowest_cards(tape) & tops(tape) if techniques & SAFE_PLAYS else 0


@helper
def list_steps(tape: Tape, techniques: int, steps: Array[int]) -> int:
    """Write the moves worth searching to `steps`, and return their number."""
    total = append_steps(steps, 0, playable(tape, census(tape)), HOME)
    staying = bottom_kings(tape) if techniques & BOTTOM_KINGS_STAY else 0
    return append_tableau_steps(steps, total, tape, ~staying)


@helper
def append_tableau_steps(steps: Array[int], total: int, tape: Tape, allowed: int) -> int:
    """Add the tableau moves of the `allowed` cards to `total` steps; return the new total."""
    untried = tops(tape)
    while untried:
        top = first(untried)
        untried &= untried - 1
        total = append_steps(steps, total, movers_onto(tape, top) & allowed, top)
    return total


@helper
def append_steps(steps: Array[int], total: int, movers: int, onto: int) -> int:
    while movers:
        steps[total] = step_of(first(movers), onto)
        movers &= movers - 1
        total += 1
    return total


@helper
def after(tape: Tape, step: int) -> Tape:
    if onto_of(step) == HOME:
        return without(tape, card_of(step))
    return moved(tape, card_of(step), onto_of(step))


@helper
def without(tape: Tape, top: int) -> Tape:
    """A foundation move squeezes one place out of the tape."""
    kept = below(top)
    return Tape(
        (tape.p0 & kept) | ((tape.p0 >> 1) & ~kept),
        (tape.p1 & kept) | ((tape.p1 >> 1) & ~kept),
        (tape.p2 & kept) | ((tape.p2 >> 1) & ~kept),
        (tape.p3 & kept) | ((tape.p3 >> 1) & ~kept),
    )


@helper
def moved(tape: Tape, card: int, top: int) -> Tape:
    """A tableau move swaps the moving group with the stretch between it and its landing."""
    end = column_end(tape, card)
    middle = end if top >= end else card
    return swapped(tape, min(card, top + 1), middle, max(end, top + 1))


@helper
def column_end(tape: Tape, card: int) -> int:
    """The place just past the top of a card's column."""
    return first(bases(tape) & ~below(card))


@helper
def swapped(tape: Tape, start: int, middle: int, end: int) -> Tape:
    """The tape with places [start, middle) and [middle, end) exchanged."""
    low, high = below(middle) ^ below(start), below(end) ^ below(middle)
    up, down, rest = end - middle, middle - start, ~(low | high)
    return Tape(
        (tape.p0 & rest) | ((tape.p0 & low) << up) | ((tape.p0 & high) >> down),
        (tape.p1 & rest) | ((tape.p1 & low) << up) | ((tape.p1 & high) >> down),
        (tape.p2 & rest) | ((tape.p2 & low) << up) | ((tape.p2 & high) >> down),
        (tape.p3 & rest) | ((tape.p3 & low) << up) | ((tape.p3 & high) >> down),
    )


@helper
def move_number(tape: Tape, step: int) -> int:
    """A step as a player makes it: 64 * count + 8 * source + target, with 0 for a foundation."""
    card, onto = card_of(step), onto_of(step)
    source = count(bases(tape) & below(card))
    target = 0 if onto == HOME else count(bases(tape) & below(onto + 1))
    return 64 * (column_end(tape, card) - card) + 8 * source + target


@helper
def append_finish(line: Array[int], length: int, tape: Tape) -> int:
    """Add the numbered plays that win a position without blockers; return the new length."""
    while safe_plays(tape, SAFE_PLAYS):
        top = first(safe_plays(tape, SAFE_PLAYS))
        line[length], tape = move_number(tape, step_of(top, HOME)), without(tape, top)
        length += 1
    return length
