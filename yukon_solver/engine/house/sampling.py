"""Deals the unseen cards in many ways, and lets the careful player try each.

The dealings depend only on which cards are unseen. So all the moves of a position are tried on the
same ones, and a position always gets the same count.
"""

from yukon_solver.deck import KING
from yukon_solver.engine.house.careful import careful_step
from yukon_solver.engine.house.sight import (
    Sight,
    column_of,
    copies_of,
    depth_of,
    hiding_bases,
    tape_in,
    with_card,
)
from yukon_solver.engine.runtime.bits import GOLDEN, bit, draw_below, fold
from yukon_solver.engine.runtime.codes import HOME, NO_STEP, card_of, onto_of
from yukon_solver.engine.runtime.intrinsics import first, wrapping_add
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.runtime.records import Array
from yukon_solver.engine.tape.deadlocks import is_deadlocked
from yukon_solver.engine.tape.moves import after
from yukon_solver.engine.tape.planes import census, one_fewer, rank_at, strays, tops


@kernel
def count_losses(
    sight: Sight, samples: int, most: int, dealing: Array[int], steps: Array[int]
) -> int:
    """It stops counting at `most`."""
    unseen, losses = sight.counts - census(tape_in(sight)), 0
    for sample in range(samples):
        state = _shuffle(unseen, fold(fold(1, unseen), sample), dealing)
        losses += 0 if _wins(sight, dealing, state, steps) else 1
        if losses >= most:
            break
    return losses


@helper
def _shuffle(unseen: int, state: int, dealing: Array[int]) -> int:
    """Each card takes a random place among those so far. Returns the generator's new state."""
    total = 0
    for rank in range(1, KING + 1):
        for _ in range(copies_of(unseen, rank)):
            state = wrapping_add(state, GOLDEN)
            other = draw_below(state, total + 1)
            dealing[total] = dealing[other]
            dealing[other] = rank
            total += 1
    return state


@helper
def _wins(sight: Sight, dealing: Array[int], state: int, steps: Array[int]) -> bool:
    """A game counts as won once every card is up, unless the deadlock test shows otherwise."""
    tape, counts, depths, idle = tape_in(sight), sight.counts, sight.depths, 0
    while depths:
        hiding = hiding_bases(tape, depths)
        if hiding & tops(tape):
            base = first(hiding & tops(tape))
            column = column_of(tape, base)
            depths -= bit(8 * column)
            index = depth_of(depths, column)  # the dealing has column after column
            for earlier in range(column):
                index += depth_of(sight.depths, earlier)
            tape = with_card(tape, base, dealing[index])
            continue
        state = wrapping_add(state, GOLDEN)
        step = careful_step(tape, counts, depths, idle, state, steps)
        if step == NO_STEP:
            return False
        if onto_of(step) == HOME:
            counts = one_fewer(counts, rank_at(tape, card_of(step)))
        is_loose = (strays(tape) | hiding << 1) & bit(card_of(step))
        idle = 0 if is_loose or onto_of(step) == HOME else idle + 1
        tape = after(tape, step)
    return not is_deadlocked(tape)
