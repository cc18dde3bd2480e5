"""Simulated players, who never look ahead. Stored runs depend on their exact draws."""

from typing import Final

from yukon_solver.engine.bulk.dealing import Deals, fill_lanes
from yukon_solver.engine.bulk.lanes import LANES, Lanes, tape_in
from yukon_solver.engine.runtime.bits import GOLDEN, draw_below, fold
from yukon_solver.engine.runtime.codes import HOME, card_of, onto_of
from yukon_solver.engine.runtime.intrinsics import wrapping_add
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.runtime.records import Array
from yukon_solver.engine.tape.moves import (
    after,
    append_steps,
    append_tableau_steps,
    bottom_kings,
    playable,
)
from yukon_solver.engine.tape.planes import Tape, cards, census, hash_of, one_fewer, rank_at, strays

MOST_TURNS: Final = 5000
RANDOM, FOUNDATION_FIRST, BUILDER = range(3)


@kernel
def count_wins(
    deals: Deals, player: int, trials: int, lanes: Lanes, steps: Array[int], wins: Array[int]
) -> None:
    """Add to each deal's `wins` how many of its trials 0 to `trials` - 1 a player wins."""
    for start in range(0, deals.number, LANES):
        for lane in range(fill_lanes(lanes, deals, start)):
            for trial in range(trials):
                wins[start + lane] += 1 if _wins(tape_in(lanes, lane), player, trial, steps) else 0


@helper
def _wins(tape: Tape, player: int, trial: int, steps: Array[int]) -> bool:
    state, counts = fold(hash_of(tape), trial), census(tape)
    for _ in range(MOST_TURNS):
        total = _list_choices(tape, counts, player, steps)
        if not total:
            break
        state = wrapping_add(state, GOLDEN)
        step = steps[draw_below(state, total)]
        if onto_of(step) == HOME:
            counts = one_fewer(counts, rank_at(tape, card_of(step)))
        tape = after(tape, step)
    return not cards(tape)


@helper
def _list_choices(tape: Tape, counts: int, player: int, steps: Array[int]) -> int:
    """The first of the player's lists that has a move."""
    if player == BUILDER:
        total = append_tableau_steps(steps, 0, tape, strays(tape))
        if total:
            return total
    total = append_steps(steps, 0, playable(tape, counts), HOME)
    if total and player != RANDOM:
        return total
    return append_tableau_steps(steps, total, tape, ~bottom_kings(tape))
