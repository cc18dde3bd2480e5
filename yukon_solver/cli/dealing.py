"""The deal command."""

import click

from yukon_solver.cli.exits import Exit
from yukon_solver.cli.options import Position, json_option, position_options
from yukon_solver.cli.output import show, show_json
from yukon_solver.game.deals import json_seed
from yukon_solver.render.boards import draw_board


@click.command("deal")
@position_options
@json_option
def deal_command(position: Position, as_json: bool) -> Exit:
    """Show a board without solving it. --board reads the output back."""
    if as_json:
        show_json({"seed": json_seed(position.seed), "board": str(position.board)})
    else:
        title = f"{position.title}\n" if isinstance(position.origin, int) else ""
        show(title + draw_board(position.board))
    return Exit.ANSWERED
