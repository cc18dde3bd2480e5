"""The commands for many deals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from tqdm import tqdm

from yukon_solver.batch import spans
from yukon_solver.batch.model import Kind
from yukon_solver.batch.running import Exports, Order, reporting, run_batch
from yukon_solver.batch.summary import Summary
from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.cli.options import FILE, csv_option, json_option, jsonl_option, limit_options
from yukon_solver.cli.output import notes, notice, show, show_json, write_page
from yukon_solver.errors import InputError
from yukon_solver.limits import Limits
from yukon_solver.notation.board_lists import MOST_MEGABYTES, read_board_list
from yukon_solver.notation.files import read_text
from yukon_solver.notation.numbers import read_range
from yukon_solver.outputs import Outputs
from yukon_solver.players import Player
from yukon_solver.render.documents import statistics_document
from yukon_solver.render.statistics import statistics_text
from yukon_solver.words.phrases import counted


@click.command("batch")
@click.argument("ranges", metavar="RANGE...", nargs=-1)
@click.option(
    "--boards", metavar="FILE", type=FILE, help="One-line boards to solve, one to a line."
)
@click.option("--optimal", is_flag=True, help="Find each deal's par too.")
@click.option(
    "--player",
    "players",
    type=click.Choice([player.value for player in Player]),
    multiple=True,
    help="Let a simulated player try each deal too. May be repeated.",
)
@click.option(
    "--out", metavar="RUN", type=FILE, help="Store the run here, or resume the one that is here."
)
@csv_option
@jsonl_option
@click.option("--scheduler", metavar="ADDRESS", help="Solve on the cluster of this Dask scheduler.")
@limit_options
@json_option
def batch_command(
    ranges: tuple[str, ...],
    boards: str | None,
    optimal: bool,
    players: tuple[str, ...],
    out: str | None,
    csv: str | None,
    jsonl: str | None,
    scheduler: str | None,
    limits: Limits,
    as_json: bool,
) -> Exit:
    """Solve many deals and print statistics.

    A RANGE is a seed or a span of seeds, ends included: 7, 1-1000, 1..1e6. The time and node limits
    are for each deal.
    """
    if not ranges and boards is None:
        raise InputError("give a range of seeds, such as 1-1000, or --boards FILE")
    seeds = spans.union(map(read_range, ranges))
    listed = [] if boards is None else _read_boards(boards)
    store = None if out is None else _run_path(out)
    order = Order(seeds, listed, Kind.of(optimal, players), limits, store, scheduler)
    outputs = Outputs(csv, jsonl, as_json=as_json, inputs=(out, boards))
    with stop_on_interrupt() as stop:
        summary = run_batch(order, Exports(outputs, csv, jsonl), stop, _progress)
        _report(summary, as_json=as_json, aside=outputs.takes_standard_output)
    if stop.is_set() and out:
        notice(f"Interrupted. Repeat the command to resume {out}.")
    return exit_after_search(stop, unknown=bool(summary.unknown_deals))


@click.command("stats")
@click.argument("runs", metavar="RUN...", type=FILE, nargs=-1, required=True)
@click.option("--html", metavar="FILE", type=FILE, help="Also write a page with plots.")
@csv_option
@jsonl_option
@json_option
def stats_command(
    runs: tuple[str, ...], html: str | None, csv: str | None, jsonl: str | None, as_json: bool
) -> Exit:
    """Print the statistics of stored runs, merged."""
    outputs = Outputs(html, csv, jsonl, as_json=as_json, inputs=runs)
    with reporting([_run_path(name) for name in runs], Exports(outputs, csv, jsonl)) as summary:
        if html:
            from yukon_solver.render.report import report_page  # matplotlib is slow to import

            write_page(outputs, html, report_page(summary, [Path(name).name for name in runs]))
    _report(summary, as_json=as_json, aside=outputs.takes_standard_output)
    return Exit.ANSWERED


@contextmanager
def _progress(deals: int) -> Iterator[Callable[[int], object]]:
    with tqdm(total=deals, unit=" deals", unit_scale=deals > 9999, disable=None) as bar:
        yield bar.update


def _report(summary: Summary, *, as_json: bool, aside: bool) -> None:
    if as_json:
        show_json(statistics_document(summary))
    else:
        show(statistics_text(summary), aside=aside)


def _read_boards(name: str) -> list[str]:
    boards, notices = read_board_list(read_text(name, MOST_MEGABYTES))
    distinct = list(dict.fromkeys(boards))
    if repeats := len(boards) - len(distinct):
        notices.append(f"each board counts once; {name} has {counted(repeats, 'repeat')}")
    notes(notices)
    return distinct


def _run_path(name: str) -> Path:
    if name in ("-", ""):
        raise InputError("a run is a database, which needs a real file name")
    return Path(name)
