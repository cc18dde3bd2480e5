"""A careful player, who sees no face-down card. It scores each move, and makes the best one.

The weights were fitted to its wins on seeds 1 to 20,000. They can change no proof.
"""

from typing import Final

from yukon_solver.engine.house.sight import column_of, copies_of, depth_of, hiding_bases
from yukon_solver.engine.runtime.bits import bit, draw_below, fold
from yukon_solver.engine.runtime.codes import HOME, NO_STEP, card_of, onto_of, step_of
from yukon_solver.engine.runtime.intrinsics import first
from yukon_solver.engine.runtime.jit import helper
from yukon_solver.engine.runtime.records import Array
from yukon_solver.engine.tape.moves import (
    append_steps,
    append_tableau_steps,
    bottom_kings,
    column_end,
    playable,
)
from yukon_solver.engine.tape.planes import (
    Tape,
    column_up_to,
    fitting_on,
    has_slot,
    of_rank,
    rank_at,
    strays,
    tops,
)

MOST_IDLE: Final = 8  # sideways moves in a row
WHIM: Final = 9  # the most that chance adds to a score

# What a move uncovers. A *lid* is a card that lies on a face-down one.
TURNS_UP: Final = 103
PER_DEPTH: Final = 35  # for each face-down card in that column
LANDING_FOR_LID: Final = 81
LANDING_FOR_STRAY: Final = 21
SAFE_PLAY: Final = 35

# A play that is not safe
PLAY: Final = -84
PER_COPY: Final = 31  # of its rank in the columns
PER_RANK: Final = -5
FROM_A_RUN: Final = 44

# A sideways move
SIDEWAYS: Final = 68
PER_IDLE: Final = -19
BARES_A_PLAY: Final = 33
PARTS_A_LID: Final = 48  # from a landing for it in its own column


@helper
def careful_step(
    tape: Tape, counts: int, depths: int, idle: int, state: int, steps: Array[int]
) -> int:
    """NO_STEP if the player gives up. `state` is for its whims."""
    lowest = of_rank(tape, first(counts) >> 2)
    if lowest & tops(tape):
        return step_of(first(lowest & tops(tape)), HOME)
    lids = hiding_bases(tape, depths) << 1
    loose = strays(tape) | lids
    allowed = loose if idle >= MOST_IDLE else lids | ~bottom_kings(tape)
    total = append_steps(steps, 0, playable(tape, counts), HOME)
    best, chosen = 0, NO_STEP
    for choice in range(append_tableau_steps(steps, total, tape, allowed)):
        card, onto = card_of(steps[choice]), onto_of(steps[choice])
        score = draw_below(fold(state, choice), WHIM)
        if onto == HOME:
            rank = rank_at(tape, card)
            score += PLAY + PER_COPY * copies_of(counts, rank) + PER_RANK * rank
            score += 0 if loose & bit(card) else FROM_A_RUN
        if lids & bit(card):
            score += TURNS_UP + PER_DEPTH * depth_of(depths, column_of(tape, card))
        elif onto == HOME or loose & bit(card):
            score += _worth_of_uncovering(tape, card - 1, lids, loose, lowest)
        else:
            score += _worth_of_sideways(tape, card, onto, lids, counts) + PER_IDLE * idle
        if chosen == NO_STEP or score > best:
            best, chosen = score, steps[choice]
    return chosen


@helper
def _worth_of_uncovering(tape: Tape, spot: int, lids: int, loose: int, lowest: int) -> int:
    movers = fitting_on(tape, spot) & ~column_up_to(tape, spot + 1)
    worth = LANDING_FOR_LID if movers & lids else 0
    worth += LANDING_FOR_STRAY if movers & loose else 0
    return worth + (SAFE_PLAY if lowest & bit(spot) else 0)


@helper
def _worth_of_sideways(tape: Tape, card: int, onto: int, lids: int, counts: int) -> int:
    worth = SIDEWAYS + (BARES_A_PLAY if has_slot(counts, rank_at(tape, onto)) else 0)
    for top in (column_end(tape, card) - 1, onto):
        worth += PARTS_A_LID if fitting_on(tape, top) & column_up_to(tape, top) & lids else 0
    return worth
