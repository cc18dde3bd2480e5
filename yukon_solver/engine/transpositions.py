"""The exact transposition table of the searches on the bitboard: every position met, and how."""

from typing import Annotated, Final

from yukon_solver.deck import COLUMNS
from yukon_solver.engine.bitboard import Bitboard, bases, hash_of
from yukon_solver.engine.codes import COLUMN_SYMMETRY, HOME, step_of
from yukon_solver.engine.jit.bits import below, first, prefetch
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Index, Record
from yukon_solver.engine.movegen import (
    MOST_MOVES,
    after,
    append_finish,
    list_steps,
    move_number,
    safe_plays,
    swapped,
    without,
)

NOBODY: Final = 0
ROOT: Final = 1
NUMBER: Final = 0xFFFFFFFF  # a cell's low half; the high half is part of the hash


class Entry(Record):
    p0: int
    p1: int
    p2: int
    p3: int
    parent: Index
    next_waiting: Index  # on its stack, in the best-first search


class Table(Record):
    """Entries are never replaced, and their order is the order in which they were met."""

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


@inlined
def stored_board(entry: Entry) -> Bitboard:
    return Bitboard(entry.p0, entry.p1, entry.p2, entry.p3)


@inlined
def canonical_form(board: Bitboard, techniques: int) -> Bitboard:
    """What is stored for a position: its safe plays made, and its columns sorted."""
    while safe_plays(board, techniques):
        board = without(board, first(safe_plays(board, techniques)))
    return with_columns_sorted(board) if techniques & COLUMN_SYMMETRY else board


@inlined
def is_full(table: Table) -> bool:
    """Whether the children of one more position might not fit."""
    return table.newest + MOST_MOVES >= min(len(table.entries), table.used_cells * 3 // 4)


@inlined
def stage(table: Table, index: int, board: Bitboard) -> None:
    """Make a position ready to `add`. Staging several lets their waits for memory overlap."""
    staged = table.staged[index]
    staged.p0, staged.p1, staged.p2, staged.p3 = canonical_form(board, table.techniques)
    prefetch(table.cells, hash_of(stored_board(staged)) & (table.used_cells - 1))


@inlined
def add(table: Table, index: int, parent: int) -> bool:
    """Make a staged position the newest entry, unless it is there already."""
    board, wrap = stored_board(table.staged[index]), table.used_cells - 1
    cell, tag = hash_of(board) & wrap, hash_of(board) & ~NUMBER
    while table.cells[cell] != NOBODY:
        number = table.cells[cell] ^ tag
        if not number & ~NUMBER and stored_board(table.entries[number]) == board:
            return False
        cell = (cell + 1) & wrap
    table.newest += 1
    table.cells[cell] = tag | table.newest
    table.entries[table.newest] = table.staged[index]
    table.entries[table.newest].parent = parent
    return True


@inlined
def add_start(table: Table) -> None:
    stage(table, 0, stored_board(table.start))
    add(table, 0, NOBODY)


@kernel
def retrace(table: Table, path: Array[int], line: Array[int]) -> int:
    """Write the numbered moves of the win through the entries of `path`; return how many.

    Entries are in canonical form, so the steps are found again from the real `start`.
    """
    board, techniques = stored_board(table.start), table.techniques
    reached = length = 0
    while reached < len(path) or safe_plays(board, techniques):
        if safe_plays(board, techniques):
            step = step_of(first(safe_plays(board, techniques)), HOME)
        else:
            step = _step_to(table, board, stored_board(table.entries[path[reached]]))
            reached += 1
        line[length], board = move_number(board, step), after(board, step)
        length += 1
    return append_finish(line, length, board)


@inlined
def _step_to(table: Table, board: Bitboard, wanted: Bitboard) -> int:
    techniques, steps = table.techniques, table.steps
    for choice in range(list_steps(board, techniques, steps)):
        if canonical_form(after(board, steps[choice]), techniques) == wanted:
            return steps[choice]
    raise AssertionError("an entry does not follow from its parent")


# One canonical bitboard for all boards that differ only in the order of their columns.


@inlined
def with_columns_sorted(board: Bitboard) -> Bitboard:
    """An insertion sort, since one move leaves at most two columns out of order."""
    start = _next_base(board, 0)
    highest = _column(board, 0, start)
    for _ in range(COLUMNS - 1):
        end = _next_base(board, start)
        column = _column(board, start, end)
        if column < highest:
            board = swapped(board, _place_for(board, column), start, end)
        else:
            highest = column
        start = end
    return board


@inlined
def _place_for(board: Bitboard, column: Bitboard) -> int:
    start, end = 0, _next_base(board, 0)
    while _column(board, start, end) <= column:
        start, end = end, _next_base(board, end)
    return start


@inlined
def _next_base(board: Bitboard, base: int) -> int:
    return first(bases(board) & ~below(base + 1))


@inlined
def _column(board: Bitboard, start: int, end: int) -> Bitboard:
    """A column as a bitboard of its own, which tuples' order then sorts."""
    kept = below(end - start)
    p0, p1, p2, p3 = board.p0 >> start, board.p1 >> start, board.p2 >> start, board.p3 >> start
    return Bitboard(p0 & kept, p1 & kept, p2 & kept, p3 & kept)
