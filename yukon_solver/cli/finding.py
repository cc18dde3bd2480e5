"""The find command."""

from collections.abc import Iterator

import click
from click.core import ParameterSource
from tqdm import tqdm

from yukon_solver.batch.finding import Candidate, Hunt, Wish
from yukon_solver.batch.finds import FindSheets
from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.cli.options import csv_option, json_option, jsonl_option, limit_options
from yukon_solver.cli.output import notice, show, show_json
from yukon_solver.errors import InputError
from yukon_solver.limits import Clock, Limits
from yukon_solver.notation.numbers import read_par_range, read_percent_range, read_seed
from yukon_solver.render.finds import found_line, going_on, hunt_text, tally

QUIET_SECONDS = 5  # without a find, before a notice; each next one waits twice as long


@click.command("find")
@click.option("--from", "first", metavar="SEED", default="1", help="Start here.  [default: 1]")
@click.option("--count", type=click.IntRange(1), default=10, help="How many.  [default: 10]")
@click.option("--par", metavar="A-B", help="The fewest tableau moves that win, such as 0-5.")
@click.option("--risk", metavar="A-B", help="The percentage of games that a careless player loses.")
@csv_option
@jsonl_option
@limit_options
@json_option
def find_command(
    first: str,
    count: int,
    par: str | None,
    risk: str | None,
    csv: str | None,
    jsonl: str | None,
    limits: Limits,
    as_json: bool,
) -> Exit:
    """List the first seeds that fit a range of par or risk.

    A range includes its ends. The time and node limits are for each deal.
    """
    if par is None and risk is None:
        raise InputError("say what to find, with --par A-B, --risk A-B or both")
    pars = None if par is None else read_par_range(par)
    wish = Wish(pars, None if risk is None else read_percent_range(risk), solutions=bool(jsonl))
    hunt = Hunt(read_seed(first), count, wish)
    sheets = FindSheets(hunt, csv, jsonl, as_json=as_json)
    outputs, aside = sheets.outputs, sheets.outputs.takes_standard_output
    with stop_on_interrupt() as stop, outputs.until(stop):
        sheets.open()
        for found in _with_progress(hunt, hunt.candidates(limits, stop)):
            sheets.write(found)
            if not as_json:
                with outputs.despite_a_closed_pipe():
                    show(found_line(found), aside=aside)
    advice = going_on(hunt, _typed_options() | sheets.options_to_go_on())
    if as_json:
        show_json(hunt.to_dict())
        if stop.is_set():
            notice(f"Interrupted. {advice}")
    else:
        show(f"{hunt_text(hunt)}\n{advice}", aside=aside)
    return exit_after_search(stop, unknown=bool(hunt.undecided))


def _typed_options() -> dict[str, str]:
    """Those of this command line that take a value."""
    context = click.get_current_context()
    return {
        option.opts[0]: str(context.params[option.name])
        for option in context.command.params
        if option.name
        and option.name != "as_json"
        and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE
    }


def _with_progress(hunt: Hunt, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    """The candidates that fit. Off a terminal, a long silence gets a notice in place of the bar."""
    quiet, patience = Clock(QUIET_SECONDS), QUIET_SECONDS
    with tqdm(total=hunt.wanted, unit=" deals", leave=False, disable=None, miniters=0) as bar:
        for found in candidates:
            bar.set_postfix_str(f"{hunt.tried:,} seeds tried", refresh=False)
            bar.update(1 if found.fits else 0)
            if found.fits:
                with bar.external_write_mode():
                    yield found
                quiet = Clock(patience)
            elif quiet.expired and bar.disable:
                notice(f"Note: {tally(hunt)} so far. Ctrl-C stops.")
                patience *= 2
                quiet = Clock(patience)
