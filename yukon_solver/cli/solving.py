"""The command without a name, which solves a position."""

import click

from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.options import FILE, Position, json_option, limit_options, position_options
from yukon_solver.cli.output import show, show_json, write_page
from yukon_solver.cli.waiting import working
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Limits
from yukon_solver.outputs import Outputs
from yukon_solver.render.solutions import solution_text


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
        from yukon_solver.render.pages import solution_page

        with outputs.until(engine.stop):
            write_page(outputs, html, solution_page(result, position.title, quick=quick))
    if as_json:
        show_json(result.to_dict())
    else:
        show(solution_text(result, quick=quick, steps=steps), aside=outputs.takes_standard_output)
    return exit_after_search(engine.stop, unknown=result.verdict is Verdict.UNKNOWN)
