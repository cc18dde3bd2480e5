"""One move to play, what it is for, and what to avoid."""

from dataclasses import dataclass, replace

from yukon_solver.advice.headway import win_to_follow
from yukon_solver.advice.lines import Line
from yukon_solver.engine.bounds import Bounds, check_found_win
from yukon_solver.engine.door import Engine
from yukon_solver.game.board import Board, Move
from yukon_solver.game.deals import board_and_seed
from yukon_solver.game.result import Document, Result, Verdict, position_keys
from yukon_solver.limits import DEFAULT_MEGABYTES, HINT_SECONDS, Limits
from yukon_solver.words.losses import why_lost


@dataclass(frozen=True)
class Hint:
    position: Result  # its win starts with `move`, which is proven best if that is `optimal`
    traps: tuple[Move, ...] = ()  # the legal moves that are proven to lose
    undecided: tuple[Move, ...] = ()  # those whose verdict a limit left open

    @property
    def seed(self) -> int | None:
        return self.position.seed

    @property
    def move(self) -> Move | None:
        """A move that is proven to keep the win, if one is known."""
        return next(iter(self.position.moves), None)

    @property
    def reason(self) -> str | None:
        """What the move is for, or why the game is lost."""
        if self.position.verdict is Verdict.UNWINNABLE:
            return why_lost(self.position)
        return Line(self.position.board, self.position.moves).purpose() if self.move else None

    @property
    def held_back(self) -> tuple[str, ...]:
        """For each card that could go to a foundation but that the win needs, why."""
        line = Line(self.position.board, self.position.moves)
        return tuple(line.held_back()) if self.move else ()

    def to_dict(self) -> Document:
        """What `yukon-solve hint --json` prints."""
        return {
            **position_keys(self.position),
            "move": self.move.to_dict() if self.move else None,
            "reason": self.reason,
            "held_back": list(self.held_back),
            "traps": [move.to_dict() for move in self.traps],
            "undecided": [move.to_dict() for move in self.undecided],
        }


def hint(
    board: Board | int,
    *,
    time_limit: float = HINT_SECONDS,
    memory: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    node_limit: int | None = None,
) -> Hint:
    """A move that keeps the win, and the moves that lose, for a board or a seed.

    >>> advice = hint(Board.parse("KJQ/K/////"))
    >>> print(advice.move, *advice.traps)
    1-2x1 2-f
    """
    return hint_for(board, Engine(Limits(time_limit, memory, jobs, node_limit)))


def hint_for(start: Board | int, engine: Engine) -> Hint:
    board, seed = board_and_seed(start)
    bounds = engine.survey(board, graded=lambda _: False)
    position = bounds.result(engine.clock.elapsed, seed)

    def moves_to(verdict: Verdict) -> tuple[Move, ...]:
        return tuple(move for move in board.legal_moves() if bounds.after(move).verdict is verdict)

    if position.moves:
        position = replace(position, moves=_line_to_show(position, bounds, engine))
    return Hint(position, moves_to(Verdict.UNWINNABLE), moves_to(Verdict.UNKNOWN))


def _line_to_show(position: Result, bounds: Bounds, engine: Engine) -> tuple[Move, ...]:
    board, children = position.board, bounds.children.items()
    position = replace(position, moves=Line(board, position.moves).eager())
    wins = [(move, *it.win) for move, it in children if it.verdict is Verdict.WINNABLE]
    win = Line(board, win_to_follow(position, wins, engine)).eager()
    check_found_win(board, win)
    return win
