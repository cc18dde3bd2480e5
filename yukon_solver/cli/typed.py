"""Options that are read by the forgiving readers, which a plain seed does without."""

from yukon_solver.advice.replay import legal_replay
from yukon_solver.cli.output import notes
from yukon_solver.errors import InputError
from yukon_solver.game.board import Board, Move
from yukon_solver.notation.files import read_text
from yukon_solver.notation.moves import read_moves
from yukon_solver.notation.numbers import read_seed

__all__ = ["moves_after", "read_seed", "read_text"]


def moves_after(board: Board, after: tuple[str, ...]) -> tuple[Move, ...]:
    """Those of every --after, each of which is moves or @FILE."""
    made: tuple[Move, ...] = ()
    for moves in after:
        try:
            typed = read_moves(read_text(moves[1:]) if moves.startswith("@") else moves)
            played = legal_replay(board, typed)
        except InputError as error:
            raise InputError(f"--after: {error}") from None
        notes(typed.notices)
        board, made = played.board, made + played.moves
    return made
