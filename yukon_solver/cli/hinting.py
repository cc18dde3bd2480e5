"""The hint command."""

from functools import partial

import click

from yukon_solver.advice.hints import hint_for
from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.options import (
    Position,
    house_options,
    json_option,
    limit_options,
    position_options,
)
from yukon_solver.cli.output import show, show_json
from yukon_solver.cli.waiting import working
from yukon_solver.game.result import Verdict
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.render.hints import hint_text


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
