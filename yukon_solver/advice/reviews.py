"""Grades the moves of a played game."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from yukon_solver import rules
from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.advice.replay import Replay, replay
from yukon_solver.board import Board, Move
from yukon_solver.deals import board_and_seed, json_seed
from yukon_solver.errors import InputError
from yukon_solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Clock, Limits
from yukon_solver.notation.moves import MoveList, TypedMove, read_move, read_moves
from yukon_solver.result import Document, Result, Verdict
from yukon_solver.search.bounds import Bounds
from yukon_solver.search.job import Job, Need
from yukon_solver.search.neighbours import share_back, share_forward

MOST_MOVES = 5000
FIRST_SHARE = 3  # at first a position gets a third of the time left, so that none takes it all


@dataclass(frozen=True)
class Review:
    replay: Replay
    moves: tuple[GradedMove, ...]  # the legal ones, in playing order
    start: Result
    end: Result

    @property
    def seed(self) -> int | None:
        return self.start.seed

    @property
    def won(self) -> bool:
        return self.replay.won

    @property
    def losing_move(self) -> int | None:
        """The number, from 1, of the move that is proven to have lost the game."""
        return next((n for n, it in enumerate(self.moves, 1) if it.grade is Grade.LOSES), None)

    def costliest(self) -> list[tuple[int, GradedMove]]:
        """The moves that are proven to waste any, with their numbers, the worst first."""
        wasteful = [(n, it) for n, it in enumerate(self.moves, 1) if it.waste and it.waste[0]]
        return sorted(wasteful, key=lambda pair: pair[1].waste or (), reverse=True)

    def to_dict(self) -> Document:
        """What `yukon-solve verify --review --json` prints."""
        graded = [
            {**it.to_dict(), "better": it.better.to_dict() if it.better else None}
            for it in self.moves
        ]
        found = {"review": graded, "losing_move": self.losing_move, "seed": json_seed(self.seed)}
        return self.replay.to_dict() | found


def review(
    board: Board | int,
    moves: Iterable[Move | str] | str,
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    node_limit: int | None = None,
) -> Review:
    """Grade a game that was played from a board or a seed, up to its first illegal move.

    The moves are `Move`s, typed moves, or one text in any form that `verify` reads.

    >>> game = review(Board.parse("KJQ/K/////"), "2-f")
    >>> print(game.losing_move, game.moves[0].better)
    1 1-2x1
    """
    start, seed = board_and_seed(board)
    job = Job(Limits(time_limit, memory, jobs, node_limit))
    typed = read_moves(moves) if isinstance(moves, str) else MoveList([*map(_typed, moves)])
    for notice in typed.notices:
        logging.getLogger(__name__).info(notice)
    return review_job(replay(start, typed), job, seed)


def _typed(move: Move | str) -> TypedMove:
    if isinstance(move, str):
        return read_move(move)
    return TypedMove(move.source, move.count, move.target)


def check_length(played: Replay) -> None:
    if (moves := len(played.moves)) > MOST_MOVES:
        raise InputError(f"a review or a page takes up to {MOST_MOVES:,} moves, not {moves:,}")


def review_job(played: Replay, job: Job, seed: int | None = None) -> Review:
    check_length(played)
    game = _Game(played)
    if clock := job.start(Need.PAR):
        game.decide(job.limits, clock)
        game.find_pars(job.limits, clock)
    seconds = job.seconds
    results = [game.positions[0].result(seconds, seed)]
    results += [bounds.result(seconds) for bounds in game.positions[1:]]
    graded = map(GradedMove, played.moves, results, results[1:])
    return Review(played, tuple(graded), results[0], results[-1])


class _Game:
    """Works from the last position back, since the later ones are the quicker to settle."""

    def __init__(self, played: Replay) -> None:
        boards = list(rules.positions(played.start, played.moves))
        known = {board: Bounds(board) for board in boards}
        self.positions = [known[board] for board in boards]
        self._steps = list(zip(self.positions, played.moves, self.positions[1:], strict=False))

    def decide(self, limits: Limits, clock: Clock) -> None:
        from yukon_solver.search import verdict

        for index, bounds in reversed(list(enumerate(self.positions))):
            if bounds.verdict is Verdict.UNKNOWN and not clock.expired:
                verdict.try_briefly(bounds, limits.bytes, clock)
                self._spread_from(index)
        verdict.decide_all(self.positions, limits.bytes, clock)
        self._share_all()

    def find_pars(self, limits: Limits, clock: Clock) -> None:
        from yukon_solver.search.par.deepening import ParSearch

        for parts in (FIRST_SHARE, 1):
            for index, bounds in reversed(list(enumerate(self.positions))):
                if bounds.is_open and not clock.expired:
                    search = ParSearch(bounds.board, limits)
                    search.prove(search.target(bounds), clock.share(parts))
                    self._spread_from(index)
        self._share_all()

    def _spread_from(self, index: int) -> None:
        """Pass on what is known of one position, as far as that is news."""
        all(share_back(*self._steps[step]) for step in reversed(range(index)))
        all(share_forward(*self._steps[step]) for step in range(index, len(self._steps)))

    def _share_all(self) -> None:
        """A game may come back to a position, so news can also jump."""
        for step in reversed(self._steps):
            share_back(*step)
        for step in self._steps:
            share_forward(*step)
