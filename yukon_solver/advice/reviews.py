"""Grades the moves of a played game."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.engine.engine import Engine
from yukon_solver.errors import InputError
from yukon_solver.game.board import Board, face_up, positions
from yukon_solver.game.game import Game, Replay
from yukon_solver.game.result import Document, Result, Verdict, json_seed
from yukon_solver.game.rules import Move
from yukon_solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits
from yukon_solver.notation.moves import MoveList, TypedMove, read_move, read_moves

MOST_MOVES = 5000


@dataclass(frozen=True, repr=False)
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
        """The number, from 1, of the move that is proven to have lost the game for good."""
        losing = [n for n, it in enumerate(self.moves, 1) if it.grade is Grade.LOSES]
        return losing[-1] if losing and self.end.verdict is Verdict.UNWINNABLE else None

    @property
    def wasted(self) -> tuple[int, int]:
        """The least and the most tableau moves wasted in all, by the moves that kept the win."""
        wastes = [it.waste for it in self.moves if it.waste]
        return sum(least for least, _ in wastes), sum(most for _, most in wastes)

    def __repr__(self) -> str:
        lost = f"lost by move {self.losing_move}" if self.losing_move else "not finished"
        outcome = f"{len(self.moves)} moves, {'won' if self.won else lost}, wasted {self.wasted}"
        return f"<Review from {self.start.in_brief}; {outcome}>"

    def mishaps(self) -> list[tuple[int, GradedMove]]:
        """The take-backs, and the losing moves that they made good, with their numbers."""
        moves, losing = enumerate(self.moves, 1), self.losing_move
        return [
            (n, it)
            for n, it in moves
            if it.grade in (Grade.LOSES, Grade.TAKES_BACK) and n != losing
        ]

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
        return self.replay.to_dict() | found | {"wasted": list(self.wasted)}


def review(
    board: Board | int,
    moves: Iterable[Move | str] | str,
    *,
    take_back: bool = False,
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
    start = Game(board, take_back=take_back)
    engine = Engine(Limits(time_limit, memory, jobs, node_limit))
    typed = read_moves(moves) if isinstance(moves, str) else MoveList([*map(_typed, moves)])
    for notice in typed.notices:
        logging.getLogger(__name__).info(notice)
    return review_of(start.replay(typed), engine)


def _typed(move: Move | str) -> TypedMove:
    if isinstance(move, str):
        return read_move(move)
    return TypedMove(move.source, move.count, move.target)


def check_length(played: Replay) -> None:
    if (moves := len(played.game.moves)) > MOST_MOVES:
        raise InputError(f"a review or a page takes up to {MOST_MOVES:,} moves, not {moves:,}")


def review_of(played: Replay, engine: Engine) -> Review:
    check_length(played)
    game = played.game
    boards = [face_up(board) for board in positions(game.first, game.moves)]
    links = [None if move.is_take_back else move for move in game.moves]
    first, *later = engine.follow(boards, links)
    seconds, seed = engine.clock.elapsed, game.seed
    results = [first.result(seconds, seed), *(bounds.result(seconds) for bounds in later)]
    graded = map(GradedMove, played.game.moves, results, results[1:])
    return Review(played, tuple(graded), results[0], results[-1])
