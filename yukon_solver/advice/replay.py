"""Replays a move list with the plain rules alone."""

from dataclasses import dataclass, replace

from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.game import rules
from yukon_solver.game.board import Board, Move, moved_rank
from yukon_solver.game.reading import AmbiguousMoveError, resolve
from yukon_solver.game.result import Document
from yukon_solver.notation.moves import MoveList
from yukon_solver.words.phrases import counted


@dataclass(frozen=True)
class Replay:
    start: Board
    moves: tuple[Move, ...]  # the legal ones, with those that `auto` made
    board: Board  # after them
    illegal_move: int | None = None  # its number, from 1
    reason: str | None = None  # why the moves do not win
    typed: str | None = None  # the illegal move as it was given

    @property
    def won(self) -> bool:
        return self.reason is None

    @property
    def fault(self) -> str:
        return f"{self.illegal_move} ({self.typed}) is illegal: {self.reason}"

    def to_dict(self) -> Document:
        """What `yukon-solve verify --json` prints."""
        facts = {"won": self.won, "illegal_move": self.illegal_move, "reason": self.reason}
        return {**facts, "board": str(self.board)}


def replay(start: Board, typed: MoveList) -> Replay:
    board, last_rank = start, None
    moves: list[Move] = []
    for number, entry in enumerate(typed.moves, 1):
        names_last = entry.rank_may_be_last and entry.rank == last_rank
        try:
            move = resolve(replace(entry, rank=None) if names_last else entry, board)
        except IllegalMoveError as error:
            return Replay(start, tuple(moves), board, number, str(error), str(entry))
        except AmbiguousMoveError as error:
            raise InputError(f"move {number}: {error}") from None
        board, last_rank = board.play(move), moved_rank(board, move)
        moves.append(move)
    if typed.auto:
        finish = rules.finishing_moves(board)
        moves, board = moves + finish, rules.play_all(board, finish)
    if not board.cards_left:
        return Replay(start, tuple(moves), board)
    cause = "foundation moves alone cannot finish" if typed.auto else "the moves stop"
    reason = f"{cause}, with {counted(board.cards_left, 'card')} left"
    return Replay(start, tuple(moves), board, reason=reason)


def legal_replay(start: Board, typed: MoveList) -> Replay:
    """For where an illegal move is bad input."""
    played = replay(start, typed)
    if played.illegal_move:
        raise IllegalMoveError(f"move {played.fault}")
    return played
