"""The command without a name, which solves a position, and `deal`, which only shows one."""

import click

from yukon_solver.cli.options import (
    FILE,
    Position,
    house_options,
    json_option,
    limit_options,
    position_options,
)
from yukon_solver.cli.terminal import Exit, exit_after_search, show, show_json, working, write_page
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Limits
from yukon_solver.outputs import Outputs
from yukon_solver.render.solutions import solution_text
from yukon_solver.render.text import draw_board


@click.command("solve")
@position_options
@limit_options
@click.option("--quick", is_flag=True, help="Stop at the first win found.")
@click.option("--steps", is_flag=True, help="Show the board after each move.")
@click.option(
    "--html", metavar="FILE", type=FILE, help="Also write a page that replays the solution."
)
@json_option
def solve_command(
    position: Position, limits: Limits, quick: bool, steps: bool, html: str | None, as_json: bool
) -> Exit:
    outputs = Outputs(html, as_json=as_json, inputs=position.files)
    with working(limits) as engine:
        result = engine.solve(position.game.to_solve, quick=quick)
    if html:
        from yukon_solver.render.web import solution_page

        with outputs.until(engine.stop):
            write_page(outputs, html, solution_page(result, position.title, quick=quick))
    if as_json:
        show_json(result.to_dict())
    else:
        show(solution_text(result, quick=quick, steps=steps), aside=outputs.takes_standard_output)
    return exit_after_search(engine.stop, unknown=result.verdict is Verdict.UNKNOWN)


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
