"""The commands that advise a player: `hint` and `analyze`."""

from functools import partial

import click

from yukon_solver.advice.analysis import analysis_of
from yukon_solver.advice.hints import hint_for
from yukon_solver.cli.options import (
    Position,
    house_options,
    json_option,
    limit_options,
    position_options,
)
from yukon_solver.cli.terminal import Exit, exit_after_search, show, show_json, working
from yukon_solver.game.result import Verdict
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.render.coaching import analysis_text, hint_text


@click.command("hint")
@house_options
@position_options
@partial(limit_options, seconds=HINT_SECONDS)
@json_option
def hint_command(position: Position, limits: Limits, as_json: bool) -> Exit:
    """Say what to play, why, and what to avoid."""
    with working(limits) as engine:
        hint = hint_for(position.game, engine)
    if as_json:
        show_json(hint.to_dict())
    else:
        show(hint_text(hint))
    return exit_after_search(engine.stop, unknown=hint.verdict is Verdict.UNKNOWN and not hint.move)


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
