"""What is known of a position while it is being searched, and what that tells of its neighbours."""

import threading
from collections.abc import Iterable

from yukon_solver.errors import IllegalMoveError
from yukon_solver.game import rules
from yukon_solver.game.board import Board
from yukon_solver.game.result import Result, Verdict, count_tableau_moves
from yukon_solver.game.rules import Move
from yukon_solver.tuning import LONGEST_SHARED_WIN


class Bounds:
    """Only ever improves, so it is a true answer at whatever moment the search is cut short."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.verdict = Verdict.UNKNOWN
        self.win: tuple[Move, ...] = ()
        self.lower = 0  # tableau moves that every win needs
        self.upper = 0  # those of `win`, once there is one
        self.nodes = 0
        self.out_of_memory = False  # whether that is why the verdict is unknown
        self.children: dict[Move, Bounds] = {}  # the positions one move away that are of interest
        self._parents: list[tuple[Bounds, Move]] = []
        self._checked = False
        self._lock = threading.Lock()

    @property
    def is_open(self) -> bool:
        """Whether there is a win, but perhaps a shorter one."""
        return self.verdict is Verdict.WINNABLE and self.lower < self.upper

    def offer(self, win: tuple[Move, ...]) -> None:
        self._adopt(win, count_tableau_moves(win), checked=False)

    def reorder(self, win: tuple[Move, ...]) -> None:
        """Take another win of the same length."""
        self.win, self._checked = win, False

    def raise_to(self, lower: int) -> None:
        with self._lock:
            self.lower = max(self.lower, lower)

    def count(self, nodes: int) -> None:
        with self._lock:
            self.nodes += nodes

    def link(self, move: Move, child: "Bounds") -> None:
        """The plain rules must have made the move."""
        if move not in self.children:
            self.children[move] = child
            child._parents.append((self, move))

    def after(self, move: Move) -> "Bounds":
        """In a survey, the child for any legal move: the same but for the order of the columns."""
        return self.children.get(rules.representative(self.board, move), self)

    def spread(self) -> None:
        """Pass on what is known to the linked positions, for as long as that is news."""
        waiting = [self]
        while waiting:
            bounds = waiting.pop()
            waiting += [it for it, move in bounds._parents if it._learn_from_child(move, bounds)]
            waiting += [it for move, it in bounds.children.items() if it._learn_from(bounds, move)]

    def result(self, seconds: float, seed: int | None = None) -> Result:
        """The answer as it stands, with any win replayed."""
        self._check()
        return Result(
            board=self.board,
            verdict=self.verdict,
            moves=self.win,
            lower_bound=None if self.verdict is Verdict.UNWINNABLE else self.lower,
            nodes=self.nodes,
            seconds=seconds,
            seed=seed,
        )

    def _learn_from(self, parent: "Bounds", move: Move) -> bool:
        known = self.verdict, self.lower, self.upper
        if parent.verdict is Verdict.UNWINNABLE:
            self.verdict = Verdict.UNWINNABLE
        if parent.win[:1] == (move,):
            parent._check()
            self._adopt(parent.win[1:], parent.upper - move.cost, checked=True)
        self.raise_to(parent.lower - move.cost)
        return known != (self.verdict, self.lower, self.upper)

    def _learn_from_child(self, move: Move, child: "Bounds") -> bool:
        length = child.upper + move.cost
        if child.verdict is not Verdict.WINNABLE or len(child.win) >= LONGEST_SHARED_WIN:
            return False
        child._check()
        return self._adopt((move, *child.win), length, checked=True)

    def _adopt(self, win: tuple[Move, ...], length: int, *, checked: bool) -> bool:
        """Take a win of so many tableau moves if it is the best so far, and say whether it is."""
        with self._lock:
            if is_best := self.verdict is not Verdict.WINNABLE or length < self.upper:
                self.win, self.upper, self.verdict = win, length, Verdict.WINNABLE
                self._checked = checked
            return is_best

    def _check(self) -> None:
        """Have the plain rules replay the win, unless they have."""
        if self.verdict is Verdict.WINNABLE and not self._checked:
            check_found_win(self.board, self.win)
            self._checked = True
        if self.verdict is Verdict.WINNABLE and self.upper < self.lower:
            raise AssertionError(f"a win for {self.board} is shorter than its lower bound")


def check_found_win(board: Board, moves: Iterable[Move]) -> None:
    """A false win is a fault of the engine, and must not pass for one of the input."""
    try:
        rules.check_win(board, moves)
    except IllegalMoveError as error:
        raise AssertionError(f"the engine's win for {board} is false: {error}") from error
