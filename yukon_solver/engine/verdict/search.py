"""Runs the two searches, in a table that grows."""

import math
from collections.abc import Callable

from yukon_solver.deck import DECK_SIZE
from yukon_solver.engine import tuning
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.runtime.codes import FULL, LOST, PAUSED, WON, Technique
from yukon_solver.engine.runtime.records import array_of, integers
from yukon_solver.engine.tape.packing import move_of, tape_of
from yukon_solver.engine.tape.planes import Tape
from yukon_solver.engine.verdict.best_first import search_best_first
from yukon_solver.engine.verdict.breadth_first import search_breadth_first
from yukon_solver.engine.verdict.table import ROOT, Entry, Table, retrace
from yukon_solver.game.result import Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock

KERNELS = (search_best_first, search_breadth_first, retrace)
MOST_CELLS = 1 << 31
CELL_BYTES = 8


def decide(
    bounds: Bounds, max_bytes: int, clock: Clock, techniques: Technique, nodes: float = math.inf
) -> None:
    """Record a first win, or that there is none. If a limit runs out, the verdict stays unknown."""
    search = ExhaustiveSearch(search_best_first, tape_of(bounds.board), max_bytes, techniques)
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
    search = ExhaustiveSearch(search_breadth_first, tape_of(bounds.board), max_bytes, techniques)
    ending = search.run(clock, min(effort // tuning.EFFORT_PER_TRIAL_NODE, tuning.TRIAL_NODES))
    if ending == PAUSED and search.table.layers_done >= tuning.CRAMPED_LAYERS:
        ending = search.run(clock, effort // tuning.EFFORT_PER_CRAMPED_NODE)
    bounds.count(search.nodes)
    if ending == WON:
        bounds.offer(search.win())
    bounds.raise_to(search.table.layers_done)


class ExhaustiveSearch:
    """Starts in a small table, and starts over in a larger one while memory allows."""

    def __init__(
        self,
        search: Callable[[Table, int], int],
        start: Tape,
        max_bytes: int,
        techniques: Technique,
    ) -> None:
        self._search, self._start = search, Entry(**start._asdict())
        self._max_bytes, self._techniques = max_bytes, techniques
        cells = max_bytes // (3 * CELL_BYTES)
        self._most_cells = min(1 << (cells.bit_length() - 1), MOST_CELLS)
        self._earlier_nodes = 0
        self.table = self._new_table(min(tuning.FIRST_CELLS, self._most_cells))

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + self.table.nodes

    def run(self, clock: Clock, node_limit: float = math.inf) -> int:
        """Search for at least a slice. It ends PAUSED if a limit runs out."""
        while True:
            before = self.nodes
            end = int(self.table.nodes + min(tuning.VERDICT_SLICE, node_limit - before))
            ending = self._search(self.table, end)
            clock.spend(self.nodes - before)
            if ending == FULL and self._grow():
                ending = PAUSED
            if ending != PAUSED or clock.expired or self.nodes >= node_limit:
                return ending

    def path(self) -> list[int]:
        """The entries after the root, up to the one that the search has won at."""
        path, number = [], self.table.winner
        while number != ROOT:
            path.append(number)
            number = self.table.entries[number].parent
        return path[::-1]

    def win(self) -> tuple[Move, ...]:
        path = self.path()
        line = integers(len(path) + DECK_SIZE)
        return tuple(map(move_of, line[: retrace(self.table, array_of(path), line)]))

    def _grow(self) -> bool:
        cells = self.table.used_cells
        if cells == self._most_cells:
            return False
        self._earlier_nodes = self.nodes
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
