"""Replays a move list with the plain rules alone."""

from dataclasses import dataclass, replace

from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.game.board import Move
from yukon_solver.game.house.face_down import AnyBoard
from yukon_solver.game.house.games import Game
from yukon_solver.game.house.rules import face_up, play, rank_of
from yukon_solver.game.reading import resolve
from yukon_solver.game.result import Document
from yukon_solver.game.rules import finishing_moves
from yukon_solver.notation.moves import MoveList
from yukon_solver.words.phrases import counted


@dataclass(frozen=True)
class Replay:
    game: Game  # with the legal moves, and those that `auto` made
    illegal_move: int | None = None  # its number, from 1
    reason: str | None = None  # why the moves do not win
    typed: str | None = None  # the illegal move as it was given

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.game.moves

    @property
    def board(self) -> AnyBoard:
        return self.game.board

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


def replay(start: Game, typed: MoveList) -> Replay:
    board, last_rank = start.board, None
    moves: list[Move] = []

    def so_far() -> Game:
        return replace(start, moves=(*start.moves, *moves), board=board)

    for number, entry in enumerate(typed.moves, 1):
        names_last = entry.rank_may_be_last and entry.rank == last_rank
        try:
            move = resolve(replace(entry, rank=None) if names_last else entry, board, start.house)
        except IllegalMoveError as error:
            return Replay(so_far(), number, str(error), str(entry))
        except InputError as error:
            raise InputError(f"move {number}: {error}") from None
        board, last_rank = play(board, move), rank_of(board, move)
        moves.append(move)
    game = so_far().then(*finishing_moves(face_up(board))) if typed.auto else so_far()
    if not game.board.cards_left:
        return Replay(game)
    cause = "foundation moves alone cannot finish" if typed.auto else "the moves stop"
    return Replay(game, reason=f"{cause}, with {counted(game.board.cards_left, 'card')} left")


def continued(start: Game, typed: MoveList) -> Game:
    """For where an illegal move is bad input."""
    played = replay(start, typed)
    if played.illegal_move:
        raise IllegalMoveError(f"move {played.fault}")
    return played.game
