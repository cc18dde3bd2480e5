"""The analyze command."""

import click

from yukon_solver.advice.analysis import analysis_of
from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.options import Position, json_option, limit_options, position_options
from yukon_solver.cli.output import show, show_json
from yukon_solver.cli.waiting import working
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Limits
from yukon_solver.render.grades import analysis_text


@click.command("analyze")
@position_options
@limit_options
@json_option
def analyze_command(position: Position, limits: Limits, as_json: bool) -> Exit:
    """List every legal move with what it costs, best first."""
    with working(limits) as engine:
        analysis = analysis_of(position.game.to_solve, engine)
    if as_json:
        show_json(analysis.to_dict())
    else:
        show(analysis_text(analysis))
    return exit_after_search(engine.stop, unknown=analysis.position.verdict is Verdict.UNKNOWN)
