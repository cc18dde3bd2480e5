"""Can a position be won? An exhaustive, greedy best-first search.

It always goes on from the least disordered position that is waiting, the latest among equals. So
it runs depth first for as long as moves make progress, and backs up to wherever is most hopeful.
"""

from yukon_solver.engine.runtime.codes import DEADLOCKS, FULL, LOST, MOVE_ORDERING, PAUSED, WON
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.tape.deadlocks import is_deadlocked
from yukon_solver.engine.tape.moves import after, list_steps
from yukon_solver.engine.tape.planes import blockers
from yukon_solver.engine.verdict.ordering import WORST_DISORDER, disorder
from yukon_solver.engine.verdict.table import NOBODY, Table, add, is_full, stage, stored_tape


@kernel
def search_best_first(table: Table, node_limit: int) -> int:
    """Search on until there is a verdict, the table is full or `nodes` reaches the limit."""
    if table.newest == NOBODY:
        stage(table, 0, stored_tape(table.start))
        _push(table, 0, NOBODY)
    while table.nodes < node_limit:
        if is_full(table):
            return FULL
        number = _pop(table)
        if number == NOBODY:
            return LOST
        table.nodes += 1
        tape = stored_tape(table.entries[number])
        if not blockers(tape):
            table.winner = number
            return WON
        if table.techniques & DEADLOCKS and is_deadlocked(tape):
            continue
        children = list_steps(tape, table.techniques, table.steps)
        for child in range(children):
            stage(table, child, after(tape, table.steps[child]))
        for child in range(children):
            _push(table, child, number)
    return PAUSED


@helper
def _push(table: Table, staged: int, parent: int) -> None:
    if add(table, staged, parent):
        tape = stored_tape(table.staged[staged])
        stack = disorder(tape) if table.techniques & MOVE_ORDERING else 0
        table.entries[table.newest].next_waiting = table.waiting[stack]
        table.waiting[stack] = table.newest
        table.least_disorder = min(table.least_disorder, stack)


@helper
def _pop(table: Table) -> int:
    for stack in range(table.least_disorder, WORST_DISORDER + 1):
        number = table.waiting[stack]
        if number != NOBODY:
            table.waiting[stack] = table.entries[number].next_waiting
            table.least_disorder = stack
            return number
    return NOBODY
