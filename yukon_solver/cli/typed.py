"""Options that are read by the forgiving readers, which a plain seed does without."""

from yukon_solver.advice.replay import continued
from yukon_solver.cli.output import notes
from yukon_solver.errors import InputError
from yukon_solver.game.house.games import Game
from yukon_solver.game.reading import board_in
from yukon_solver.notation.files import read_text
from yukon_solver.notation.moves import read_moves
from yukon_solver.notation.numbers import read_seed

__all__ = ["after_moves", "board_in", "read_seed", "read_text"]


def after_moves(game: Game, after: tuple[str, ...]) -> Game:
    """With those of every --after, each of which is moves or @FILE."""
    for moves in after:
        try:
            typed = read_moves(read_text(moves[1:]) if moves.startswith("@") else moves)
            game = continued(game, typed)
        except InputError as error:
            raise InputError(f"--after: {error}") from None
        notes(typed.notices)
    return game
