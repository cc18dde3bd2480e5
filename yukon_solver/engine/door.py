"""The one way into the searches: first the verdict, and then par.

Verdicts come first because deepening would never end on a lost position.
"""

import math
import threading
from collections.abc import Callable, Sequence
from enum import Flag, auto

from yukon_solver.engine import tuning
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.bulk import chunks
from yukon_solver.engine.crew import Crew
from yukon_solver.engine.house import door as house
from yukon_solver.engine.par import search as par
from yukon_solver.engine.par.children import prove_children
from yukon_solver.engine.par.search import ParSearch
from yukon_solver.engine.runtime import loading
from yukon_solver.engine.runtime.codes import ALL_TECHNIQUES, Technique
from yukon_solver.engine.verdict import search as verdict
from yukon_solver.engine.verdict.search import decide
from yukon_solver.game import rules
from yukon_solver.game.board import Board, board_and_seed
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import MEGABYTE, Clock, Limits, Stop


class Part(Flag):
    """Each has kernels of its own, which are compiled and loaded only when it is needed."""

    SOLVING = auto()
    BULK = auto()
    HOUSE_RULES = auto()


ALL_PARTS = ~Part(0)
KERNELS = {
    Part.SOLVING: (*verdict.KERNELS, *par.KERNELS),
    Part.BULK: chunks.KERNELS,
    Part.HOUSE_RULES: house.KERNELS,
}


def prepare(parts: Part, stop: Stop | None = None) -> bool:
    """Load the kernels of some parts, compiling them if need be. False if it is stopped first."""
    return loading.load([kernel for part in parts for kernel in KERNELS[part]], stop)


def is_prepared(parts: Part) -> bool:
    return all(loading.are_loaded(KERNELS[part]) for part in parts)


class Engine:
    """Works on one question, within its limits. The clock starts once the kernels are loaded.

    Another thread may set `stop`, and may read `watched` to show progress.
    """

    def __init__(
        self,
        limits: Limits,
        stop: Stop | None = None,
        techniques: Technique = ALL_TECHNIQUES,
        crew: Crew | None = None,
        clock: Clock | None = None,
    ) -> None:
        """A clock, for part of a larger question, stands in for the limits on time and nodes."""
        self.limits, self.stop = limits, clock.stop if clock else stop or threading.Event()
        self.watched: Bounds | None = None
        self._techniques, self._crew = techniques, crew
        self._clock, self._is_ready = clock, clock is not None

    @property
    def clock(self) -> Clock:
        if not self._clock:
            self._is_ready = prepare(Part.SOLVING, self.stop)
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
        self._settle([position], [] if quick else [position], least=least, most=most)
        if not quick:
            position.play_eagerly()
        return position.result(self.clock.elapsed, seed)

    def survey(self, board: Board, graded: Callable[[Move], bool]) -> Bounds:
        """A position's par, the verdicts of its `children`, and par after the moves to be graded.

        Of moves that differ only in the empty column that they take, it has the first.
        """
        position = self.watched = Bounds(board)
        for move in rules.distinct_moves(board):
            position.link(move, Bounds(board.play(move)))
        moves = list(filter(graded, position.children))
        self._settle([position, *position.children.values()], [position], children=moves)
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
        self._settle(backward, backward)
        return positions

    def glance(self, board: Board) -> Result:
        """A search of fixed length, so its answer depends on the position alone."""
        position = Bounds(board)
        if prepare(Part.SOLVING, self.stop):
            decide(position, MEGABYTE, Clock(math.inf), self._techniques, tuning.VERDICT_SLICE)
        return position.result(0)

    def _settle(
        self,
        positions: Sequence[Bounds],
        wanting_par: Sequence[Bounds],
        children: Sequence[Move] = (),
        least: int = 0,
        most: float = math.inf,
    ) -> None:
        """No position may take all the time until the others have had a turn."""
        clock = self.clock
        if not self._is_ready:  # it was stopped while compiling
            return
        self._decide(positions)
        for parts in (tuning.FIRST_SHARE, 1) if len(wanting_par) > 1 else (1,):
            for position in wanting_par:
                is_wanted = position.is_open or (children and position.verdict is Verdict.WINNABLE)
                if is_wanted and not clock.expired:
                    self._prove(position, clock.share(parts), children, least, most)

    def _decide(self, positions: Sequence[Bounds]) -> None:
        """One slice each settles all but the rare hard ones, which then share the time."""
        clock, size = self.clock, self.limits.bytes
        for position in positions:
            if position.verdict is Verdict.UNKNOWN and (
                position is positions[0] or not clock.expired
            ):
                nodes = tuning.VERDICT_SLICE if len(positions) > 1 else math.inf
                decide(position, size, clock, self._techniques, nodes)
                position.spread()
        hard = [it for it in positions if it.verdict is Verdict.UNKNOWN and len(positions) > 1]
        for done, position in enumerate(hard):
            if position.verdict is Verdict.UNKNOWN and not clock.expired:
                parts = 1 if position is self.watched else len(hard) - done
                decide(position, size, clock.share(parts), self._techniques)
                position.spread()

    def _prove(
        self, position: Bounds, clock: Clock, children: Sequence[Move], least: int, most: float
    ) -> None:
        crew = self._crew or Crew(self.limits.threads - 1, tuning.HIRING_NODES)
        search = ParSearch(position.board, self.limits, self._techniques, crew)
        root = search.target(position)
        search.prove(root, clock.share(tuning.PAR_SHARE) if children else clock, least, most)
        position.spread()
        if children:
            prove_children(search, root, children, clock)
