"""The cnf command."""

import click

from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.options import Position, limit_options, position_options
from yukon_solver.cli.output import notice, show
from yukon_solver.cli.waiting import working
from yukon_solver.game.board import face_up
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Limits
from yukon_solver.render.formulas import formula_for_win, formula_text


@click.command("cnf")
@position_options
@click.option(
    "--within",
    type=int,
    metavar="N",
    help="The most tableau moves.  [default: one less than the shortest win found]",
)
@limit_options
def cnf_command(position: Position, within: int | None, limits: Limits) -> Exit:
    """Write a formula with which a SAT solver can check par.

    It is in DIMACS, and satisfiable just when the position can be won within N tableau moves. This
    checks par, not "unwinnable".
    """
    if within is not None:
        show(formula_text(face_up(position.game.board), within))
        return Exit.ANSWERED
    with working(limits) as engine:
        result = engine.solve(position.game.to_solve)
    if result.verdict is Verdict.UNKNOWN:
        notice("No win was found within the limits. Raise them, or give --within N.")
    else:
        show(formula_for_win(result))
    return exit_after_search(engine.stop, unknown=result.verdict is Verdict.UNKNOWN)
