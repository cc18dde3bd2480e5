"""The commands for many deals: `batch`, `stats`, `find` and `bench`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import click
from click.core import ParameterSource
from tqdm import tqdm

from yukon_solver.batch import spans
from yukon_solver.batch.benchmark import run_benchmark
from yukon_solver.batch.find import Candidate, Filter, FindWriters, SeedSearch
from yukon_solver.batch.runner import Exports, Order, reporting, run_batch
from yukon_solver.batch.summary import Summary
from yukon_solver.batch.tasks import RunKind
from yukon_solver.cli.options import FILE, csv_option, json_option, jsonl_option, limit_options
from yukon_solver.cli.terminal import (
    Exit,
    exit_after_search,
    notes,
    notice,
    show,
    show_json,
    stop_on_interrupt,
    write_page,
)
from yukon_solver.errors import InputError
from yukon_solver.limits import Clock, Limits
from yukon_solver.notation.board_lists import read_board_list
from yukon_solver.notation.files import read_text
from yukon_solver.notation.numbers import read_par_range, read_percent_range, read_range, read_seed
from yukon_solver.outputs import Outputs
from yukon_solver.players import Player
from yukon_solver.render.stats import (
    found_line,
    going_on,
    search_text,
    statistics_document,
    statistics_text,
    tally,
)
from yukon_solver.words import counted

MOST_MEGABYTES = 100  # of a list of boards
QUIET_SECONDS = 5  # without a find, before a notice; each next one waits twice as long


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
    order = Order(seeds, listed, RunKind.of(optimal, players), limits, store, scheduler)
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
    risks = None if risk is None else read_percent_range(risk)
    search = SeedSearch(read_seed(first), count, Filter(pars, risks, solutions=bool(jsonl)))
    writers = FindWriters(search, csv, jsonl, as_json=as_json)
    outputs, aside = writers.outputs, writers.outputs.takes_standard_output
    with stop_on_interrupt() as stop, outputs.until(stop):
        writers.open()
        for found in _with_progress(search, search.candidates(limits, stop)):
            writers.write(found)
            if not as_json:
                with outputs.despite_a_closed_pipe():
                    show(found_line(found), aside=aside)
    advice = going_on(search, _typed_options() | writers.options_to_go_on())
    if as_json:
        show_json(search.to_dict())
        if stop.is_set():
            notice(f"Interrupted. {advice}")
    else:
        show(f"{search_text(search)}\n{advice}", aside=aside)
    return exit_after_search(stop, unknown=bool(search.undecided))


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


def _with_progress(search: SeedSearch, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    """The candidates that fit. Off a terminal, a long silence gets a notice in place of the bar."""
    quiet, patience = Clock(QUIET_SECONDS), QUIET_SECONDS
    with tqdm(total=search.wanted, unit=" deals", leave=False, disable=None, miniters=0) as bar:
        for found in candidates:
            bar.set_postfix_str(f"{search.tried:,} seeds tried", refresh=False)
            bar.update(1 if found.fits else 0)
            if found.fits:
                with bar.external_write_mode():
                    yield found
                quiet = Clock(patience)
            elif quiet.expired and bar.disable:
                notice(f"Note: {tally(search)} so far. Ctrl-C stops.")
                patience *= 2
                quiet = Clock(patience)


@click.command("bench")
@json_option
def bench_command(as_json: bool) -> Exit:
    """Time a fixed workload on one thread."""
    with stop_on_interrupt() as stop:
        stages = run_benchmark(stop)
    if stop.is_set():
        raise KeyboardInterrupt
    verdicts, par, _ = stages
    nodes = sum(stage.nodes for stage in stages)
    if as_json:
        rates = {
            "deals_per_second": verdicts.deals / verdicts.seconds,
            "nodes_per_second": par.nodes / par.seconds,
        }
        show_json({"nodes": nodes, **rates, "stages": [asdict(stage) for stage in stages]})
        return Exit.ANSWERED
    for stage in stages:
        rate = f"{stage.nodes / stage.seconds:>12,.0f} nodes/s" if stage.nodes else ""
        deals = f"{stage.deals:>10,} in {stage.seconds:.2f} s"
        show(f"{stage.name:<9}{deals} {stage.deals / stage.seconds:>14,.1f} deals/s{rate}")
    show(f"Node total: {nodes}")
    return Exit.ANSWERED
