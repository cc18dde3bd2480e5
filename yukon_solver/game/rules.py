"""Moves, and the rules that they obey. This plain code replays every win that the engine finds."""

import functools
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from yukon_solver.deck import (
    ACE,
    COLUMN_NUMBERS,
    COPIES,
    FOUNDATION,
    HIDDEN,
    KING,
    LETTERS,
    Columns,
    Pile,
    one_line,
    rank_name,
)
from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.forks import no_fork

if TYPE_CHECKING:
    from yukon_solver.notation.moves import TypedMove


class Position(Protocol):
    """All that the rules need of a board."""

    @property
    def columns(self) -> Columns: ...
    @property
    def left(self) -> tuple[int, ...]: ...


@dataclass(frozen=True)
class Move:
    """The top `count` cards of `source` go to `target`. Columns count from 1.

    Either end may be "foundation". `turns_up` is the rank of a face-down card that it uncovers.
    """

    source: Pile
    count: int
    target: Pile
    turns_up: int | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int and hasattr(value, "__index__"):  # such as numpy's integers
                object.__setattr__(self, name, int(value))

    @staticmethod
    def parse(text: str, board: Position) -> "Move":
        """Read one typed move, which must be legal on the board.

        >>> Move.parse("1-2", Board.parse("KTJ/Q/////"))
        Move(source=1, count=1, target=2)
        """
        return resolve(read_typed(text), board)

    @functools.cached_property
    def is_play(self) -> bool:
        return self.target == FOUNDATION

    @functools.cached_property
    def is_take_back(self) -> bool:
        return self.source == FOUNDATION

    @functools.cached_property
    def column(self) -> int:
        """The column that it takes cards from. A take-back has none."""
        return int(self.source)

    @functools.cached_property
    def cost(self) -> int:
        """What it adds to the length of a game: only tableau moves count."""
        return 0 if self.is_play or self.is_take_back else 1

    def to_dict(self) -> dict[str, int | str]:
        """The move as the commands' JSON gives it."""
        fields: dict[str, int | str] = {"from": self.source, "count": self.count, "to": self.target}
        return fields | {"turns_up": LETTERS[self.turns_up]} if self.turns_up else fields

    @functools.cached_property
    def json(self) -> str:
        return json.dumps(self.to_dict())

    def __str__(self) -> str:
        if self.is_take_back:
            return f"f-{self.target}"
        text = f"{self.source}-f" if self.is_play else f"{self.source}-{self.target}x{self.count}"
        return f"{text}={LETTERS[self.turns_up]}" if self.turns_up else text


shared_move = functools.cache(Move)  # there are few, and looking one up is quicker than making it


def has_slot(left: Sequence[int], rank: int) -> bool:
    """Whether a foundation takes a rank: one does just when fewer of the rank below are left."""
    return left[rank] > left[rank - 1]


def is_on_a_foundation(left: Sequence[int], rank: int) -> bool:
    """Whether one shows a rank as its top card."""
    return rank >= ACE and left[rank] < (COPIES if rank == KING else left[rank + 1])


def rank_wanted(column: Sequence[int]) -> int:
    return column[-1] - 1 if column else KING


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


def take_backs(board: Position) -> list[Move]:
    wanted = enumerate(map(rank_wanted, board.columns), 1)
    return [Move(FOUNDATION, 1, n) for n, rank in wanted if is_on_a_foundation(board.left, rank)]


def make_move(columns: list[tuple[int, ...]], left: list[int], move: Move) -> None:
    """Change the columns and their counts by a move of our game, or raise with the rule."""
    source, count, target = move.source, move.count, move.target
    if source == FOUNDATION:
        raise IllegalMoveError(f"{move} takes a card back, which needs Game(take_back=True)")
    if source not in COLUMN_NUMBERS:
        raise IllegalMoveError(f"there is no column {source}")
    column = columns[source - 1]
    if not 1 <= count <= len(column) or (rank := column[-count]) == HIDDEN:
        raise IllegalMoveError(_why_no_lift(source, column, count))
    if target == FOUNDATION:
        if count != 1 or not has_slot(left, rank):
            raise IllegalMoveError(_why_no_foundation(rank, count))
        left[rank] -= 1
    elif target not in COLUMN_NUMBERS:
        raise IllegalMoveError(f"there is no column {target}")
    elif target == source:
        raise IllegalMoveError("cards cannot move onto their own column")
    elif rank != rank_wanted(columns[target - 1]):
        raise IllegalMoveError(_why_no_landing(rank, target, columns[target - 1]))
    else:
        columns[target - 1] += column[-count:]
    columns[source - 1] = column[:-count]


def make_take_back(
    columns: list[tuple[int, ...]], left: list[int], target: Pile, rank: int | None = None
) -> None:
    """Like `make_move`. The landing fixes the card, so `rank` is only checked."""
    if target == FOUNDATION or target not in COLUMN_NUMBERS:
        raise IllegalMoveError(f"there is no column {target}")
    wanted = rank_wanted(columns[target - 1])
    if wanted < ACE or rank not in (None, wanted):
        raise IllegalMoveError(_why_no_landing(rank or ACE, target, columns[target - 1]))
    if not is_on_a_foundation(left, wanted):
        name = rank_name(wanted)
        raise IllegalMoveError(f"no foundation shows the {name} that column {target} takes")
    columns[target - 1] += (wanted,)
    left[wanted] += 1


def _why_no_lift(source: int, column: Sequence[int], count: int) -> str:
    if not column:
        return f"column {source} is empty"
    if 1 <= count <= len(column):
        return "a face-down card cannot be picked up"
    return f"cannot take {count} cards from column {source}, which has {len(column)}"


