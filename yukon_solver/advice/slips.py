"""Where a lost game went wrong."""

from bisect import bisect_left
from dataclasses import dataclass

from yukon_solver.engine.door import Engine
from yukon_solver.game.board import positions
from yukon_solver.game.game import Game
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.game.rules import Move


@dataclass(frozen=True)
class Slip:
    number: int  # of the losing move, from 1
    move: Move
    undo: int  # the moves to take back, that one among them
    before: Result  # its win starts with what to play instead

    def to_dict(self) -> Document:
        instead = self.before.moves[0].to_dict()
        return {"losing_move": self.number, "undo": self.undo, "instead": instead}


def slip_in(game: Game, engine: Engine) -> Slip | None:
    """For a game that ends in a lost position. None if it began in one, or a limit runs out.

    It looks no further back than to where the last card turned up, which would be hindsight.
    """
    boards, moves = list(positions(game.first, game.moves)), game.moves

    def is_lost(index: int) -> bool:
        board = boards[index]
        return not board.hidden and engine.solve(board, quick=True).verdict is Verdict.UNWINNABLE

    # Once lost, a game stays lost, unless a card comes back.
    end = len(moves)
    for start in reversed([0, *(n for n, it in enumerate(moves, 1) if it.is_take_back)]):
        number = bisect_left(range(end + 1), True, start, key=is_lost)
        if number > start:
            board = boards[number - 1]
            if not board.hidden and number <= end and (before := engine.solve(board)).moves:
                return Slip(number, moves[number - 1], len(moves) - number + 1, before)
            break
        end = start - 1
    return None
