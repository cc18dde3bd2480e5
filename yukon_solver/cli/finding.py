"""The find command."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

from yukon_solver.advice.words import between, counted
from yukon_solver.cli.exits import Exit, exit_after_search
from yukon_solver.cli.options import csv_option, json_option, jsonl_option, limit_options
from yukon_solver.cli.output import notice, show, show_json
from yukon_solver.cli.waiting import prepared, stop_on_interrupt
from yukon_solver.deals import json_seed
from yukon_solver.deck import MAX_SEED
from yukon_solver.errors import InputError
from yukon_solver.limits import Clock, Limits
from yukon_solver.notation.numbers import read_par_range, read_percent_range, read_seed
from yukon_solver.outputs import Outputs
from yukon_solver.render.paragraphs import wrapped

if TYPE_CHECKING:
    from yukon_solver.batch.finding import Candidate

QUIET_SECONDS = 5  # without a find, before a notice; each next one waits twice as long


@dataclass
class _Hunt:
    first: int
    wanted: int
    tried: int = 0
    deals: list["Candidate"] = field(default_factory=list)
    undecided: list[int] = field(default_factory=list)

    @property
    def next_seed(self) -> int | None:
        return self.first + self.tried if self.first + self.tried <= MAX_SEED else None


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
    from yukon_solver.batch.finding import Wish, candidates
    from yukon_solver.batch.finds import FindSheets

    if par is None and risk is None:
        raise InputError("say what to find, with --par A-B, --risk A-B or both")
    pars = None if par is None else read_par_range(par)
    wish = Wish(pars, None if risk is None else read_percent_range(risk), solutions=bool(jsonl))
    hunt, outputs = _Hunt(read_seed(first), count), Outputs(csv, jsonl, as_json=as_json)
    aside = outputs.takes_standard_output

    def announce(found: "Candidate") -> None:
        with outputs.despite_a_closed_pipe():
            show(_line(found), aside=aside)

    with stop_on_interrupt() as stop, outputs.until(stop):
        if prepared(wish.need, stop):
            writers: list[Writer] = [FindSheets(outputs, csv, jsonl, hunt.first).write]
            writers += [] if as_json else [announce]
            _follow(hunt, candidates(hunt.first, wish, limits, stop), writers)
    _report(hunt, stop, as_json=as_json, aside=aside)
    return exit_after_search(stop, unknown=bool(hunt.undecided))


Writer = Callable[["Candidate"], object]


def _follow(hunt: _Hunt, candidates: Iterator["Candidate"], writers: list[Writer]) -> None:
    from tqdm import tqdm

    quiet, patience = Clock(QUIET_SECONDS), QUIET_SECONDS
    with tqdm(total=hunt.wanted, unit=" deals", leave=False, disable=None, miniters=0) as bar:
        for found in candidates:
            hunt.tried += 1
            hunt.undecided += [found.seed] if found.fits is None else []
            bar.set_postfix_str(f"{hunt.tried:,} seeds tried", refresh=False)
            bar.update(1 if found.fits else 0)
            if found.fits:
                hunt.deals.append(found)
                with bar.external_write_mode():
                    for write in writers:
                        write(found)
                quiet = Clock(patience)
            elif quiet.expired and bar.disable:
                notice(f"Note: {_tally(hunt)} so far. Ctrl-C stops.")
                patience *= 2
                quiet = Clock(patience)
            if len(hunt.deals) == hunt.wanted:
                return


def _line(found: "Candidate") -> str:
    facts, result = [], found.result
    if result and result.tableau_moves is not None:
        facts.append(f"par {between(result.lower_bound or 0, result.tableau_moves)}")
    if found.risk is not None:
        facts.append(f"risk {found.risk:.1%}")
    return f"Seed {found.seed}: {', '.join(facts)}"


def _tally(hunt: _Hunt) -> str:
    return f"{counted(len(hunt.deals), 'deal')} found among {counted(hunt.tried, 'seed')} tried"


def _report(hunt: _Hunt, stop: threading.Event, *, as_json: bool, aside: bool) -> None:
    go_on = (
        "No seeds are left." if hunt.next_seed is None else f"Go on with --from {hunt.next_seed}."
    )
    if as_json:
        found = {
            "deals": [it.to_dict() for it in hunt.deals],
            "undecided": list(map(json_seed, hunt.undecided)),
        }
        show_json({**found, "tried": hunt.tried, "next_seed": json_seed(hunt.next_seed)})
        if stop.is_set():
            notice(f"Interrupted. {go_on}")
        return
    if hunt.undecided:
        seeds = ", ".join(map(str, hunt.undecided))
        show(wrapped(f"Left open by the limits, so these may fit too: {seeds}."), aside=aside)
    show(wrapped(f"{_tally(hunt)}. {go_on}"), aside=aside)
