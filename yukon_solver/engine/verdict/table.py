"""The exact transposition table of the searches on the tape: every position met, and how."""

from typing import Annotated, Final

from yukon_solver.engine.runtime.codes import COLUMN_SYMMETRY, HOME, step_of
from yukon_solver.engine.runtime.intrinsics import first, prefetch
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.runtime.records import Array, Index, Record
from yukon_solver.engine.tape.moves import (
    MOST_MOVES,
    after,
    append_finish,
    list_steps,
    move_number,
    safe_plays,
    without,
)
from yukon_solver.engine.tape.planes import Tape, hash_of
from yukon_solver.engine.tape.symmetry import with_columns_sorted
from yukon_solver.engine.verdict.ordering import WORST_DISORDER

NOBODY: Final = 0
ROOT: Final = 1
NUMBER: Final = 0xFFFFFFFF  # a cell's low half; the high half is part of the hash


class Entry(Record):
    p0: int
    p1: int
    p2: int
    p3: int
    parent: Index
    next_waiting: Index


class Table(Record):
    """A search, with where it stands, so that it can run in slices."""

    techniques: int
    start: Entry
    entries: Array[Entry]
    cells: Array[int]  # open addressing
    used_cells: int  # a power of two
    staged: Annotated[Array[Entry], MOST_MOVES]  # the children of one position
    newest: int  # entries are numbered from ROOT
    nodes: int
    winner: int
    steps: Annotated[Array[int], MOST_MOVES]
    # The verdict search: a stack of waiting entries for each degree of disorder.
    waiting: Annotated[Array[int], WORST_DISORDER + 1]
    least_disorder: int
    # Breadth-first search: how many entries have had their moves of each kind made.
    # The search for a way out keeps those that it has looked at in `played`.
    played: int
    moved: int
    layer_end: int
    layers_done: int


@helper
def stored_tape(entry: Entry) -> Tape:
    return Tape(entry.p0, entry.p1, entry.p2, entry.p3)


@helper
def standard_form(tape: Tape, techniques: int) -> Tape:
    """What is stored for a position: its safe plays made, and its columns sorted."""
    while safe_plays(tape, techniques):
        tape = without(tape, first(safe_plays(tape, techniques)))
    return with_columns_sorted(tape) if techniques & COLUMN_SYMMETRY else tape


@helper
def is_full(table: Table) -> bool:
    """Whether the children of one more position might not fit."""
    return table.newest + MOST_MOVES >= min(len(table.entries), table.used_cells * 3 // 4)


@helper
def stage(table: Table, index: int, tape: Tape) -> None:
    """Make a position ready to `add`. Staging several lets their waits for memory overlap."""
    staged = table.staged[index]
    staged.p0, staged.p1, staged.p2, staged.p3 = standard_form(tape, table.techniques)
    prefetch(table.cells, hash_of(stored_tape(staged)) & (table.used_cells - 1))


@helper
def add(table: Table, index: int, parent: int) -> bool:
    """Make a staged position the newest entry, unless it is there already."""
    tape, wrap = stored_tape(table.staged[index]), table.used_cells - 1
    cell, tag = hash_of(tape) & wrap, hash_of(tape) & ~NUMBER
    while table.cells[cell] != NOBODY:
        number = table.cells[cell] ^ tag
        if not number & ~NUMBER and stored_tape(table.entries[number]) == tape:
            return False
        cell = (cell + 1) & wrap
    table.newest += 1
    table.cells[cell] = tag | table.newest
    table.entries[table.newest] = table.staged[index]
    table.entries[table.newest].parent = parent
    return True


@kernel
def retrace(table: Table, path: Array[int], line: Array[int]) -> int:
    """Write the numbered moves of the win through the entries of `path`; return how many.

    Entries are in standard form, so the steps are found again from the real `start`.
    """
    tape, techniques = stored_tape(table.start), table.techniques
    reached = length = 0
    while reached < len(path) or safe_plays(tape, techniques):
        if safe_plays(tape, techniques):
            step = step_of(first(safe_plays(tape, techniques)), HOME)
        else:
            step = _step_to(table, tape, stored_tape(table.entries[path[reached]]))
            reached += 1
        line[length], tape = move_number(tape, step), after(tape, step)
        length += 1
    return append_finish(line, length, tape)


@helper
def _step_to(table: Table, tape: Tape, wanted: Tape) -> int:
    techniques, steps = table.techniques, table.steps
    for choice in range(list_steps(tape, techniques, steps)):
        if standard_form(after(tape, steps[choice]), techniques) == wanted:
            return steps[choice]
    raise AssertionError("an entry does not follow from its parent")
