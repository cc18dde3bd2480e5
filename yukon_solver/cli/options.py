"""The options that several commands share."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from yukon_solver.cli.output import notes
from yukon_solver.deck import MAX_SEED
from yukon_solver.errors import InputError
from yukon_solver.game.board import Board, Move, board_in
from yukon_solver.game.deals import deal
from yukon_solver.game.rules import play_all
from yukon_solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits

Command = Callable[..., Any]
ONE_POSITION = "give exactly one of --seed N, --board FILE and --position BOARD"

FILE = click.Path(readable=False, allow_dash=True)  # checks nothing, but lets a shell complete it

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
csv_option = click.option(
    "--csv", metavar="FILE", type=FILE, help="Also write a row for each deal."
)
jsonl_option = click.option(
    "--jsonl",
    metavar="FILE",
    type=FILE,
    help="Also write a line of JSON for each deal, with its moves.",
)


@dataclass(frozen=True)
class Position:
    origin: Board | int  # as it was given
    after: tuple[Move, ...]
    board: Board  # once those moves are made
    files: tuple[str, ...]  # that it was read from
    title: str

    @property
    def seed(self) -> int | None:
        """That of the very board, so none once it has been played on."""
        return self.origin if isinstance(self.origin, int) and not self.after else None

    @property
    def start(self) -> Board | int:
        return self.board if self.seed is None else self.seed


def position_options(command: Command, *, required: bool = True) -> Command:
    """Gives the command a `position` argument."""

    @click.option("--seed", metavar="N", multiple=True, help="The deal with this number.")
    @click.option(
        "--board", metavar="FILE", type=FILE, multiple=True, help="A board in a file; - for stdin."
    )
    @click.option("--position", metavar="BOARD", multiple=True, help="A board like KJQ//K////.")
    @click.option(
        "--after", metavar="MOVES", multiple=True, help="Make these moves first; or @FILE."
    )
    @click.option("--ignore-suits", is_flag=True, help="Read a board of mixed suits as one suit.")
    @functools.wraps(command)
    def with_position(
        seed: tuple[str, ...],
        board: tuple[str, ...],
        position: tuple[str, ...],
        after: tuple[str, ...],
        ignore_suits: bool,
        **others: Any,
    ) -> Any:
        if not required and not seed + board + position + after:
            return command(position=None, **others)
        if len(seed + board + position) != 1:
            raise InputError(ONE_POSITION)
        files = (*board, *(moves[1:] for moves in after if moves.startswith("@")))
        if [*files, others.get("moves_file")].count("-") > 1:
            raise InputError("standard input can hold the board or the moves, but not both")
        if seed:
            origin: Board | int = _number(seed[0])
            title = f"Seed {origin}"
        else:
            origin = _board_in(
                _readers().read_text(board[0]) if board else position[0], ignore_suits
            )
            title = Path(board[0]).name if board and board[0] != "-" else "Your game"
        return command(position=_continued(origin, after, files, title), **others)

    return with_position


def _board_in(text: str, ignore_suits: bool) -> Board:
    board, notices = board_in(text, ignore_suits=ignore_suits)
    notes(notices)
    return board


def _continued(
    origin: Board | int, after: tuple[str, ...], files: tuple[str, ...], title: str
) -> Position:
    board = origin if isinstance(origin, Board) else deal(origin)
    made = _readers().moves_after(board, after) if after else ()
    title += f", after move {len(made)}" if made else ""
    return Position(origin, made, play_all(board, made), files, title)


def _number(text: str, what: str = "a seed") -> int:
    is_plain = text.isascii() and text.isdigit() and len(text) < len(str(MAX_SEED))
    return int(text if is_plain else _readers().read_seed(text, what))


def _readers() -> ModuleType:
    from yukon_solver.cli import typed  # slow to import

    return typed


def limit_options(command: Command, *, seconds: float = DEFAULT_SECONDS) -> Command:
    """Gives the command a `limits` argument."""

    @click.option(
        "--time-limit",
        type=float,
        default=seconds,
        metavar="S",
        help=f"Seconds to search, or inf.  [default: {seconds:g}]",
    )
    @click.option(
        "--node-limit", metavar="N", help="Nodes to search: a limit that repeats exactly."
    )
    @click.option(
        "--memory",
        type=float,
        default=DEFAULT_MEGABYTES,
        metavar="MB",
        help=f"Megabytes for all threads together.  [default: {DEFAULT_MEGABYTES}]",
    )
    @click.option("--jobs", type=int, metavar="N", help="Most threads.  [default: all processors]")
    @functools.wraps(command)
    def with_limits(
        time_limit: float, node_limit: str | None, memory: float, jobs: int | None, **others: Any
    ) -> Any:
        nodes = None if node_limit is None else _number(node_limit, "the node limit")
        return command(limits=Limits(time_limit, memory, jobs, nodes), **others)

    return with_limits
