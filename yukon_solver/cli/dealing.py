"""The deal command."""

import click

from yukon_solver.cli.exits import Exit
from yukon_solver.cli.options import Position, house_options, json_option, position_options
from yukon_solver.cli.output import show, show_json
from yukon_solver.render.boards import draw_board


@click.command("deal")
@house_options
@position_options
@json_option
def deal_command(position: Position, as_json: bool) -> Exit:
    """Show a board without solving it. --board reads the output back."""
    game = position.game
    if as_json:
        show_json(game.to_dict())
    else:
        title = f"{position.title}\n" if game.seed is not None else ""
        show(title + draw_board(game.board))
    return Exit.ANSWERED