def _why_no_foundation(rank: int, count: int) -> str:
    if count != 1:
        return "only one card at a time goes to a foundation"
    return f"the {rank_name(rank)} needs a foundation that shows {rank_name(rank - 1)}"


def _why_no_landing(rank: int, target: int, landing: Sequence[int]) -> str:
    if not landing:
        return f"column {target} is empty and takes only a King, not the {rank_name(rank)}"
    if landing[-1] == ACE:
        return f"nothing goes on the Ace on column {target}"
    return f"the {rank_name(rank)} cannot go on the {rank_name(landing[-1])} on column {target}"


def check_win(board: Position, moves: Iterable[Move]) -> None:
    """Raise `IllegalMoveError` unless the moves are legal and win."""
    columns, left = list(board.columns), list(board.left)
    for move in moves:
        make_move(columns, left, move)
    if any(columns):
        end = one_line(tuple(columns))
        raise IllegalMoveError(f"the moves for {board} stop at {end}, short of a win")


# What kind of move a legal one is


def moved_rank(board: Position, move: Move) -> int:
    """The rank of the card that it picks up, the others riding on it."""
    if move.is_take_back:
        return rank_wanted(board.columns[int(move.target) - 1])
    return board.columns[move.column - 1][-move.count]


def uncovered_rank(board: Position, move: Move) -> int | None:
    """HIDDEN if it turns up a card, and None if it uncovers none."""
    staying = () if move.is_take_back else board.columns[move.column - 1][: -move.count]
    return staying[-1] if staying else None


def turns_up(board: Position, move: Move) -> bool:
    return uncovered_rank(board, move) == HIDDEN


def is_safe_play(board: Position, move: Move) -> bool:
    """Whether it plays the lowest rank left, on which no card can want to land."""
    return move.is_play and not board.left[moved_rank(board, move) - 1]


def is_sideways(board: Position, move: Move) -> bool:
    """Whether it takes a card off the next rank up, so that it could be moved back."""
    return move.cost > 0 and uncovered_rank(board, move) == _landing_rank(board, move)


def changes_nothing(board: Position, move: Move) -> bool:
    """Whether it only shifts a whole column to an empty one."""
    return is_sideways(board, move) and uncovered_rank(board, move) is None


def _landing_rank(board: Position, move: Move) -> int | None:
    column = board.columns[int(move.target) - 1]
    return column[-1] if column else None


def representative(board: Position, move: Move) -> Move:
    """The same move, but to the first empty column if it goes to an empty one."""
    if move.is_play or _landing_rank(board, move):
        return move
    return shared_move(move.source, move.count, board.columns.index(()) + 1)


def distinct_moves(board: Position) -> list[Move]:
    """The legal moves that change anything, with one empty column standing for them all."""
    moves = legal_moves(board.columns, board.left)
    if all(board.columns):
        return moves
    return [
        it for it in moves if it == representative(board, it) and not changes_nothing(board, it)
    ]


def finishing_moves(board: Position) -> list[Move]:
    """Foundation moves that win if any do, and otherwise as many as can be made.

    Which copy takes a slot can matter, so this is a search. It tries the lowest rank first.
    """
    left = list(board.left)
    seen: set[tuple[int, ...]] = set()

    def longest(heights: tuple[int, ...]) -> list[int]:
        seen.add(heights)
        best: list[int] = []
        tops = [(board.columns[n][height - 1], n) for n, height in enumerate(heights) if height]
        for rank, n in sorted(tops):
            lowered = (*heights[:n], heights[n] - 1, *heights[n + 1 :])
            if has_slot(left, rank) and lowered not in seen and len(best) < sum(heights):
                left[rank] -= 1
                best = max(best, [n + 1, *longest(lowered)], key=len)
                left[rank] += 1
        return best

    sources = longest(tuple(map(len, board.columns)))
    return [shared_move(source, 1, FOUNDATION) for source in sources]


# From a typed move to the legal one that it stands for


def read_typed(text: str) -> "TypedMove":
    with no_fork:
        from yukon_solver.notation.moves import read_move  # slow to import

    return read_move(text)


def resolve(typed: "TypedMove", board: Position, *, take_back: bool = False) -> Move:
    """Only a broken rule is an `IllegalMoveError`. A move that is unclear is an `InputError`."""
    if typed.source == FOUNDATION:
        if not take_back:
            advice = "hint, verify, deal and play allow that with --take-back"
            raise InputError(f"{typed} takes a card back from a foundation", advice)
        make_take_back(list(board.columns), list(board.left), typed.target, typed.rank)
        return Move(FOUNDATION, 1, typed.target)
    counts = _counts_meant(typed, typed.source, board)
    moves = [Move(typed.source, count, typed.target, typed.turns_up) for count in counts]
    make_move(list(board.columns), list(board.left), moves[0])  # if one is legal, all are
    if len(moves) > 1:
        rank = moved_rank(board, moves[0])
        named = (replace(typed, rank=rank, copy=copy) for copy in range(1, len(moves) + 1))
        raise InputError(
            f"{typed} could be {' or '.join(map(str, moves))}; say which, or name the card, "
            f"counting from the column's top card: {' or '.join(map(str, named))}"
        )
    return moves[0]


def _counts_meant(typed: "TypedMove", source: int, board: Position) -> list[int]:
    """Never empty: where no count fits, one that lets the rules say what is wrong."""
    target, rank = typed.target, typed.rank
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
