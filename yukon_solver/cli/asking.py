"""The ask command."""

import sys
from functools import partial

import click
from click.core import ParameterSource

from yukon_solver.ask.answers import answer_line
from yukon_solver.ask.lines import lines_of
from yukon_solver.ask.stream import answers
from yukon_solver.cli.exits import Exit
from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.cli.options import limit_options
from yukon_solver.engine.door import ALL_PARTS, prepare
from yukon_solver.limits import HINT_SECONDS, Limits


@click.command("ask")
@limit_options
def ask_command(limits: Limits) -> Exit:
    """Answer a program's questions: a line of JSON out for each line in.

    \b
    {"id": 1, "command": "hint", "seed": 1, "after": "6-4"}

    The commands are solve, hint, analyze, verify, deal and risk. The time and node limits are for
    each question, and a hint has 2 seconds by default.
    """
    source = click.get_current_context().get_parameter_source("time_limit")
    hint_seconds = HINT_SECONDS if source is ParameterSource.DEFAULT else limits.seconds
    # Python cannot end while a thread waits on its own sys.stdin.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    with stop_on_interrupt() as stop:
        prepare(ALL_PARTS, stop)
        each = limits.shared_by(limits.threads)
        answer = partial(answer_line, limits=each, hint_seconds=hint_seconds, stop=stop)
        try:
            for text in answers(lines_of(stream), answer, limits.threads, stop):
                click.echo(text)
            return Exit.INTERRUPTED if stop.is_set() else Exit.ANSWERED
        finally:
            stop.set()
