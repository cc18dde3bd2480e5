"""Makes every data file and plot in this folder: `python -m results.regenerate [PART]...`.

The long runs are stored beside the results as *.run, or fill their CSV a row at a time, so they
resume if interrupted. Delete those files to measure afresh.
"""

import json
import math
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from benchmarks import cadical, house
from results.hardest import RECORDS, prove_twice
from results.loss_rate.study import measure
from results.lost_family import Family
from results.par_plots import plot_distribution, plot_predictors
from results.sheets import Row, fill, rows_of
from yukon_solver import Board, deal, solve
from yukon_solver.cli.terminal import Exit
from yukon_solver.engine.engine import Engine
from yukon_solver.limits import Limits, processors
from yukon_solver.render.report import GREEN

FOLDER = Path(__file__).parent
FAMILY_SAMPLE = 10_000
PUBLISHED_LOSSES = 10
PAR_DEALS = 400_000
PAR_BATCH = f"1-{PAR_DEALS} --optimal --time-limit inf --out par.run"
HARD_TO_CONFIRM = (284, 8538)  # the first seeds of par 11 and 12
BLOCK = 4000  # deals in a row of reversed.csv
FIRST_MOVE_DEALS = 2000
FACE_DOWN_DEALS = 1000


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
    """par.csv has the first deals, with their times."""
    batch("1-5000 --optimal --time-limit inf --out par_times.run --csv par.csv")
    (FOLDER / "par.json").write_text(batch(f"{PAR_BATCH} --json"))


def reversed_columns() -> None:
    """Each par's win was replayed. This rules out a shorter one again, by another path."""
    with TemporaryDirectory() as folder:
        batch(f"{PAR_BATCH} --csv {folder}/par.csv")
        pars = {
            int(it["seed"]): int(it["tableau_moves"]) for it in rows_of(Path(folder, "par.csv"))
        }

    def check(first: int) -> Row:
        seeds = range(first, first + BLOCK)
        for seed in seeds:
            board = Board(deal(seed).columns[::-1])
            again = Engine(Limits(math.inf, jobs=1)).solve(board, most=pars[seed] - 1)
            if again.lower_bound != pars[seed]:
                raise click.ClickException(f"the two proofs for seed {seed} disagree")
        return {"agreed": len(seeds)}

    fill(FOLDER / "reversed.csv", "first_seed", range(1, PAR_DEALS, BLOCK), check)


def first_moves() -> None:
    fill(FOLDER / "first_moves.csv", "seed", range(1, FIRST_MOVE_DEALS + 1), _first_moves)


def _first_moves(seed: int) -> Row:
    board, limits = deal(seed), Limits(math.inf, jobs=1)
    par, keeping = Engine(limits).solve(board).tableau_moves, Counter[int]()
    for move in board.legal_moves():
        after = Engine(limits).solve(board.play(move), most=par - move.cost)
        keeping[move.cost] += after.tableau_moves == par - move.cost
    counts = {"tableau_keep_par": keeping[1], "foundation_keep_par": keeping[0]}
    return {"par": par, "legal": len(board.legal_moves()), **counts}


def confirmed() -> None:
    """The first deals, and the hardest that CaDiCaL has time for."""
    fill(FOLDER / "confirmed.csv", "seed", [*range(1, 101), *HARD_TO_CONFIRM], _confirmation)


def _confirmation(seed: int) -> Row:
    par = solve(seed, time_limit=math.inf, jobs=1).tableau_moves
    shorter, as_long = cadical.confirm(deal(seed), par)
    return {"par": par, "seconds_to_rule_out_less": shorter, "seconds_to_find_par": as_long}


def hardest() -> None:
    fill(FOLDER / "hardest.csv", "board", RECORDS, prove_twice)


def face_down() -> None:
    found = house.measure(FACE_DOWN_DEALS, processors())
    (FOLDER / "face_down.json").write_text(json.dumps(found, indent=1) + "\n")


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
    plot_distribution(FOLDER)
    plot_predictors(FOLDER)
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


ABOUT_PAR = (par, reversed_columns, first_moves, confirmed, hardest)
ALL = (winnability, *ABOUT_PAR, players, face_down, losses, loss_rate, plots)
PARTS = {part.__name__: part for part in ALL}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for name in parts or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
