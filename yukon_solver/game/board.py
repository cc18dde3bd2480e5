"""Positions and moves as immutable values, with the rules that lead from one to the next."""

import functools
import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import cast

from yukon_solver import deck
from yukon_solver.deck import (
    ACE,
    COLUMN_NUMBERS,
    COLUMNS,
    FOUNDATION,
    KING,
    Columns,
    HasColumns,
    Target,
    rank_name,
)
from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.forks import no_fork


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
        return cast(Move, readers().move_in(text, board))

    @functools.cached_property
    def cost(self) -> int:
        """What it adds to the length of a game: only tableau moves count."""
        return 0 if self.target == FOUNDATION else 1

    def to_dict(self) -> dict[str, int | str]:
        """The move as the commands' JSON gives it."""
        return {"from": self.source, "count": self.count, "to": self.target}

    @functools.cached_property
    def json(self) -> str:
        return json.dumps(self.to_dict())

    def __str__(self) -> str:
        if self.target == FOUNDATION:
            return f"{self.source}-f"
        return f"{self.source}-{self.target}x{self.count}"


shared_move = functools.cache(Move)  # there are few, and looking one up is quicker than making it


@dataclass(frozen=True, repr=False)
class Board:
    """Seven columns of ranks (1 to 13), each bottom card first.

    Whatever is missing from the columns is on the foundations. `str` gives the one-line form.
    """

    columns: Columns

    def __post_init__(self) -> None:
        columns = tuple(map(tuple, self.columns))
        if len(columns) != COLUMNS:
            raise InputError(f"there are {len(columns)} columns, not {COLUMNS}")
        deck.check_counts(columns)
        object.__setattr__(self, "columns", tuple(tuple(map(int, it)) for it in columns))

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
    def left(self) -> tuple[int, ...]:
        """How many cards of each rank are in the columns, by rank."""
        if "_left" not in self.__dict__:
            self.__dict__["_left"] = deck.census(self.columns)
        return self.__dict__["_left"]  # type: ignore[no-any-return]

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
        return legal_moves(self.columns, self.left)

    def play(self, move: Move) -> "Board":
        """The board after a move. An illegal one raises an `InputError` that names the rule.

        >>> Board.parse("KTJ/Q/////").play(Move(1, 1, 2))
        Board.parse('KT/QJ/////')
        """
        columns, left = list(self.columns), list(self.left)
        make_move(columns, left, move)
        board = object.__new__(Board)  # a legal move keeps the cards adding up, so skip the count
        board.__dict__["columns"], board.__dict__["_left"] = tuple(columns), tuple(left)
        return board

    def __str__(self) -> str:
        return deck.one_line(self.columns)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"


def board_in(text: str, *, ignore_suits: bool = False) -> tuple[Board, tuple[str, ...]]:
    """The board that a text gives, and notices of what was skipped or assumed."""
    if deck.ONE_LINE.fullmatch(text) and not deck.count_fault(columns := deck.from_one_line(text)):
        return Board(columns), deck.missing_cards_notices(columns)
    board, notices = readers().face_up_board_in(text, ignore_suits=ignore_suits)
    return board, notices


def readers() -> ModuleType:
    with no_fork:
        from yukon_solver.game import reading  # the forgiving readers are slow to import

    return reading


def legal_moves(columns: Columns, left: Sequence[int]) -> list[Move]:
    moves = []
    wanted = list(enumerate(map(rank_wanted, columns), 1))
    for source, column in enumerate(columns, 1):
        if not column:
            continue
        if has_slot(left, column[-1]):
            moves.append(shared_move(source, 1, FOUNDATION))
        for target, rank in wanted:
            if rank in column and target != source:
                count, from_top = 0, column[::-1]
                for _ in range(column.count(rank)):
                    count = from_top.index(rank, count) + 1
                    moves.append(shared_move(source, count, target))
    return moves


def has_slot(left: Sequence[int], rank: int) -> bool:
    """Whether a foundation takes a rank: one does just when fewer of the rank below are left."""
    return left[rank] > left[rank - 1]


def rank_wanted(column: Sequence[int]) -> int:
    return column[-1] - 1 if column else KING


def moved_rank(board: HasColumns, move: Move) -> int:
    """The rank of the card that a move picks up, the others riding on it."""
    return board.columns[move.source - 1][-move.count]


def make_move(columns: list[tuple[int, ...]], left: list[int], move: Move) -> None:
    """Change the columns and their counts by one move, or raise with the rule that it breaks."""
    source, count, target = move.source, move.count, move.target
    if source not in COLUMN_NUMBERS:
        raise IllegalMoveError(f"there is no column {source}")
    column = columns[source - 1]
    if not column:
        raise IllegalMoveError(f"column {source} is empty")
    if not 1 <= count <= len(column):
        raise IllegalMoveError(
            f"cannot take {count} cards from column {source}, which has {len(column)}"
        )
    rank = column[-count]
    if target == FOUNDATION:
        if count != 1 or not has_slot(left, rank):
            raise IllegalMoveError(_why_no_foundation(rank, count))
        left[rank] -= 1
    elif target not in COLUMN_NUMBERS:
        raise IllegalMoveError(f"there is no column {target}")
    elif target == source:
        raise IllegalMoveError("cards cannot move onto their own column")
    elif rank != rank_wanted(columns[target - 1]):
        raise IllegalMoveError(why_no_landing(rank, target, columns[target - 1]))
    else:
        columns[target - 1] += column[-count:]
    columns[source - 1] = column[:-count]


def _why_no_foundation(rank: int, count: int) -> str:
    if count != 1:
        return "only one card at a time goes to a foundation"
    return f"the {rank_name(rank)} needs a foundation that shows {rank_name(rank - 1)}"


def why_no_landing(rank: int, target: int, landing: Sequence[int]) -> str:
    if not landing:
        return f"column {target} is empty and takes only a King, not the {rank_name(rank)}"
    if landing[-1] == ACE:
        return f"nothing goes on the Ace on column {target}"
    return f"the {rank_name(rank)} cannot go on the {rank_name(landing[-1])} on column {target}"
