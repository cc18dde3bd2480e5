"""A position as its player sees it, as an immutable value, and where one comes from."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate, chain, islice
from numbers import Integral
from typing import NamedTuple

from yukon_solver import deck
from yukon_solver.deck import ACE, COLUMNS, COPIES, HIDDEN, KING, LETTERS, MAX_SEED, RANKS, Columns
from yukon_solver.errors import InputError
from yukon_solver.forks import no_fork
from yukon_solver.game import rules
from yukon_solver.game.rules import Move

TABLE_STYLE = "display:inline-block;padding:4px;text-align:center;background:#17603f;color:white"
CARD_STYLE = "width:40px;font:bold 14px/20px sans-serif;border-radius:4px;box-shadow:0 0 2px black"

log = logging.getLogger(__name__)


class Place(NamedTuple):
    """Where a card lies. Both count from 1, `place` from the bottom; place 0 is the table."""

    column: int
    place: int

    @property
    def above(self) -> "Place":
        return Place(self.column, self.place + 1)

    @property
    def beneath(self) -> "Place":
        return Place(self.column, self.place - 1)


class Board:
    """Seven columns of ranks (1 to 13), each bottom card first.

    Whatever is missing from the columns is on the foundations. `str` gives the one-line form.
    """

    # It is no dataclass, since pandas would take that apart.
    columns: Columns
    left: tuple[int, ...]  # by rank, the cards in the columns, face up or down

    def __init__(self, columns: Columns) -> None:
        self._fill(columns, None, RANKS)

    def _fill(self, given: Columns, tops: tuple[int, ...] | None, ranks: Sequence[int]) -> None:
        columns = tuple(map(tuple, given))
        if len(columns) != COLUMNS:
            raise InputError(f"there are {len(columns)} columns, not {COLUMNS}")
        for rank in set(chain(*columns)).difference(ranks):
            raise InputError(f"{rank!r} is not a rank from {ACE} to {KING}")
        if fault := deck.position_fault(columns, tops):
            raise InputError(fault)
        left = deck.census(columns) if tops is None else deck.left_by(tops)
        self.__dict__.update(columns=tuple(tuple(map(int, it)) for it in columns), left=left)

    @classmethod
    def parse(cls, text: str, *, ignore_suits: bool = False) -> "Board":
        """Read a board in any form that `--board` reads, or raise an `InputError` saying why.

        Whatever was skipped or assumed is logged, at level INFO.
        """
        face_down = issubclass(cls, FaceDownBoard)
        board, notices = read_position(text, face_down=face_down, ignore_suits=ignore_suits)
        for notice in notices:
            log.info(notice)
        return board

    @property
    def cards_left(self) -> int:
        """How many cards are not yet on a foundation."""
        return sum(self.left)

    @property
    def foundations(self) -> tuple[int, ...]:
        """The rank that each foundation shows, highest first; 0 for an empty one."""
        return deck.foundations_beside(self.left)

    @property
    def hidden(self) -> int:
        """How many cards are face down."""
        return sum(column.count(HIDDEN) for column in self.columns)

    @property
    def unseen(self) -> tuple[int, ...]:
        """By rank, how many cards are face down."""
        return tuple(map(int.__sub__, self.left, deck.census(self.columns)))

    def rank_at(self, card: Place) -> int:
        return self.columns[card.column - 1][card.place - 1]

    def top_of(self, column: int) -> Place:
        return Place(column, len(self.columns[column - 1]))

    def places_of(self, rank: int) -> list[Place]:
        cards = (
            (n, *it) for n, column in enumerate(self.columns, 1) for it in enumerate(column, 1)
        )
        return [Place(number, place) for number, place, found in cards if found == rank]

    def legal_moves(self) -> list[Move]:
        """Every legal move, counting each empty column apart and shifts of a bottom King too.

        >>> [str(move) for move in Board.parse("KQ/KQ/K/K///").legal_moves()][:3]
        ['1-f', '1-3x1', '1-4x1']
        """
        return rules.legal_moves(self.columns, self.left)

    def play(self, move: Move) -> "Board":
        """The board after a move. An illegal one raises an `InputError` that names the rule.

        >>> Board.parse("KTJ/Q/////").play(Move(1, 1, 2))
        Board.parse('KT/QJ/////')
        """
        columns, left = list(self.columns), list(self.left)
        rules.make_move(columns, left, move)
        return self._unchecked(columns, left)

    def after(self, move: Move) -> "Board":
        """Like `play`, under any house rules. It turns up a card only if the move names it."""
        if move.is_take_back:
            columns, left = list(self.columns), list(self.left)
            rules.make_take_back(columns, left, move.target)
            return self._unchecked(columns, left)
        board = Board.play(self, move)
        if not move.turns_up:
            return board
        columns = list(board.columns)
        columns[move.column - 1] = (*columns[move.column - 1][:-1], move.turns_up)
        return as_seen(tuple(columns), board.foundations)

    def naming_turned_card(self, move: Move, dealt: "Board | None" = None) -> Move:
        """A legal move with the card that it turns up, as it says itself or as the deal has it."""
        bare, rank = replace(move, turns_up=None), move.turns_up
        if not rules.turns_up(self, move):
            if rank:
                raise InputError(f"{move} names a card that turns up, but that move turns up none")
            return move
        if dealt:
            rank = dealt.rank_at(Place(move.column, self.columns[move.column - 1].count(HIDDEN)))
        if not rank:
            raise InputError(f"{bare} turns up a card; say which, as in {bare}=Q")
        name = deck.rank_name(rank)
        if move.turns_up not in (None, rank):
            raise InputError(f"{move} names the wrong card: the {name} turns up")
        if not self.unseen[rank]:
            raise InputError(f"{move}: no {name} can turn up, as all four have been seen")
        return replace(move, turns_up=rank)

    def _unchecked(self, columns: list[tuple[int, ...]], left: list[int]) -> "Board":
        """A legal move keeps the cards adding up, so they need not be counted."""
        board = object.__new__(type(self))
        board.__dict__["columns"], board.__dict__["left"] = tuple(columns), tuple(left)
        return board

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a board is immutable")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.columns)

    def __str__(self) -> str:
        return deck.one_line(self.columns)

    def _repr_html_(self) -> str:
        """How a notebook draws it."""
        homes = "".join(_drawn_card(top) for top in self.foundations)
        columns = (f"{n}{''.join(map(_drawn_card, it))}" for n, it in enumerate(self.columns, 1))
        piles = "".join(f'<div style="width:40px">{column}</div>' for column in columns)
        row = '<div style="display:flex;gap:4px;margin:4px">'
        return f'<div style="{TABLE_STYLE}">{row}{homes}</div>{row}{piles}</div></div>'

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"


class FaceDownBoard(Board):
    """A board with face-down cards, whose rank is 14. It does not know them, so nothing can peek.

    >>> FaceDownBoard.parse("K Q J / ?? Q / K / / / / +KQJT")
    FaceDownBoard.parse('KQJ/XQ/K////+KQJT')
    """

    def __init__(self, columns: Columns, foundations: Sequence[int] = ()) -> None:
        if len(foundations) > COPIES or not set(foundations) <= {0, *RANKS}:
            raise InputError(f"there are {COPIES} foundations; give the top card of each")
        self._fill(columns, deck.foundation_tops(foundations), [*RANKS, HIDDEN])

    def play(self, move: Move) -> Board:
        """A move that turns up a card must name it."""
        Board.play(self, move)
        return self.after(self.naming_turned_card(move))

    def __str__(self) -> str:
        tops = "".join(LETTERS[top] for top in self.foundations if top)
        return deck.one_line(self.columns) + (f"+{tops}" if tops else "")


def _drawn_card(rank: int) -> str:
    colour = {0: "none", HIDDEN: "#27498f"}.get(rank, "white")
    text = f"{deck.rank_name(rank)}&spades;" if rank in RANKS else "&nbsp;"
    return f'<div style="{CARD_STYLE};color:black;background:{colour}">{text}</div>'


def as_seen(columns: Columns, foundations: Sequence[int] | None) -> Board:
    """Once every card is up, it is a board of our own game."""
    if HIDDEN in chain(*columns):
        return FaceDownBoard(columns, foundations or ())
    return Board(columns)


def face_up(board: Board) -> Board:
    """For work that needs every card."""
    if board.hidden:
        raise InputError("that needs every card face up; hint can advise until then")
    return board


def positions(board: Board, moves: Iterable[Move]) -> Iterator[Board]:
    """The board before the first move and after each one."""
    return accumulate(moves, Board.after, initial=board)


def play_all(board: Board, moves: Iterable[Move]) -> Board:
    return reduce(Board.after, moves, board)


def deal(seed: int) -> Board:
    """The deal of a seed from 0 to 2**64 - 1: the same on every platform and in every release."""
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    cards, state = list(RANKS) * COPIES, int(seed)
    for place in range(deck.DECK_SIZE - 1, 0, -1):  # the recipe is frozen: see docs/rules.md
        state = (state + 0x9E3779B97F4A7C15) & MAX_SEED  # SplitMix64
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MAX_SEED
        other = (((mixed ^ (mixed >> 31)) >> 32) * (place + 1)) >> 32
        cards[place], cards[other] = cards[other], cards[place]
    dealt = iter(cards)
    return Board(tuple(tuple(islice(dealt, height)) for height in deck.DEALT_HEIGHTS))


def turned_down(dealt: Board) -> Board:
    """A fresh deal, with the bottom 0 to 6 cards of its columns face down."""
    return FaceDownBoard(tuple((HIDDEN,) * n + it[n:] for n, it in enumerate(dealt.columns)))


def board_and_seed(start: Board | int) -> tuple[Board, int | None]:
    """What the library's functions take: a board with every card up, or the seed of one."""
    if isinstance(start, Board):
        return face_up(start), None
    if not isinstance(start, Integral):
        raise TypeError(f"expected a Board or a seed, not {type(start).__name__}")
    return deal(start), int(start)


