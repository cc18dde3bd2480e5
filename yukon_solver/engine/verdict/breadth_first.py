"""Par by breadth-first search: hopeless on a full deal, but the fastest way on a cramped board.

A layer is the positions that need the same number of tableau moves. It is closed under foundation
moves before any tableau move is made from it, so each position is entered in its true layer.
"""

from yukon_solver.engine.runtime.codes import FULL, HOME, LOST, PAUSED, WON, onto_of
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.tape.moves import after, list_steps
from yukon_solver.engine.tape.planes import blockers
from yukon_solver.engine.verdict.table import NOBODY, Table, add, is_full, stage, stored_tape


@kernel
def search_breadth_first(table: Table, node_limit: int) -> int:
    """Search on. Whatever the outcome, a win needs at least `layers_done` tableau moves."""
    if table.newest == NOBODY:
        stage(table, 0, stored_tape(table.start))
        add(table, 0, NOBODY)
    while table.nodes < node_limit:
        if is_full(table):
            return FULL
        closing_layer = table.moved == table.layer_end
        if closing_layer and table.played == table.newest:
            if table.layer_end == table.newest:
                return LOST
            table.layer_end = table.newest
            table.layers_done += 1
            continue
        if closing_layer:
            number = table.played = table.played + 1
        else:
            number = table.moved = table.moved + 1
        if not blockers(stored_tape(table.entries[number])):
            table.winner = number
            return WON
        _expand(table, number, closing_layer)
    return PAUSED


@helper
def _expand(table: Table, number: int, to_foundations: bool) -> None:
    tape = stored_tape(table.entries[number])
    table.nodes += 1
    for choice in range(list_steps(tape, table.techniques, table.steps)):
        step = table.steps[choice]
        if (onto_of(step) == HOME) == to_foundations:
            stage(table, 0, after(tape, step))
            add(table, 0, number)
