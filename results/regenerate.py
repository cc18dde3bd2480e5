"""Makes every data file and plot in this folder: `python -m results.regenerate [PART]...`.

The long runs are stored beside the results as *.run, so they resume if interrupted. Delete those
to measure afresh.
"""

import csv
import json
import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import click
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from results.loss_rate.study import measure
from results.lost_family import Family
from yukon_solver import Board
from yukon_solver.cli.exits import Exit
from yukon_solver.render.report import GREEN

FOLDER = Path(__file__).parent
FAMILY_SAMPLE = 10_000
PUBLISHED_LOSSES = 10


def batch(arguments: str, stdin: str | None = None) -> str:
    click.echo(f"yukon-solve batch {arguments}", err=True)
    command = [sys.executable, "-m", "yukon_solver", "batch", *arguments.split()]
    done = subprocess.run(command, cwd=FOLDER, input=stdin, stdout=subprocess.PIPE, text=True)
    if done.returncode not in (Exit.ANSWERED, Exit.NO_VERDICT):  # the JSON counts unknown deals
        raise click.ClickException(f"the batch ended with code {done.returncode}")
    return done.stdout


def winnability() -> None:
    (FOLDER / "winnability.json").write_text(batch("0-4294967295 --out winnability.run --json"))


def par() -> None:
    arguments = "1-5000 --optimal --time-limit 600 --out par.run --csv par.csv --json"
    (FOLDER / "par.json").write_text(batch(arguments))


def players() -> None:
    names = "--player random --player foundation-first --player builder"
    (FOLDER / "players.json").write_text(batch(f"1-1e7 {names} --out players.run --json"))


def losses() -> None:
    family, rng = Family(), random.Random(1)
    boards = [str(Board(family.sample(rng))) for _ in range(FAMILY_SAMPLE)]
    found = json.loads(batch("--boards - --json", "\n".join(boards)))
    if found["winnable"]:
        raise click.ClickException("the solver wins a member of the family, so the proof is wrong")
    confirmed = [board for board in boards if board in found["unwinnable_deals"]]
    facts = {
        "family_size": family.size,
        "all_deals": family.all_deals,
        "share": family.size / family.all_deals,
        "sampled": found["deals"],
        "confirmed_unwinnable": found["unwinnable"],
        "out_of_time": found["unknown_deals"],
    }
    (FOLDER / "lost_family.json").write_text(json.dumps(facts, indent=2) + "\n")
    (FOLDER / "unwinnable.txt").write_text("\n".join(confirmed[:PUBLISHED_LOSSES]) + "\n")


def loss_rate() -> None:
    (FOLDER / "loss_rate.json").write_text(json.dumps(measure(), indent=1) + "\n")


def plots() -> None:
    _plot_par()
    _plot_walks()


def _plot_walks() -> None:
    found = json.loads((FOLDER / "loss_rate.json").read_text())
    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes, share = figure.add_subplot(), found["family_share"]
    axes.axhspan(share["low"], share["high"], color=GREEN, alpha=0.15, label="mean, 95% interval")
    axes.axhline(share["estimate"], color=GREEN, linewidth=1)
    for from_family, marker, start in ((True, "o", "the family"), (False, "x", "random deals")):
        walks = [
            (n, it) for n, it in enumerate(found["walks"], 1) if it["from_family"] == from_family
        ]
        points = zip(*((n, walk["family_share"]) for n, walk in walks), strict=True)
        axes.plot(*points, marker, color=GREEN, label=f"a walk from {start}")
    axes.set(xlabel="walk", ylabel="lost deals in the family", ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower center", ncols=3, frameon=False, fontsize="small")
    figure.savefig(FOLDER / "loss_rate.png", dpi=110)


def _plot_par() -> None:
    seconds = defaultdict(list)
    with (FOLDER / "par.csv").open() as file:
        for row in csv.DictReader(file):
            if row["optimal"] == "true":
                seconds[int(row["tableau_moves"])].append(float(row["seconds"]))
    pars = sorted(seconds)
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    counts, times = figure.subplots(1, 2)
    counts.bar_label(counts.bar(pars, [len(seconds[par]) for par in pars], color=GREEN))
    counts.set(title="Distribution of par", ylabel="deals", xticks=pars)
    line = {"color": GREEN, "linewidth": 2}
    times.boxplot([seconds[par] for par in pars], positions=pars, whis=(0, 100), medianprops=line)
    times.set(title="Time to prove par: quartiles and extremes", ylabel="seconds", yscale="log")
    for axes in (counts, times):
        axes.set_xlabel("par (tableau moves)")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(FOLDER / "par.png", dpi=110)


PARTS = {part.__name__: part for part in (winnability, par, players, losses, loss_rate, plots)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for name in parts or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
