"""Closes the gap between a win and the lower bound.

The proof is one exact search for each budget in turn. Two shortcuts get a share of the effort.
*Shortening* looks for better wins, and breadth-first search settles cramped boards.
"""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass

from yukon_solver import tuning
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.codes import HOME, Technique, onto_of
from yukon_solver.engine.helper_threads import HelperThreads
from yukon_solver.engine.movegen import MOST_MOVES
from yukon_solver.engine.par.deepening import Deepening, Knowledge, Worker
from yukon_solver.engine.par.failures import copy_failures
from yukon_solver.engine.par.near_misses import queue_misses
from yukon_solver.engine.par.position import Names, Node, links_of, make_step, moves_of, steps_of
from yukon_solver.engine.par.search import search_exact, write_best_miss
from yukon_solver.engine.verdict import search_layers
from yukon_solver.game.board import Board
from yukon_solver.game.lines import Line
from yukon_solver.game.rules import Move, finishing_moves
from yukon_solver.limits import MAX_JOBS, Clock, Limits

MoveOrder = Callable[[Board], Iterable[Move]]
PAR_KERNELS = (search_exact, write_best_miss, queue_misses, copy_failures)


@dataclass(eq=False)
class Target:
    """A position whose par is wanted: the search's own board, or one a move away."""

    bounds: Bounds
    deepening: Deepening
    last_turn: int = 0  # the effort of the proof when the shortcuts last had a turn

    def shortcuts_are_due(self, clock: Clock) -> bool:
        """Most proofs end before the first turn. One that may be cut off needs a win sooner."""
        is_hurried = clock.allows_under(tuning.HURRIED_SECONDS, tuning.HURRIED_NODES)
        first = tuning.FIRST_HURRIED_TURN if is_hurried else tuning.FIRST_TURN
        return self.deepening.effort >= max(first, tuning.TURN_GROWTH * self.last_turn)


