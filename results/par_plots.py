"""The distribution of par, and what predicts it."""

import json
from collections import defaultdict
from itertools import combinations, pairwise
from pathlib import Path
from statistics import correlation

from matplotlib.figure import Figure

from results.sheets import rows_of
from yukon_solver import Board
from yukon_solver.render.report import GREEN


def rising_pairs(board: Board) -> int:
    """Pairs of cards in one column, of which the higher rank lies anywhere on top of the lower."""
    return sum(low < high for column in board.columns for low, high in combinations(column, 2))


def blockers(board: Board) -> int:
    """Cards that lie directly on a lower rank."""
    return sum(low < high for column in board.columns for low, high in pairwise(column))


def plot_distribution(folder: Path) -> None:
    counts = {
        int(par): n for par, n in json.loads((folder / "par.json").read_text())["par"].items()
    }
    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes = figure.add_subplot()
    bars = axes.bar(list(counts), list(counts.values()), color=GREEN)
    axes.bar_label(bars, fmt="{:,.0f}", fontsize=8, padding=2)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set(xlabel="par (tableau moves)", ylabel="deals", xticks=list(counts))
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(folder / "par.png", dpi=110)


def plot_predictors(folder: Path) -> None:
    rows = rows_of(folder / "par.csv")
    boards, pars = (
        [Board.parse(it["board"]) for it in rows],
        [int(it["tableau_moves"]) for it in rows],
    )
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    for axes, feature in zip(
        figure.subplots(1, 2, sharey=True), (rising_pairs, blockers), strict=True
    ):
        values, by_par = list(map(feature, boards)), defaultdict(list)
        for par, value in zip(pars, values, strict=True):
            by_par[par].append(value)
        line = {"color": GREEN, "linewidth": 2}
        axes.boxplot(
            list(by_par.values()),
            positions=list(by_par),
            whis=(0, 100),
            orientation="horizontal",
            medianprops=line,
        )
        name = feature.__name__.replace("_", " ")
        axes.set(xlabel=f"{name}: quartiles and extremes", ylabel="par")
        axes.set_title(f"correlation {correlation(values, pars):.2f}")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(folder / "predictors.png", dpi=110)
