"""What a batch or `find` has found, as text and as JSON."""

import math
import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import chain

from yukon_solver.batch import spans
from yukon_solver.batch.find import Candidate, SeedSearch
from yukon_solver.batch.spans import Span
from yukon_solver.batch.summary import Interval, ParSummary, Summary, highest_rate, wilson
from yukon_solver.batch.tasks import Answer, Deal
from yukon_solver.game.result import Document, json_seed
from yukon_solver.render.text import wrapped
from yukon_solver.version import __version__
from yukon_solver.words import between, counted

MOST_LISTED = 50
BAR = 40


def statistics_text(summary: Summary) -> str:
    sections = (
        [wrapped(coverage(summary), 2, bold=True), *caveats(summary)],
        [f"  {name:<11}{count:>{len(f'{summary.deals:,}')},}" for name, count in counts(summary)],
        win_rate(summary),
        [*_histogram(summary.par), *par_findings(summary.par)] if summary.par else [],
        player_findings(summary),
    )
    return "\n\n".join(filter(None, map(_paragraphs, sections)))


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n".join(wrapped(line, 2) for text in texts for line in text.splitlines())


def coverage(summary: Summary) -> str:
    parts = [f"seeds {_spans(summary.ranges)}"] if summary.ranges else []
    parts += [counted(summary.boards, "listed board")] if summary.boards else []
    return counted(summary.deals, "deal") + (": " + " and ".join(parts) if parts else "")


def caveats(summary: Summary) -> Iterator[str]:
    if summary.waiting:
        yield f"Not complete: {counted(summary.waiting, 'deal')} still to do."
    if gaps := spans.gaps(summary.ranges):
        yield f"Gaps between the finished seeds: {_spans(gaps)}."


def counts(summary: Summary) -> list[tuple[str, int]]:
    lost, unknown = len(summary.unwinnable_deals), len(summary.unknown_deals)
    return [("winnable", summary.winnable), ("unwinnable", lost), ("unknown", unknown)]


def win_rate(summary: Summary) -> Iterator[str]:
    if not summary.deals:
        return
    worst = highest_rate(summary.deals - summary.winnable, summary.deals)
    odds = f", or fewer than 1 loss in {_rounded_down(1 / worst):,}" if worst < 1 / 2 else ""
    if not summary.boards:  # a list of boards is no sample of the deals
        yield f"Win rate, 95% interval: {percent_interval(summary.win_rate_interval)}{odds}."
    if summary.unwinnable_deals:
        yield _headed("Unwinnable", summary.unwinnable_deals)
    if summary.unknown_deals:
        yield _headed("Unknown, to retry with higher limits", summary.unknown_deals)


def par_findings(par: ParSummary) -> Iterator[str]:
    if not par.mean:
        return
    low, high = par.mean
    mean = f"{low:.3f}" if low == high else _outward(par.mean, 3)
    interval = f" (95% interval: {_outward(par.mean_interval, 3)})" if par.mean_interval else ""
    deals = counted(par.proven.total() + len(par.unproven), "winnable deal")
    yield f"Mean par of {deals}: {mean}{interval}."
    if par.proven:
        yield f"Shortest: {_examples(par, par.easiest)}"
        yield f"Longest: {_examples(par, par.hardest)}"
    if par.unproven:
        bounds = [f"{it.deal} (par {it.lower_bound} to {it.tableau_moves})" for it in par.unproven]
        yield _headed("Unproven, and in the mean with their bounds", bounds)


def player_findings(summary: Summary) -> Iterator[str]:
    for player, wins in summary.player_wins.items() if summary.deals else ():
        interval = percent_interval(wilson(wins, summary.deals))
        yield f"Player {player} won {wins:,} (95% interval: {interval})."


def percent_interval(interval: Interval) -> str:
    """Rounded outward, with enough digits to show the interval's width and its gap to 100%."""
    low, high = interval
    digits = max(1 - math.floor(math.log10(100 * (high - low))), 1)
    top = "100" if high == 1 else _decimal(100 * Decimal(high), digits, ROUND_CEILING)
    return f"{_decimal(100 * Decimal(low), digits, ROUND_FLOOR)}% to {top}%"


def _outward(interval: Interval, digits: int) -> str:
    low, high = (Decimal(repr(end)) for end in interval)
    return f"{_decimal(low, digits, ROUND_FLOOR)} to {_decimal(high, digits, ROUND_CEILING)}"


def _decimal(number: Decimal, digits: int, rounding: str) -> str:
    return f"{number.quantize(Decimal(10) ** -digits, rounding):f}"


def _rounded_down(number: float) -> int:
    """To three significant digits."""
    unit: int = 10 ** max(len(str(int(number))) - 3, 0)
    return int(number) // unit * unit


