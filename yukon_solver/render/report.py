"""The page that reports on a run, with its plots as SVG."""

import io
import re
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from yukon_solver.batch.summary import ParSummary, Summary, highest_rate
from yukon_solver.render.stats import (
    caveats,
    counts,
    coverage,
    par_findings,
    player_findings,
    win_rate,
)
from yukon_solver.render.web import rendered

GREEN = "#1f6b45"
WIDTH = 4.2  # inches: about a phone's, so that the text is never scaled down much


def report_page(summary: Summary, run_names: Sequence[str]) -> str:
    return rendered(
        "report.html",
        run_names=run_names,
        coverage=coverage(summary),
        counts=counts(summary),
        win_rate=[*caveats(summary), *win_rate(summary)],
        players=list(player_findings(summary)),
        par=list(par_findings(summary.par)) if summary.par else [],
        par_counts=summary.par.proven.items() if summary.par else [],
        proven=summary.par.proven.total() if summary.par else 0,
        loss_plot=_loss_rates(summary) if summary.deals and not summary.boards else "",
        par_plot=_par_histogram(summary.par) if summary.par and summary.par.proven else "",
    )


def _loss_rates(summary: Summary) -> str:
    """On a log scale, where rates next to 100% can be told apart. An arrow goes on to zero."""
    deals, lost = summary.deals, len(summary.unwinnable_deals)
    rows = {"perfect play": (lost, deals - summary.winnable)}
    rows |= {str(name): (deals - wins, deals - wins) for name, wins in summary.player_wins.items()}
    floor = 0.01 / deals
    figure, axes = _canvas(height=1.3 + 0.4 * len(rows))
    for row, (least, most) in enumerate(rows.values()):
        low = 1 - highest_rate(deals - least, deals) if least else floor
        axes.plot([low, highest_rate(most, deals)], [row, row], color=GREEN, linewidth=3)
        axes.plot(least / deals or floor, row, "o" if least else "<", color=GREEN, markersize=8)
    axes.set_yticks(range(len(rows)), list(rows))
    axes.set(xscale="log", xlim=(floor / 2, 1.2), ylim=(len(rows) - 0.5, -0.5))
    axes.set_xlabel("share lost, with its 95% interval")
    return _svg(figure)


def _par_histogram(par: ParSummary) -> str:
    figure, axes = _canvas(height=2.8)
    axes.bar_label(axes.bar(list(par.proven), list(par.proven.values()), color=GREEN))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="par (tableau moves)", ylabel="proven deals")
    return _svg(figure)


def _canvas(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    return re.sub(r"\A.*?(?=<svg)", "", text.getvalue(), flags=re.DOTALL)
