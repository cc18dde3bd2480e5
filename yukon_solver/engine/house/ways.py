"""The shortest way out: to a winnable position, or to a card that turns up. It is breadth first.

Cards may come back, so it makes no safe plays and never drops a deadlocked position.
"""

from yukon_solver.deck import ACE, COPIES
from yukon_solver.engine.house.sight import Sight, hiding_bases, tape_in, with_card
from yukon_solver.engine.runtime.codes import (
    FULL,
    HOME,
    LOST,
    PAUSED,
    WON,
    card_of,
    onto_of,
    step_of,
)
from yukon_solver.engine.runtime.intrinsics import count, first
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.runtime.records import Array
from yukon_solver.engine.tape.deadlocks import is_deadlocked
from yukon_solver.engine.tape.moves import (
    after,
    append_steps,
    append_tableau_steps,
    bottom_kings,
    playable,
)
from yukon_solver.engine.tape.planes import BASE, Tape, cards, census, has_slot, rank_at, tops
from yukon_solver.engine.verdict.table import NOBODY, Table, add, is_full, stage, stored_tape


@kernel
def search_ways(table: Table, node_limit: int, sight: Sight, may_take_back: int) -> int:
    """Search on. It ends WON at each position that may be a way out, the nearest first."""
    unseen = sight.counts - census(tape_in(sight))
    if table.newest == NOBODY:
        stage(table, 0, tape_in(sight))
        add(table, 0, NOBODY)
        table.played = table.newest
    while table.nodes < node_limit:
        while table.played < table.newest:
            table.played += 1
            if _may_be_way_out(table, table.played, sight.depths):
                table.winner = table.played
                return WON
        if table.moved == table.newest:
            return LOST
        if is_full(table):
            return FULL
        table.moved += 1
        table.nodes += 1
        tape = stored_tape(table.entries[table.moved])
        for choice in range(list_ways(tape, unseen, sight.depths, may_take_back, table.steps)):
            stage(table, 0, after_way(tape, table.steps[choice]))
            add(table, 0, table.moved)
    return PAUSED


@helper
def _may_be_way_out(table: Table, number: int, depths: int) -> bool:
    """With every card up, only a take-back can lead from a lost position to a winnable one."""
    entry = table.entries[number]
    tape = stored_tape(entry)
    if depths:
        return hiding_bases(tape, depths) & tops(tape) != 0
    before = stored_tape(table.entries[entry.parent])
    return count(cards(tape)) > count(cards(before)) and not is_deadlocked(tape)


@helper
def list_ways(tape: Tape, unseen: int, depths: int, may_take_back: int, steps: Array[int]) -> int:
    """Write every move that changes anything. A take-back is a step from HOME."""
    counts = census(tape) + unseen
    staying = bottom_kings(tape) & ~(hiding_bases(tape, depths) << 1)
    total = append_steps(steps, 0, playable(tape, counts), HOME)
    total = append_tableau_steps(steps, total, tape, ~staying)
    # A foundation shows a rank just when it would take the next one, even the bases' rank.
    counts |= COPIES << (4 * BASE)
    untried = tops(tape) if may_take_back else 0
    while untried:
        top = first(untried)
        untried &= untried - 1
        if rank_at(tape, top) > ACE and has_slot(counts, rank_at(tape, top)):
            steps[total] = step_of(HOME, top)
            total += 1
    return total


@helper
def after_way(tape: Tape, step: int) -> Tape:
    if card_of(step) == HOME:
        return with_card(tape, onto_of(step), rank_at(tape, onto_of(step)) - 1)
    return after(tape, step)