def _histogram(par: ParSummary) -> Iterator[str]:
    if not par.proven:
        return
    most, total = max(par.proven.values()), par.proven.total()
    yield "Par, the fewest tableau moves, of the proven deals:"
    for value in range(min(par.proven), max(par.proven) + 1):
        count = par.proven[value]
        bar = "#" * math.ceil(BAR * count / most)
        yield f"{value:>5} {count:>{len(f'{most:,}') + 1},} {count / total:>7.1%} {bar}".rstrip()


def _examples(par: ParSummary, answers: list[Answer]) -> str:
    by_par: dict[int, list[str]] = {}
    for answer in answers:
        by_par.setdefault(answer.tableau_moves or 0, []).append(str(answer.deal))
    ties = {value: par.proven[value] - len(deals) for value, deals in by_par.items()}
    more = {value: f" and {counted(n, 'more deal')}" if n else "" for value, n in ties.items()}
    noun = "board" if isinstance(answers[0].deal, str) else "seed"
    return "; ".join(
        f"par {value}, {noun}{'s' * (len(deals) > 1)} {', '.join(deals)}{more[value]}"
        for value, deals in by_par.items()
    )


def _spans(ranges: list[Span]) -> str:
    names = [str(first) if first == last else f"{first}-{last}" for first, last in ranges]
    return ", ".join(_shortened(names))


def _headed(heading: str, deals: Sequence[object]) -> str:
    """Seeds follow on the same line, and boards get a line each."""
    shown = _shortened(deals)
    if "/" in shown[0]:
        return "\n  ".join([f"{heading}:", *shown])
    return f"{heading}: {', '.join(shown)}"


def _shortened(items: Sequence[object]) -> list[str]:
    shown = [str(item) for item in items[:MOST_LISTED]]
    if len(items) > MOST_LISTED:
        shown.append(f"and {len(items) - MOST_LISTED:,} more (--json has them all)")
    return shown


# The JSON of a run's statistics. Its keys are a promise: see docs/commands.md.


def statistics_document(summary: Summary) -> Document:
    document = {
        "version": __version__,
        "ranges": [_seeds(span) for span in summary.ranges],
        "gaps": [_seeds(span) for span in spans.gaps(summary.ranges)],
        "complete": not summary.waiting,
        "deals": summary.deals,
        "winnable": summary.winnable,
        "unwinnable": len(summary.unwinnable_deals),
        "unknown": len(summary.unknown_deals),
        "unwinnable_deals": _seeds(summary.unwinnable_deals),
        "unknown_deals": _seeds(summary.unknown_deals),
        "win_rate_interval": summary.win_rate_interval,
    }
    if summary.par:
        document |= _par(summary.par)
    if wins := summary.player_wins:
        document["player_wins"] = wins
        document["player_intervals"] = {p: wilson(wins[p], summary.deals) for p in wins}
    return document


def _seeds(deals: Iterable[Deal]) -> list[Deal | None]:
    return list(map(json_seed, deals))


def _par(par: ParSummary) -> Document:
    def bounds(answers: list[Answer]) -> list[Document]:
        return [
            {
                "deal": json_seed(it.deal),
                "lower_bound": it.lower_bound,
                "tableau_moves": it.tableau_moves,
            }
            for it in answers
        ]

    return {
        "par": {str(value): count for value, count in par.proven.items()},
        "unproven": len(par.unproven),
        "unproven_deals": bounds(par.unproven),
        "mean_par": par.mean,
        "mean_par_interval": par.mean_interval,
        "easiest_deals": bounds(par.easiest),
        "hardest_deals": bounds(par.hardest),
    }


# What `find` has found, for people.


def found_line(found: Candidate) -> str:
    facts, result = [], found.result
    if result and result.tableau_moves is not None:
        facts.append(f"par {between(result.lower_bound or 0, result.tableau_moves)}")
    if found.risk is not None:
        facts.append(f"risk {found.risk:.1%}")
    return f"Seed {found.seed}: {', '.join(facts)}"


def search_text(search: SeedSearch) -> str:
    seeds = ", ".join(map(str, search.undecided))
    lines = [f"Left open by the limits, so these may fit too: {seeds}."] if seeds else []
    return "\n".join(map(wrapped, [*lines, f"{tally(search)}."]))


def tally(search: SeedSearch) -> str:
    return f"{counted(len(search.deals), 'deal')} found among {counted(search.tried, 'seed')} tried"


def going_on(search: SeedSearch, options: dict[str, str]) -> str:
    """The command is not wrapped, so that it can be copied."""
    if search.next_seed is None:
        return "No seeds are left."
    words = chain(*(options | {"--from": str(search.next_seed)}).items())
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"Go on with: {join(['yukon-solve', 'find', *words])}"
