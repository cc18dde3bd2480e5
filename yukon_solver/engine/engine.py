"""The one way into the searches. For a position, the verdict comes first and then par.

Verdicts come first because deepening would never end on a lost position.
"""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from enum import Flag, auto

from yukon_solver import tuning
from yukon_solver.engine.bounds import Bounds, check_found_win
from yukon_solver.engine.codes import ALL_TECHNIQUES, Technique
from yukon_solver.engine.determinization import count_losses, sampled_losses
from yukon_solver.engine.helper_threads import HelperThreads
from yukon_solver.engine.jit import loader
from yukon_solver.engine.par.prover import PAR_KERNELS, MoveOrder, ParSearch, prove_children
from yukon_solver.engine.playouts import (
    BULK_KERNELS,
    board_of,
    greedy_wins,
    one_line_deals,
    player_wins,
    risk_of_deal,
    stuck_deals,
)
from yukon_solver.engine.rescue import RescueSearch, search_rescues
from yukon_solver.engine.verdict import VERDICT_KERNELS, decide
from yukon_solver.game import rules
from yukon_solver.game.board import Board, board_and_seed
from yukon_solver.game.lines import eager
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import MEGABYTE, Clock, Limits, Stop

__all__ = [
    "ALL_PARTS", "Bounds", "Engine", "HelperThreads", "Part", "RescueSearch", "board_of",
    "check_found_win", "greedy_wins", "is_prepared", "one_line_deals", "player_wins", "prepare",
    "risk_of_deal", "sampled_losses", "stuck_deals",
]  # fmt: skip


class Part(Flag):
    """Each has kernels of its own, which are compiled and loaded only when it is needed."""

    SOLVING = auto()
    BULK = auto()
    HOUSE_RULES = auto()


ALL_PARTS = ~Part(0)
KERNELS = {
    Part.SOLVING: (*VERDICT_KERNELS, *PAR_KERNELS),
    Part.BULK: BULK_KERNELS,
    Part.HOUSE_RULES: (count_losses, search_rescues),
}


def prepare(parts: Part, stop: Stop | None = None) -> bool:
    """Load the kernels of some parts, compiling them if need be. False if it is stopped first."""
    return loader.load([kernel for part in parts for kernel in KERNELS[part]], stop)


def is_prepared(parts: Part) -> bool:
    return all(loader.are_loaded(KERNELS[part]) for part in parts)


class Engine:
    """Works on one question, within its limits. The clock starts once the kernels are loaded.

    Another thread may set `stop`, and may read `watched` to show progress.
    """

    def __init__(
        self,
        limits: Limits,
        stop: Stop | None = None,
        techniques: Technique = ALL_TECHNIQUES,
        helpers: HelperThreads | None = None,
        clock: Clock | None = None,
    ) -> None:
        """A clock, for part of a larger question, stands in for the limits on time and nodes."""
        self.limits, self.stop = limits, clock.stop if clock else stop or threading.Event()
        self.watched: Bounds | None = None
        self._techniques, self._helpers = techniques, helpers
        self._clock = clock

    @property
    def clock(self) -> Clock:
        if not self._clock:
            prepare(Part.SOLVING, self.stop)
            self._clock = Clock(self.limits.seconds, self.stop, self.limits.nodes)
        return self._clock

    def prepare(self, parts: Part) -> bool:
        """Load more kernels, without counting the time that it takes."""
        with self.clock.paused():
            return prepare(parts, self.stop)

    def solve(
        self, start: Board | int, *, quick: bool = False, least: int = 0, most: float = math.inf
    ) -> Result:
        """With `quick`, the first win. A par outside `least` to `most` is only proven to be so."""
        board, seed = board_and_seed(start)
        position = self.watched = Bounds(board)
        if self._is_ready():
            self._decide(position, self.clock)
        if not quick:
            if position.is_open and not self.clock.expired:
                search = self._par_search(board)
                search.prove(search.target(position), self.clock, least, most)
            position.reorder(eager(board, position.win))
        return position.result(self.clock.elapsed, seed)

    def survey(self, board: Board, graded: Callable[[Move], bool], order: MoveOrder) -> Bounds:
        """A position's par, the verdicts of its `children`, and par after the moves to be graded.

        Of moves that differ only in the empty column that they take, it has the first. Of the
        shortest wins, it has the first in `order`.
        """
        position = self.watched = Bounds(board)
        for move in rules.distinct_moves(board):
            position.link(move, Bounds(board.play(move)))
        if not self._is_ready():
            return position
        self._glance_at([position, *position.children.values()])
        self._decide(position, self.clock)
        self._decide_in_shares(position.children.values())
        moves = list(filter(graded, position.children))
        if position.verdict is Verdict.WINNABLE and not self.clock.expired:
            search = self._par_search(board)
            root = search.target(position)
            search.prove(root, self.clock.share(tuning.PAR_SHARE if moves else 1))
            position.spread()
            prove_children(search, root, moves, self.clock)
            if not position.is_open:
                position.reorder(search.first_shortest_win(position, order, self.clock))
        return position

    def follow(self, boards: Sequence[Board], moves: Sequence[Move | None]) -> list[Bounds]:
        """Each position of a game. It works from the last one back, as that is the quickest.

        The moves lie between the boards. None stands for one that our game does not have.
        """
        distinct = {board: Bounds(board) for board in boards}
        positions = [distinct[board] for board in boards]
        for before, move, after in zip(positions, moves, positions[1:], strict=False):
            if move:
                before.link(move, after)
        backward = list(dict.fromkeys(reversed(positions)))
        if not self._is_ready():
            return positions
        self._glance_at(backward)
        self._decide_in_shares(backward)
        for parts in (tuning.FIRST_SHARE, 1):  # none takes all the time until each has had a turn
            for position in (it for it in backward if it.is_open and not self.clock.expired):
                search = self._par_search(position.board)
                search.prove(search.target(position), self.clock.share(parts))
                position.spread()
        return positions

    def glance(self, board: Board) -> Result:
        """A search of fixed length, so its answer depends on the position alone."""
        position = Bounds(board)
        if prepare(Part.SOLVING, self.stop):
            decide(position, MEGABYTE, Clock(math.inf), self._techniques, tuning.VERDICT_SLICE)
        return position.result(0)

    def _is_ready(self) -> bool:
        """False only if it was stopped while compiling."""
        return bool(self.clock) and is_prepared(Part.SOLVING)

    def _glance_at(self, positions: Sequence[Bounds]) -> None:
        """One slice each settles all but the rare hard ones. The first has one in any case."""
        first, *others = positions
        self._decide(first, self.clock, tuning.VERDICT_SLICE)
        for position in others:
            if not self.clock.expired:
                self._decide(position, self.clock, tuning.VERDICT_SLICE)

    def _decide_in_shares(self, positions: Iterable[Bounds]) -> None:
        waiting = [it for it in positions if it.verdict is Verdict.UNKNOWN]
        while waiting and not self.clock.expired:
            share = self.clock.share(len(waiting))
            self._decide(waiting.pop(0), share)

    def _decide(self, position: Bounds, clock: Clock, nodes: float = math.inf) -> None:
        if position.verdict is Verdict.UNKNOWN:
            decide(position, self.limits.bytes, clock, self._techniques, nodes)
            position.spread()

    def _par_search(self, board: Board) -> ParSearch:
        helpers = self._helpers or HelperThreads(self.limits.threads - 1, tuning.HELPER_NODES)
        return ParSearch(board, self.limits, self._techniques, helpers)
