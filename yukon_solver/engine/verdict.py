"""Can a position be won? Two exhaustive searches over the transposition table, and their driver.

The verdict comes from a greedy best-first search. It always goes on from the least disordered
position that is waiting, the latest among equals. So it runs depth first for as long as moves make
progress, and backs up to wherever is most hopeful. A breadth-first search can also find par.
"""

import math
from collections.abc import Callable
from typing import Annotated, Final, Generic, TypeVar

from yukon_solver import tuning
from yukon_solver.deck import DECK_SIZE
from yukon_solver.engine.bitboard import Bitboard, bitboard_of, blockers, cards, move_of, strays
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.codes import (
    DEADLOCKS,
    FULL,
    HOME,
    LOST,
    MOVE_ORDERING,
    PAUSED,
    WON,
    Technique,
    onto_of,
)
from yukon_solver.engine.deadlocks import is_deadlocked
from yukon_solver.engine.jit.bits import count
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Record, array_of, integers
from yukon_solver.engine.movegen import after, list_steps
from yukon_solver.engine.transpositions import (
    NOBODY,
    ROOT,
    Entry,
    Table,
    add,
    add_start,
    is_full,
    retrace,
    stage,
    stored_board,
)
from yukon_solver.game.result import Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock
from yukon_solver.tuning import STRAY_WEIGHT

WORST_DISORDER: Final = (STRAY_WEIGHT + 1) * DECK_SIZE


@inlined
def disorder(board: Bitboard) -> int:
    """Lower is tried first: placing a stray, then a foundation move, then a sideways move."""
    return STRAY_WEIGHT * count(strays(board)) + count(cards(board))


class Stacks(Record):
    """The entries that are waiting, on a stack for each degree of disorder."""

    tops: Annotated[Array[int], WORST_DISORDER + 1]
    least_disorder: int


@kernel
def search_best_first(table: Table, stacks: Stacks, node_limit: int) -> int:
    """Search on until there is a verdict, the table is full or `nodes` reaches the limit."""
    if table.newest == NOBODY:
        stage(table, 0, stored_board(table.start))
        _push(table, stacks, 0, NOBODY)
    while table.nodes < node_limit:
        if is_full(table):
            return FULL
        number = _pop(table, stacks)
        if number == NOBODY:
            return LOST
        table.nodes += 1
        board = stored_board(table.entries[number])
        if not blockers(board):
            table.winner = number
            return WON
        if table.techniques & DEADLOCKS and is_deadlocked(board):
            continue
        children = list_steps(board, table.techniques, table.steps)
        for child in range(children):
            stage(table, child, after(board, table.steps[child]))
        for child in range(children):
            _push(table, stacks, child, number)
    return PAUSED


@inlined
def _push(table: Table, stacks: Stacks, staged: int, parent: int) -> None:
    if add(table, staged, parent):
        board = stored_board(table.staged[staged])
        stack = disorder(board) if table.techniques & MOVE_ORDERING else 0
        table.entries[table.newest].next_waiting = stacks.tops[stack]
        stacks.tops[stack] = table.newest
        stacks.least_disorder = min(stacks.least_disorder, stack)


@inlined
def _pop(table: Table, stacks: Stacks) -> int:
    for stack in range(stacks.least_disorder, WORST_DISORDER + 1):
        number = stacks.tops[stack]
        if number != NOBODY:
            stacks.tops[stack] = table.entries[number].next_waiting
            stacks.least_disorder = stack
            return number
    return NOBODY


# Par by breadth-first search: hopeless on a full deal, but the fastest way on a cramped board.
#
# A layer is the positions that need the same number of tableau moves. It is closed under foundation
# moves before any tableau move is made from it, so each position is entered in its true layer.


class Layers(Record):
    played: int  # the last entry whose foundation moves have been made
    moved: int  # the last whose tableau moves have been
    end: int  # the last of the closed layers
    done: int  # how many layers are closed without a win


@kernel
def search_breadth_first(table: Table, layers: Layers, node_limit: int) -> int:
    """Search on. Whatever the outcome, a win needs at least `layers.done` tableau moves."""
    if table.newest == NOBODY:
        add_start(table)
    while table.nodes < node_limit:
        if is_full(table):
            return FULL
        closing_layer = layers.moved == layers.end
        if closing_layer and layers.played == table.newest:
            if layers.end == table.newest:
                return LOST
            layers.end = table.newest
            layers.done += 1
            continue
        if closing_layer:
            number = layers.played = layers.played + 1
        else:
            number = layers.moved = layers.moved + 1
        if not blockers(stored_board(table.entries[number])):
            table.winner = number
            return WON
        _expand(table, number, closing_layer)
    return PAUSED


