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
from yukon_solver.game.board import board_in
from yukon_solver.game.house.face_down import AnyBoard
from yukon_solver.game.house.games import Game
from yukon_solver.game.house.rules import House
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
    game: Game  # with the moves of --after
    files: tuple[str, ...]  # that it was read from
    title: str


def house_options(command: Command) -> Command:
    """Goes above `position_options`, which takes the flags."""
    take_back = click.option(
        "--take-back", is_flag=True, help="House rule: cards may come back from the foundations."
    )
    face_down = click.option(
        "--face-down", is_flag=True, help="House rule: some cards are dealt face down."
    )
    return take_back(face_down(command))


def position_options(command: Command, *, required: bool = True) -> Command:
    """Gives the command a `position` argument: only the `House`, if it may be and is left out."""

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
        take_back: bool = False,
        face_down: bool = False,
        **others: Any,
    ) -> Any:
        house = House(take_back, face_down)
        if not required and not seed + board + position + after:
            return command(position=house, **others)
        if len(seed + board + position) != 1:
            raise InputError(ONE_POSITION)
        files = (*board, *(moves[1:] for moves in after if moves.startswith("@")))
        if [*files, others.get("moves_file")].count("-") > 1:
            raise InputError("standard input can hold the board or the moves, but not both")
        if seed:
            origin: AnyBoard | int = _number(seed[0])
            title = f"Seed {origin}"
        else:
            text = _readers().read_text(board[0]) if board else position[0]
            origin = _board_in(text, house, ignore_suits)
            title = Path(board[0]).name if board and board[0] != "-" else "Your game"
        game = Game.begun(origin, house)
        game = _readers().after_moves(game, after) if after else game
        title += f", after move {len(game.moves)}" if game.moves else ""
        return command(position=Position(game, files, title), **others)

    return with_position


def _board_in(text: str, house: House, ignore_suits: bool) -> AnyBoard:
    read = functools.partial(_readers().board_in, house=house) if house.face_down else board_in
    board, notices = read(text, ignore_suits=ignore_suits)
    notes(notices)
    return board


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
