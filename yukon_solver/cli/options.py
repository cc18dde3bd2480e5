"""The options that several commands share."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from yukon_solver.cli.terminal import notes
from yukon_solver.errors import InputError
from yukon_solver.game.game import Game, open_game, read_number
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
    is_given: bool  # or else it is a random deal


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
    """Gives the command a `position` argument: a random deal, if it may be and is left out."""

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
        is_given = bool(seed or board or position or after)
        if not required and not is_given:
            seed = (str(int.from_bytes(os.urandom(4))),)
        if len(seed + board + position) != 1:
            raise InputError(ONE_POSITION)
        files = (*board, *(moves[1:] for moves in after if moves.startswith("@")))
        if [*files, others.get("moves_file")].count("-") > 1:
            raise InputError("standard input can hold the board or the moves, but not both")
        game, notices = open_game(
            seed=seed[0] if seed else None,
            board=_text_of(board[0]) if board else "".join(position),
            after=(_text_of(moves[1:]) if moves.startswith("@") else moves for moves in after),
            take_back=take_back,
            face_down=face_down,
            ignore_suits=ignore_suits,
        )
        notes(notices)
        name = Path(board[0]).name if board and board[0] != "-" else "Your game"
        title = f"Seed {game.seed}" if seed else name
        title += f", after move {len(game.moves)}" if game.moves else ""
        return command(position=Position(game, files, title, is_given), **others)

    return with_position


def _text_of(file: str) -> str:
    from yukon_solver.notation.files import read_text  # slow to import

    return read_text(file)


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
        nodes = None if node_limit is None else read_number(node_limit, "the node limit")
        return command(limits=Limits(time_limit, memory, jobs, nodes), **others)

    return with_limits
