"""What a move achieves when some cards are face down: only what the rules can confirm."""

from collections.abc import Sequence

from yukon_solver.deck import HIDDEN
from yukon_solver.game.board import Move
from yukon_solver.game.house.face_down import AnyBoard, FaceDownBoard
from yukon_solver.game.house.rules import play
from yukon_solver.game.places import Place
from yukon_solver.game.purposes import Kind, Purpose


def purpose_unseen(board: FaceDownBoard, plan: Sequence[Move]) -> Purpose:
    """Of the first move of a plan, which ends at the latest when a card turns up."""
    if not plan:
        return Purpose(Kind.DEAD_ENDS)
    first, later = plan[0], tuple(plan[1:])
    if not later and not board.turns_up(first):
        later = _newly_turning(board, first)
    *before, last = first, *later
    reached: AnyBoard = board
    for move in before:
        reached = play(reached, move)
    if isinstance(reached, FaceDownBoard) and reached.turns_up(last):
        hidden = Place(last.source, board.columns[last.source - 1].count(HIDDEN))
        return Purpose(Kind.TURNS_UP, (hidden,), later)
    if later:
        return Purpose(Kind.PREPARES, moves=later)
    height = len(board.columns[first.source - 1]) - first.count
    if not height:
        return Purpose(Kind.EMPTIES, column=first.source)
    return Purpose(Kind.UNCOVERS, (Place(first.source, height),))


def _newly_turning(board: FaceDownBoard, move: Move) -> tuple[Move, ...]:
    """A next move that turns up a card, in a column where no move does so now."""
    after = board.moved(move)
    now = {it.source for it in board.legal_moves() if board.turns_up(it)}
    return tuple(it for it in after.legal_moves() if after.turns_up(it) and it.source not in now)[
        :1
    ]
