"""The first dive: a greedy line with no table and no backtracking, which wins nearly every deal.

It looks at one top at a time. It puts a stray on that top if it can, a blocker for choice; or else
plays the top to a foundation; or else turns to the next column. After a move it goes on with the
card that the move uncovered. It has won once no blocker is left, and later steps never make one.

A step has no branches, so a whole set of lanes takes it together.
"""

from typing import Final

from yukon_solver.deck import DECK_SIZE
from yukon_solver.engine.bulk.dealing import Deals, fill_lanes
from yukon_solver.engine.bulk.lanes import LANES, Lanes, set_tape, tape_in
from yukon_solver.engine.runtime.bits import below
from yukon_solver.engine.runtime.codes import HOME, NO_STEP, step_of
from yukon_solver.engine.runtime.intrinsics import first, prefer_wide_vectors
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.runtime.records import Array
from yukon_solver.engine.tape.moves import (
    append_finish,
    column_end,
    move_number,
    movers_onto,
    swapped,
)
from yukon_solver.engine.tape.planes import (
    Tape,
    blockers,
    census,
    has_slot,
    one_fewer,
    rank_at,
    strays,
    tops,
)
from yukon_solver.engine.tuning import FIRST_ROUND, MOST_STEPS, ROUND

VECTOR: Final = 8
LONGEST_WIN: Final = MOST_STEPS + DECK_SIZE
OFF_THE_END: Final = 62  # a place that no tape reaches


@kernel
def dive(deals: Deals, lanes: Lanes, stuck: Array[int]) -> int:
    """Write the numbers of the deals that the dive does not win to `stuck`; return how many."""
    prefer_wide_vectors()
    total = 0
    for start in range(0, deals.number, LANES):
        active = fill_lanes(lanes, deals, start)
        for lane in range(LANES):
            tape = tape_in(lanes, lane)
            lanes.top[lane], lanes.counts[lane] = first(tops(tape)), census(tape)
            lanes.owner[lane] = start + lane
        for taken in range(1, MOST_STEPS + 1):
            _step_lanes(lanes, active)
            if taken >= FIRST_ROUND and taken % ROUND == 0:
                active = _drop_won(lanes, active)
                if not active:
                    break
        for lane in range(active):
            stuck[total + lane] = lanes.owner[lane]
        total += active
    return total


@kernel
def trace_dives(deals: Deals, lanes: Lanes, lines: Array[int], lengths: Array[int]) -> None:
    """Write each deal's numbered moves, LONGEST_WIN apart, and their length: -1 if it is stuck."""
    for start in range(0, deals.number, LANES):
        for lane in range(fill_lanes(lanes, deals, start)):
            tape, at = tape_in(lanes, lane), (start + lane) * LONGEST_WIN
            top, counts, end = first(tops(tape)), census(tape), at
            for _ in range(MOST_STEPS):
                if not blockers(tape):
                    break
                before = tape
                tape, top, counts, step = _step(tape, top, counts, _best_movers(tape, top))
                if step != NO_STEP:
                    lines[end] = move_number(before, step)
                    end += 1
            lengths[start + lane] = -1 if blockers(tape) else append_finish(lines, end, tape) - at


@helper
def _step_lanes(lanes: Lanes, active: int) -> None:
    """Rounded up to whole vectors. The spare lanes hold old deals, which do no harm.

    In two short loops, the processor overlaps more vectors than in one long one.
    """
    prefer_wide_vectors()
    rounded = (active + VECTOR - 1) & -VECTOR
    for lane in range(rounded):
        lanes.movers[lane] = _best_movers(tape_in(lanes, lane), lanes.top[lane])
    for lane in range(rounded):
        top, counts, movers = lanes.top[lane], lanes.counts[lane], lanes.movers[lane]
        tape, top, counts, _ = _step(tape_in(lanes, lane), top, counts, movers)
        set_tape(lanes, lane, tape)
        lanes.top[lane], lanes.counts[lane] = top, counts


@helper
def _best_movers(tape: Tape, top: int) -> int:
    movers = movers_onto(tape, top) & strays(tape)
    return movers & blockers(tape) if movers & blockers(tape) else movers


@helper
def _step(tape: Tape, top: int, counts: int, movers: int) -> tuple[Tape, int, int, int]:
    """The tape, top and census after one step, and the move that it made.

    A vector pays for every branch, so all three kinds of step share one search for a place and one
    swap: a played card is swapped off the end of the tape, and a turn swaps nothing.
    """
    wanted = tops(tape)  # the place to find: a mover's, or else the next top's, round the table
    if wanted & ~below(top + 1):
        wanted &= ~below(top + 1)
    if movers:
        wanted = movers
    place, rank = first(wanted), rank_at(tape, top)
    end, plays = column_end(tape, place), (movers == 0) & has_slot(counts, rank)
    start = middle = stop = 0
    if plays:
        start, middle, stop = top, top + 1, OFF_THE_END + 1
    if movers:
        start, middle, stop = (place, end, top + 1) if top >= end else (top + 1, place, end)
    p0, p1, p2, p3 = swapped(tape, start, middle, stop)
    kept = below(OFF_THE_END)
    tape = Tape(p0 & kept, p1 & kept, p2 & kept, p3 & kept)
    if movers:
        return tape, (place if top >= end else end) - 1, counts, step_of(place, top)
    if plays:
        return tape, top - 1, one_fewer(counts, rank), step_of(top, HOME)
    return tape, place, counts, NO_STEP


@helper
def _drop_won(lanes: Lanes, active: int) -> int:
    kept = 0
    for lane in range(active):
        tape = tape_in(lanes, lane)
        set_tape(lanes, kept, tape)
        lanes.top[kept], lanes.counts[kept] = lanes.top[lane], lanes.counts[lane]
        lanes.owner[kept] = lanes.owner[lane]
        kept += 1 if blockers(tape) else 0
    return kept
