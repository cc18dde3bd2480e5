"""From what the forgiving readers give to boards and legal moves."""

from dataclasses import replace

from yukon_solver.deck import COLUMN_NUMBERS, FOUNDATION, rank_name
from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.game.addresses import game_in
from yukon_solver.game.board import Board, Move, moved_rank, rank_wanted
from yukon_solver.game.deals import deal
from yukon_solver.game.rules import why_illegal
from yukon_solver.notation.boards import read_board
from yukon_solver.notation.moves import TypedMove, read_move, read_moves
from yukon_solver.notation.numbers import read_seed


def board_in(text: str, *, ignore_suits: bool = False) -> tuple[Board, tuple[str, ...]]:
    """The board that a text gives or that an address has reached, and notices."""
    game = game_in(text) or {"board": text}
    notices: tuple[str, ...] = ()
    if "seed" in game:
        board = deal(read_seed(game["seed"]))
    else:
        columns, notices = read_board(game["board"], ignore_suits=ignore_suits)
        board = Board(columns)
    for typed in read_moves(game.get("moves", "")).moves:
        board = board.play(resolve(typed, board))
    return board, notices


def move_in(text: str, board: Board) -> Move:
    return resolve(read_move(text), board)


class AmbiguousMoveError(InputError):
    """Two legal moves fit what was typed: a fault of the input, not of the game."""


def resolve(typed: TypedMove, board: Board) -> Move:
    """The legal move that a typed one stands for."""
    moves = [Move(typed.source, count, typed.target) for count in _counts_meant(typed, board)]
    legal = [move for move in moves if not why_illegal(board, move)]
    if not legal:
        raise IllegalMoveError(why_illegal(board, moves[0]))
    if len(legal) > 1:
        rank = moved_rank(board, legal[0])
        named = (replace(typed, rank=rank, copy=copy) for copy in range(1, len(legal) + 1))
        raise AmbiguousMoveError(
            f"{typed} could be {' or '.join(map(str, legal))}; say which, or name the card, "
            f"counting from the column's top card: {' or '.join(map(str, named))}"
        )
    return legal[0]


def _counts_meant(typed: TypedMove, board: Board) -> list[int]:
    """Never empty: where no count fits, one that lets the rules say what is wrong."""
    source, target, rank = typed.source, typed.target, typed.rank
    if source not in COLUMN_NUMBERS or not board.columns[source - 1]:
        return [1]
    ranks = board.columns[source - 1][::-1]
    count = 1 if typed.count is None and target == FOUNDATION else typed.count
    if count is not None:
        if rank and 1 <= count <= len(ranks) and ranks[count - 1] != rank:
            found = rank_name(ranks[count - 1])
            raise IllegalMoveError(f"that moves the {found}, not a {rank_name(rank)}")
        return [count]
    if not rank and target != FOUNDATION and target in COLUMN_NUMBERS and target != source:
        rank = rank_wanted(board.columns[target - 1])
    if rank and rank not in ranks:
        wanted = rank_name(rank)
        raise IllegalMoveError(f"column {source} has no {wanted} to put on column {target}")
    counts = [n for n, found in enumerate(ranks, 1) if found == rank] or [1]
    if typed.copy and typed.copy > len(counts):
        raise IllegalMoveError(f"column {source} has only {len(counts)} of that card")
    return [counts[typed.copy - 1]] if typed.copy else counts
