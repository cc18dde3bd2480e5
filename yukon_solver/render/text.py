"""Paragraphs and boards that fit a terminal."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from click import style

from yukon_solver.deck import COLUMN_NUMBERS, FOUNDATION, foundation_names, rank_name
from yukon_solver.game.board import Board, Place
from yukon_solver.game.rules import Move, moved_rank

WIDTH = 80
GLUE = "\N{NO-BREAK SPACE}"


def wrapped(text: str, indent: int = 0, *, bold: bool = False) -> str:
    """Lines after the first are indented. A move or a board is never split."""
    lines = textwrap.wrap(
        text, WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False, break_long_words=False
    )
    return "\n".join(style(line, bold=True) if bold else line for line in lines).replace(GLUE, " ")


def in_brackets(moves: Sequence[Move]) -> str:
    """As `--after` takes them. A long list gets several brackets, since `wrapped` splits none."""
    groups = textwrap.wrap(" ".join(map(str, moves)), WIDTH - 10, break_on_hyphens=False)
    return " ".join(f"[{group.replace(' ', GLUE)}]" for group in groups)


def sections(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


# A board as it lies on the table. `--board` reads this back.

CELL = 5


def draw_board(board: Board, stuck: Iterable[Place] = ()) -> str:
    cells = _cells(board)
    for column, place in stuck:
        marked = cells[column - 1][place - 1].removesuffix(" ") + "!"
        cells[column - 1][place - 1] = style(marked, fg="red", bold=True)
    return _drawn(foundation_names(board.foundations), cells)


def draw_move(before: Board, move: Move) -> str:
    """The board after a move, with the moved cards in brackets."""
    board = before.play(move)
    foundations, cells = foundation_names(board.foundations).split(), _cells(board)
    if move.target == FOUNDATION:
        pile = before.foundations.index(moved_rank(before, move) - 1)
        foundations[pile] = _marked(foundations[pile])
    else:
        column = cells[move.target - 1]
        column[-move.count :] = [_marked(cell.strip(), CELL) for cell in column[-move.count :]]
    return _drawn(" ".join(foundations), cells)


def _cells(board: Board) -> list[list[str]]:
    return [[_cell(rank_name(rank)) for rank in column] for column in board.columns]


def _cell(text: str) -> str:
    return f"{text} ".rjust(CELL)


def _marked(name: str, width: int = 0) -> str:
    return style(f"[{name}]".rjust(width), fg="yellow", bold=True)


def _drawn(foundations: str, cells: list[list[str]]) -> str:
    header = "".join(_cell(str(number)) for number in COLUMN_NUMBERS).rstrip()
    rule = "-" * (len(header) - 1)
    rows = ("".join(row).rstrip() for row in zip_longest(*cells, fillvalue=_cell("")))
    frame = (style(header, dim=True), style(f"  {rule}", dim=True))
    return "\n".join((f"Foundations: {foundations}", *frame, *rows))
