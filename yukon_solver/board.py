"""Positions and moves as immutable values, with the rules that lead from one to the next.

These rules check every answer, so they share no code with the engine.
"""

import logging
from dataclasses import dataclass, replace

from yukon_solver import deck
from yukon_solver.addresses import game_in
from yukon_solver.deck import (
    ACE,
    COLUMN_NUMBERS,
    COLUMNS,
    FOUNDATION,
    KING,
    Columns,
    Target,
    rank_name,
)
from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.notation.boards import read_board
from yukon_solver.notation.moves import TypedMove, read_move, read_moves
from yukon_solver.notation.numbers import read_seed
from yukon_solver.shuffle import dealt_columns


@dataclass(frozen=True)
class Move:
    """The top `count` cards of column `source` go to `target`. Columns count from 1."""

    source: int
    count: int
    target: Target

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int and hasattr(value, "__index__"):  # such as numpy's integers
                object.__setattr__(self, name, int(value))

    @staticmethod
    def parse(text: str, board: "Board") -> "Move":
        """Read one typed move, which must be legal on the board.

        >>> Move.parse("1-2", Board.parse("KTJ/Q/////"))
        Move(source=1, count=1, target=2)
        """
        return resolve(read_move(text), board)

    def to_dict(self) -> dict[str, int | str]:
        """The move as the commands' JSON gives it."""
        return {"from": self.source, "count": self.count, "to": self.target}

    def __str__(self) -> str:
        if self.target == FOUNDATION:
            return f"{self.source}-f"
        return f"{self.source}-{self.target}x{self.count}"


@dataclass(frozen=True, repr=False)
class Board:
    """Seven columns of ranks (1 to 13), each bottom card first.

    Whatever is missing from the columns is on the foundations. `str` gives the one-line form.
    """

    columns: Columns

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", tuple(map(tuple, self.columns)))
        if len(self.columns) != COLUMNS:
            raise InputError(f"there are {len(self.columns)} columns, not {COLUMNS}")
        deck.check_counts(self.columns)
        object.__setattr__(self, "columns", tuple(tuple(map(int, it)) for it in self.columns))

    @staticmethod
    def parse(text: str, *, ignore_suits: bool = False) -> "Board":
        """Read a board in any form that `--board` reads, or raise an `InputError` saying why.

        Whatever was skipped or assumed is logged, at level INFO.
        """
        board, notices = board_in(text, ignore_suits=ignore_suits)
        for notice in notices:
            logging.getLogger(__name__).info(notice)
        return board

    @property
    def cards_left(self) -> int:
        """How many cards are not yet on a foundation."""
        return sum(map(len, self.columns))

    @property
    def foundations(self) -> tuple[int, ...]:
        """The rank that each foundation shows, highest first; 0 for an empty one."""
        return deck.foundations_of(self.columns)

    def legal_moves(self) -> list[Move]:
        """Every legal move, counting each empty column apart and shifts of a bottom King too.

        >>> [str(move) for move in Board.parse("KQ/KQ/K/K///").legal_moves()][:3]
        ['1-f', '1-3x1', '1-4x1']
        """
        moves = []
        wanted = [_rank_wanted(column) for column in self.columns]
        for source, column in enumerate(self.columns, 1):
            if column and _has_slot(self.columns, column[-1]):
                moves.append(Move(source, 1, FOUNDATION))
            for target, rank in enumerate(wanted, 1):
                if target != source and rank in column:
                    counts = (n for n, found in enumerate(reversed(column), 1) if found == rank)
                    moves.extend(Move(source, count, target) for count in counts)
        return moves

    def play(self, move: Move) -> "Board":
        """The board after a move. An illegal one raises an `InputError` that names the rule.

        >>> Board.parse("KTJ/Q/////").play(Move(1, 1, 2))
        Board.parse('KT/QJ/////')
        """
        if reason := why_illegal(self, move):
            raise IllegalMoveError(reason)
        columns = list(self.columns)
        source = columns[move.source - 1]
        columns[move.source - 1] = source[: -move.count]
        if move.target != FOUNDATION:
            columns[move.target - 1] += source[-move.count :]
        board = object.__new__(Board)  # a legal move keeps the cards adding up, so skip the count
        object.__setattr__(board, "columns", tuple(columns))
        return board

    def __str__(self) -> str:
        return deck.one_line(self.columns)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"


def board_in(text: str, *, ignore_suits: bool = False) -> tuple[Board, tuple[str, ...]]:
    """The board that a text gives or that an address has reached, and notices."""
    game = game_in(text) or {"board": text}
    if "seed" in game:
        notices: tuple[str, ...] = ()
        columns = dealt_columns(read_seed(game["seed"]))
    else:
        columns, notices = read_board(game["board"], ignore_suits=ignore_suits)
    board = Board(columns)
    for typed in read_moves(game.get("moves", "")).moves:
        board = board.play(resolve(typed, board))
    return board, notices


def moved_rank(board: Board, move: Move) -> int:
    """The rank of the card that a move picks up, the others riding on it."""
    return board.columns[move.source - 1][-move.count]


def why_illegal(board: Board, move: Move) -> str | None:
    """The rule that a move breaks, or None if it is legal."""
    if move.source not in COLUMN_NUMBERS:
        return f"there is no column {move.source}"
    height = len(board.columns[move.source - 1])
    if not height:
        return f"column {move.source} is empty"
    if not 1 <= move.count <= height:
        return f"cannot take {move.count} cards from column {move.source}, which has {height}"
    if move.target == FOUNDATION:
        return _why_no_foundation(board, move)
    return _why_no_landing(board, move, move.target)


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
        rank = _rank_wanted(board.columns[target - 1])
    if rank and rank not in ranks:
        wanted = rank_name(rank)
        raise IllegalMoveError(f"column {source} has no {wanted} to put on column {target}")
    counts = [n for n, found in enumerate(ranks, 1) if found == rank] or [1]
    if typed.copy and typed.copy > len(counts):
        raise IllegalMoveError(f"column {source} has only {len(counts)} of that card")
    return [counts[typed.copy - 1]] if typed.copy else counts


def _has_slot(columns: Columns, rank: int) -> bool:
    """A foundation shows the rank below just when fewer cards of that rank are left."""
    cards = sum(columns, ())
    return cards.count(rank) > cards.count(rank - 1)


def _rank_wanted(column: tuple[int, ...]) -> int:
    return column[-1] - 1 if column else KING


def _why_no_foundation(board: Board, move: Move) -> str | None:
    if move.count != 1:
        return "only one card at a time goes to a foundation"
    rank = moved_rank(board, move)
    if not _has_slot(board.columns, rank):
        return f"the {rank_name(rank)} needs a foundation that shows {rank_name(rank - 1)}"
    return None


def _why_no_landing(board: Board, move: Move, target: int) -> str | None:
    if target not in COLUMN_NUMBERS:
        return f"there is no column {target}"
    if target == move.source:
        return "cards cannot move onto their own column"
    rank, landing = moved_rank(board, move), board.columns[target - 1]
    if rank == _rank_wanted(landing):
        return None
    if not landing:
        return f"column {target} is empty and takes only a King, not the {rank_name(rank)}"
    if landing[-1] == ACE:
        return f"nothing goes on the Ace on column {target}"
    return f"the {rank_name(rank)} cannot go on the {rank_name(landing[-1])} on column {target}"
