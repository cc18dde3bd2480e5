"""The JSON of a run's statistics. Its keys are a promise: see docs/commands.md."""

from collections.abc import Iterable

from yukon_solver.batch import intervals, spans
from yukon_solver.batch.model import Answer, Deal
from yukon_solver.batch.summary import ParSummary, Summary
from yukon_solver.game.result import Document, json_seed
from yukon_solver.version import __version__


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
        document["player_intervals"] = {p: intervals.wilson(wins[p], summary.deals) for p in wins}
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
