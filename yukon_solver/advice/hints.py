"""One move to play, what it is for, and what to avoid."""

from dataclasses import dataclass, replace

from yukon_solver.advice.choices import Choices
from yukon_solver.advice.lines import Line
from yukon_solver.advice.losses import why_lost
from yukon_solver.board import Board, Move
from yukon_solver.deals import board_and_seed
from yukon_solver.limits import DEFAULT_MEGABYTES, HINT_SECONDS, Clock, Limits
from yukon_solver.result import Document, Result, Verdict, position_keys
from yukon_solver.search.bounds import check_found_win
from yukon_solver.search.job import Job, Need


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
    return hint_job(board, Job(Limits(time_limit, memory, jobs, node_limit)))


def hint_job(start: Board | int, job: Job) -> Hint:
    board, seed = board_and_seed(start)
    choices = Choices(board)
    if clock := job.start(Need.PAR, choices.position):
        choices.decide(job.limits, clock)
        choices.find_par(job.limits, clock, of_children=False)
    position = choices.position.result(job.seconds, seed)

    def moves_to(verdict: Verdict) -> tuple[Move, ...]:
        return tuple(move for move in board.legal_moves() if choices.after(move).verdict is verdict)

    if clock and position.moves:
        position = replace(position, moves=_line_to_show(position, choices, clock))
    return Hint(position, moves_to(Verdict.UNWINNABLE), moves_to(Verdict.UNKNOWN))


def _line_to_show(position: Result, choices: Choices, clock: Clock) -> tuple[Move, ...]:
    from yukon_solver.advice.headway import win_to_follow

    board, children = position.board, choices.children.items()
    position = replace(position, moves=Line(board, position.moves).eager())
    wins = [(move, *it.win) for move, it in children if it.verdict is Verdict.WINNABLE]
    win = Line(board, win_to_follow(position, wins, clock)).eager()
    check_found_win(board, win)
    return win