class ParSearch:
    """Searches a board and the positions one move away, sharing all that it learns."""

    def __init__(
        self, board: Board, limits: Limits, techniques: Technique, helpers: HelperThreads
    ) -> None:
        self._board, self._techniques, self._helpers = board, techniques, helpers
        root, self._start = links_of(board)
        eighth = limits.bytes // 8  # for breadth-first search; as much each for workers and misses
        self._layers_bytes, self._misses_bytes = eighth, eighth // (MOST_MOVES + 3)
        self._worker_bytes = eighth // (limits.threads + 1)
        self.knowledge = Knowledge(root, 5 * eighth)
        self._leader = self.new_worker()
        self._helper_workers: list[Worker] = []
        self._second: Worker | None = None

    def new_worker(self) -> Worker:
        return Worker(self.knowledge, self._techniques, self._worker_bytes)

    def target(self, bounds: Bounds, move: Move | None = None) -> Target:
        """Aim at the board, or at the position after a move."""
        return Target(bounds, self._deepening(steps_of(self._board, [move]) if move else []))

    def prove(self, target: Target, clock: Clock, least: int = 0, most: float = math.inf) -> None:
        """Search until par is proven, or proven to lie outside `least` to `most`, or time is up."""
        bounds, left = target.bounds, threading.Event()

        def is_needed() -> bool:
            in_range = bounds.lower <= most and least <= bounds.upper
            return bounds.is_open and in_range and not clock.expired and not left.is_set()

        helping: list[Future[None]] = []
        with ThreadPoolExecutor(MAX_JOBS) as pool:
            try:
                while is_needed():
                    if self._helpers.borrow(self.knowledge.nodes):
                        worker = self._helper_worker(len(helping))
                        helping.append(pool.submit(self._help, worker, target, clock, is_needed))
                    elif target.shortcuts_are_due(clock):
                        self._take_shortcuts(target, clock)
                    else:
                        self.advance(self._leader, target, clock, tuning.PAR_SLICE)
            finally:
                left.set()
        for future in helping:
            future.result()

    def advance(self, worker: Worker, target: Target, clock: Clock, effort: int) -> None:
        """One slice of the proof. It starts a budget below a known bound, for the near misses."""
        target.deepening.skip_to(target.bounds.lower - 1)
        if win := worker.advance(target.deepening, target.bounds, clock, effort):
            self._offer(target, win)
        target.bounds.raise_to(target.deepening.budget)

    def shorten(self, target: Target, effort: int, clock: Clock) -> None:
        """Make the moves to the best near miss, deepen from there for a while, and so on."""
        stage = target.deepening
        while Technique.SHORTENING in self._techniques and target.bounds.is_open:
            most = target.bounds.upper - 1 - _cost(stage.steps[len(target.deepening.steps) :])
            self._look_for_win(target, stage, most, effort, clock)
            if stage.effort < effort or stage.budget > most or clock.expired:
                return
            if not (steps := self._scout.best_miss(stage)):
                return
            stage = self._deepening(stage.steps + steps)

    def first_shortest_win(
        self, bounds: Bounds, order: MoveOrder, clock: Clock
    ) -> tuple[Move, ...]:
        """Once par is proven, the win that always makes the first move in `order` to keep par.

        If the clock runs out on the way, the rest is just some shortest win.
        """
        board, line = bounds.board, Line(bounds.board, bounds.win)
        made: list[Move] = []
        node, names = self._start.copy(), Names(board)
        node.budget = bounds.upper
        while node.budget:
            for move in order(board):
                if line.bring_forward(move):
                    break
                if win := self._win_with(move, node, names, bounds, clock):
                    line = Line(board, win)
                    break
                if clock.expired:
                    return (*made, *line.eager())
            line.advance()
            make_step(self.knowledge.root, node, names.step(move))
            board = board.play(move)
            made.append(move)
        return (*made, *finishing_moves(board))

    def _win_with(
        self, move: Move, node: Node, names: Names, bounds: Bounds, clock: Clock
    ) -> tuple[Move, ...]:
        """A win from a node, within its budget, that starts with a move; empty if none is found."""
        deepening = Deepening(self.knowledge.root, node, [copy(names).step(move)], max_bytes=0)
        deepening.skip_to(budget := node.budget - move.cost)
        while deepening.budget == budget and not clock.expired:
            if steps := self._leader.advance(deepening, bounds, clock, tuning.PAR_SLICE):
                return tuple(map(copy(names).move, steps))
        return ()

    def _take_shortcuts(self, target: Target, clock: Clock) -> None:
        effort = target.last_turn = target.deepening.effort
        if Technique.BREADTH_FIRST in self._techniques:
            search_layers(target.bounds, effort, self._layers_bytes, clock, self._techniques)
        self.shorten(target, effort // tuning.SHORTENING_SHARE, clock)

    def _look_for_win(
        self, target: Target, deepening: Deepening, most: int, effort: int, clock: Clock
    ) -> None:
        slice_effort = min(effort, tuning.PAR_SLICE)
        while deepening.budget <= most and deepening.effort < effort and not clock.expired:
            if win := self._scout.advance(deepening, target.bounds, clock, slice_effort):
                self._offer(target, win)
                return

    @property
    def _scout(self) -> Worker:
        """The leader's second worker, so that a shortcut leaves the proof where it stands."""
        self._second = self._second or self.new_worker()
        return self._second

    def _deepening(self, steps: Sequence[int]) -> Deepening:
        size = self._misses_bytes if Technique.NEAR_MISSES in self._techniques else 0
        return Deepening(self.knowledge.root, self._start, steps, size)

    def _offer(self, target: Target, win: list[int]) -> None:
        target.bounds.offer(moves_of(self._board, win)[len(target.deepening.steps) :])

    def _helper_worker(self, number: int) -> Worker:
        if number == len(self._helper_workers):
            self._helper_workers.append(self.new_worker())
        self._leader.search.has_company = self._helper_workers[number].search.has_company = True
        return self._helper_workers[number]

    def _help(
        self, worker: Worker, target: Target, clock: Clock, is_needed: Callable[[], bool]
    ) -> None:
        try:
            while is_needed():
                self.advance(worker, target, clock, tuning.PAR_SLICE)
        finally:
            self._helpers.add_processor()


def _cost(steps: Iterable[int]) -> int:
    return sum(onto_of(step) != HOME for step in steps)


# Par of the positions one move away.


def prove_children(search: ParSearch, root: Target, moves: Iterable[Move], clock: Clock) -> None:
    """Give each a good win, finish the board's proof, and then prove the most promising first."""
    position = root.bounds
    children = {move: search.target(position.children[move], move) for move in moves}
    for child in children.values():
        if child.bounds.upper > position.upper + 1:
            search.shorten(child, tuning.GLANCE, clock)
        child.bounds.spread()
    search.prove(root, clock)
    position.spread()

    def promise(move: Move) -> tuple[int, int]:
        return children[move].bounds.lower + move.cost, children[move].bounds.upper + move.cost

    while not clock.expired:
        unsettled = [it for it in children if children[it].bounds.is_open]
        if not unsettled:
            break
        child = children[min(unsettled, key=promise)]
        search.prove(child, clock, most=child.bounds.lower)
