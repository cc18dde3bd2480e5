"""Which house rules a game has, and what any move does to any board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from yukon_solver.deck import ACE, COLUMN_NUMBERS, rank_name
from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.game.board import Board, Move, moved_rank, rank_wanted
from yukon_solver.game.house.face_down import AnyBoard, FaceDownBoard, as_seen
from yukon_solver.game.house.moves import TakeBack, Turning


@dataclass(frozen=True)
class House:
    take_back: bool = False
    face_down: bool = False
    dealt: Board | None = field(default=None, repr=False)  # says what turns up; advice never asks

    def legal_moves(self, board: AnyBoard) -> list[Move]:
        return [*board.legal_moves(), *(take_backs(board) if self.take_back else ())]


OUR_GAME = House()


def take_backs(board: AnyBoard) -> list[TakeBack]:
    shown = set(board.foundations) - {0}
    return [TakeBack(n) for n, it in enumerate(board.columns, 1) if rank_wanted(it) in shown]


def rank_of(board: AnyBoard, move: Move) -> int:
    """Of the card that a legal move picks up."""
    if isinstance(move, TakeBack):
        return rank_wanted(board.columns[int(move.target) - 1])
    return moved_rank(board, move)


def play(board: AnyBoard, move: Move) -> AnyBoard:
    if isinstance(move, TakeBack):
        return _taken_back(board, int(move.target))
    if isinstance(board, Board):
        return board.play(move)
    moved = board.moved(move)
    if isinstance(move, Turning):
        return moved.turned(move.source, move.rank)
    if board.turns_up(move):
        raise InputError(f"{move} turns up a card; say which, as in {move}=Q")
    return moved


def why_illegal(board: AnyBoard, move: Move) -> str | None:
    """The rule that a move from a column breaks, or None if it is legal."""
    try:
        board.play(move) if isinstance(board, Board) else board.moved(move)
    except IllegalMoveError as error:
        return str(error)
    return None


def positions(board: AnyBoard, moves: Iterable[Move]) -> Iterator[AnyBoard]:
    """The board before the first move and after each one."""
    return accumulate(moves, play, initial=board)


def face_up(board: AnyBoard) -> Board:
    """For work that needs every card."""
    if isinstance(board, FaceDownBoard):
        raise InputError("auto and reviews need every card face up; hint can advise until then")
    return board


def _taken_back(board: AnyBoard, target: int) -> AnyBoard:
    if target not in COLUMN_NUMBERS:
        raise IllegalMoveError(f"there is no column {target}")
    columns, tops = list(board.columns), list(board.foundations)
    rank = rank_wanted(columns[target - 1])
    if rank < ACE:
        raise IllegalMoveError(f"nothing goes on the Ace on column {target}")
    if rank not in tops:
        raise IllegalMoveError(
            f"no foundation shows the {rank_name(rank)} that column {target} takes"
        )
    columns[target - 1] += (rank,)
    tops[tops.index(rank)] -= 1
    return as_seen(tuple(columns), tuple(tops))
