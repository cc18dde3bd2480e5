"""The commands for one position."""

from functools import partial

import click

from yukon_solver.advice.analysis import analyze_job, need_of
from yukon_solver.advice.hints import hint_job
from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.options import FILE, Position, json_option, limit_options, position_options
from yukon_solver.cli.output import show, show_json, write_page
from yukon_solver.cli.waiting import working
from yukon_solver.deals import json_seed
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.outputs import Outputs
from yukon_solver.render.boards import draw_board
from yukon_solver.render.grades import analysis_text
from yukon_solver.render.hints import hint_text
from yukon_solver.render.solutions import solution_text
from yukon_solver.result import Verdict
from yukon_solver.search.job import Need
from yukon_solver.solver import solve_job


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
    with working(limits, Need.VERDICTS if quick else Need.PAR) as job:
        result = solve_job(position.start, job, quick=quick)
    if html:
        from yukon_solver.render.pages import solution_page

        with outputs.until(job.stop):
            write_page(outputs, html, solution_page(result, position.title, quick=quick))
    if as_json:
        show_json(result.to_dict())
    else:
        show(solution_text(result, quick=quick, steps=steps), aside=outputs.takes_standard_output)
    return exit_after_search(job.stop, unknown=result.verdict is Verdict.UNKNOWN)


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


@click.command("hint")
@position_options
@partial(limit_options, seconds=HINT_SECONDS)
@json_option
def hint_command(position: Position, limits: Limits, as_json: bool) -> Exit:
    """Say what to play, why, and what to avoid."""
    with working(limits, Need.PAR) as job:
        hint = hint_job(position.start, job)
    if as_json:
        show_json(hint.to_dict())
    else:
        show(hint_text(hint))
    return exit_after_search(job.stop, unknown=hint.position.verdict is Verdict.UNKNOWN)


@click.command("analyze")
@position_options
@limit_options
@json_option
def analyze_command(position: Position, limits: Limits, as_json: bool) -> Exit:
    """List every legal move with what it costs, best first."""
    with working(limits, need_of(position.board)) as job:
        analysis = analyze_job(position.start, job)
    if as_json:
        show_json(analysis.to_dict())
    else:
        show(analysis_text(analysis))
    return exit_after_search(job.stop, unknown=analysis.position.verdict is Verdict.UNKNOWN)