def read_position(
    text: str, *, face_down: bool = False, ignore_suits: bool = False
) -> tuple[Board, tuple[str, ...]]:
    """The board that a text gives, or that the game in an address has reached, and notices."""
    if deck.ONE_LINE.fullmatch(text) and not deck.count_fault(columns := deck.from_one_line(text)):
        return Board(columns), deck.missing_cards_notices(columns)
    with no_fork:  # the forgiving readers are slow to import
        from yukon_solver.notation.boards import read_board
        from yukon_solver.notation.moves import read_address, read_moves
        from yukon_solver.notation.numbers import read_seed

    game = read_address(text) or {"board": text}
    if "face-down" in game and not face_down:
        raise InputError("that game has face-down cards", "hint --face-down takes it")
    notices: tuple[str, ...] = ()
    if dealt := deal(read_seed(game["seed"])) if "seed" in game else None:
        board = turned_down(dealt) if "face-down" in game else dealt
    else:
        reading = read_board(game["board"], face_down=face_down, ignore_suits=ignore_suits)
        board, notices = as_seen(reading.columns, reading.foundations), reading.notices
    typed = read_moves(game.get("moves", ""))
    for entry in typed.moves:
        move = rules.resolve(entry, board, take_back="take-back" in game)
        board = board.after(board.naming_turned_card(move, dealt))
    return play_all(board, rules.finishing_moves(face_up(board)) if typed.auto else ()), notices