@inlined
def _expand(table: Table, number: int, to_foundations: bool) -> None:
    board = stored_board(table.entries[number])
    table.nodes += 1
    for choice in range(list_steps(board, table.techniques, table.steps)):
        step = table.steps[choice]
        if (onto_of(step) == HOME) == to_foundations:
            stage(table, 0, after(board, step))
            add(table, 0, number)


# The driver

VERDICT_KERNELS = (search_best_first, search_breadth_first, retrace)
MOST_CELLS = 1 << 31
CELL_BYTES = 8
State = TypeVar("State")


def decide(
    bounds: Bounds, max_bytes: int, clock: Clock, techniques: Technique, nodes: float = math.inf
) -> None:
    """Record a first win, or that there is none. If a limit runs out, the verdict stays unknown."""
    search = ExhaustiveSearch(
        search_best_first, Stacks, bitboard_of(bounds.board), max_bytes, techniques
    )
    ending = search.run(clock, nodes)
    bounds.count(search.nodes)
    if ending == WON:
        bounds.offer(search.win())
    elif ending == LOST:
        bounds.verdict = Verdict.UNWINNABLE
    bounds.out_of_memory = ending == FULL


def search_layers(
    bounds: Bounds, effort: int, max_bytes: int, clock: Clock, techniques: Technique
) -> None:
    """Try breadth-first search for par, and go on with it if the board proves to be cramped."""
    search = ExhaustiveSearch(
        search_breadth_first, Layers, bitboard_of(bounds.board), max_bytes, techniques
    )
    ending = search.run(clock, min(effort // tuning.EFFORT_PER_TRIAL_NODE, tuning.TRIAL_NODES))
    if ending == PAUSED and search.state.done >= tuning.CRAMPED_LAYERS:
        ending = search.run(clock, effort // tuning.EFFORT_PER_CRAMPED_NODE)
    bounds.count(search.nodes)
    if ending == WON:
        bounds.offer(search.win())
    bounds.raise_to(search.state.done)


class ExhaustiveSearch(Generic[State]):
    """Starts in a small table, and starts over in a larger one while memory allows."""

    def __init__(
        self,
        search: Callable[[Table, State, int], int],
        new_state: Callable[[], State],
        start: Bitboard,
        max_bytes: int,
        techniques: Technique,
    ) -> None:
        self._search, self._start = search, Entry(**start._asdict())
        self._max_bytes, self._techniques = max_bytes, techniques
        cells = max_bytes // (3 * CELL_BYTES)
        self._most_cells = min(1 << (cells.bit_length() - 1), MOST_CELLS)
        self._new_state, self.state, self._earlier_nodes = new_state, new_state(), 0
        self.table = self._new_table(min(tuning.FIRST_CELLS, self._most_cells))

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + self.table.nodes

    def run(self, clock: Clock, node_limit: float = math.inf) -> int:
        """Search for at least a slice. It ends PAUSED if a limit runs out."""
        while True:
            before = self.nodes
            end = int(self.table.nodes + min(tuning.VERDICT_SLICE, node_limit - before))
            ending = self._search(self.table, self.state, end)
            clock.spend(self.nodes - before)
            if ending == FULL and self._grow():
                ending = PAUSED
            if ending != PAUSED or clock.expired or self.nodes >= node_limit:
                return ending

    def path(self) -> list[int]:
        """The entries after the root, up to the one that the search has won at."""
        path, number, entries = [], self.table.winner, self.table.entries
        while number != ROOT:
            path.append(number)
            number = entries[number].parent
        return path[::-1]

    def win(self) -> tuple[Move, ...]:
        path = self.path()
        line = integers(len(path) + DECK_SIZE)
        return tuple(map(move_of, line[: retrace(self.table, array_of(path), line)]))

    def _grow(self) -> bool:
        cells = self.table.used_cells
        if cells == self._most_cells:
            return False
        self._earlier_nodes, self.state = self.nodes, self._new_state()
        del self.table
        self.table = self._new_table(min(cells * tuning.TABLE_GROWTH, self._most_cells))
        return True

    def _new_table(self, cells: int) -> Table:
        room = (self._max_bytes - cells * CELL_BYTES) // Entry.size()
        return Table(
            techniques=self._techniques,
            start=self._start,
            entries=Entry.array(min(cells * 3 // 4, room)),
            cells=integers(cells),
            used_cells=cells,
        )
