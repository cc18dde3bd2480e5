"""The commands that check an answer: `verify` for a win, and `cnf` for par."""

import click

from yukon_solver.advice.reviews import check_length, review_of
from yukon_solver.cli.options import (
    FILE,
    Position,
    house_options,
    json_option,
    limit_options,
    position_options,
)
from yukon_solver.cli.terminal import (
    Exit,
    exit_after_search,
    notes,
    notice,
    show,
    show_json,
    working,
    write_page,
)
from yukon_solver.game.board import face_up
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Limits
from yukon_solver.notation.files import read_text
from yukon_solver.notation.moves import read_moves
from yukon_solver.outputs import Outputs
from yukon_solver.render.formulas import formula_for_win, formula_text
from yukon_solver.render.reviewing import replay_text, review_text
from yukon_solver.render.web import game_page


@click.command("verify")
@click.argument("moves_file", metavar="MOVES-FILE", type=FILE)
@house_options
@position_options
@click.option("--review", is_flag=True, help="Also grade each move, within the limits.")
@click.option("--html", metavar="FILE", type=FILE, help="Also write a page that replays the game.")
@limit_options
@json_option
def verify_command(
    moves_file: str,
    position: Position,
    review: bool,
    html: str | None,
    limits: Limits,
    as_json: bool,
) -> Exit:
    """Replay a move list with the plain rules.

    MOVES-FILE holds the solver's text or JSON, or typed moves such as: 3-5 2-7x4 3-f auto
    """
    outputs = Outputs(html, as_json=as_json, inputs=(moves_file, *position.files))
    typed = read_moves(read_text(moves_file))
    notes(typed.notices)
    played, graded, stop = position.game.from_here().replay(typed), None, None
    if review or html:
        check_length(played)
    if review:
        with working(limits) as engine:
            graded, stop = review_of(played, engine), engine.stop
    if html:
        with outputs.until(stop):
            write_page(outputs, html, game_page(played, graded, position.title))
    if as_json:
        show_json((graded or played).to_dict())
    else:
        text = review_text(graded) if graded else replay_text(played)
        show(text, aside=outputs.takes_standard_output)
    if stop and stop.is_set():
        return Exit.INTERRUPTED
    return Exit.ANSWERED if played.won else Exit.NOT_A_WIN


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
