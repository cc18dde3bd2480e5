"""What keeps the commands quick, short of timing them."""

import json
import subprocess
import sys

import pytest

from tests.support import (
    ROOT,
    SEED_1,
    run,
)
from yukon_solver import solve


def imported_by(arguments):
    report = run(*arguments.split(), stdin="3-f", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "click" in modules
    return modules


@pytest.mark.parametrize(
    "arguments", ["--help", "deal --seed 1", "verify --seed 1 -", "stats a.run"]
)
def test_light_commands_load_nothing_heavy(cli, arguments):
    cli("batch", "1-10", "--out", "a.run")
    assert imported_by(arguments).isdisjoint(
        ["llvmlite.binding", "numba", "numpy", "matplotlib", "flask"]
    )


@pytest.mark.parametrize("arguments", ["--seed 7", "hint --seed 7", f"hint --position {SEED_1}"])
def test_solving_and_hints_import_only_what_they_need(arguments):
    ours = [f"yukon_solver.{name}" for name in ("notation", "batch", "play")]
    assert imported_by(arguments).isdisjoint(["numba", "numpy", "jinja2", "tqdm", *ours])


def test_the_node_total_identifies_the_search(cli):
    """Change this number only together with a deliberate change to the search."""
    assert cli("bench", "--json").json["nodes"] == 941371


def test_the_benchmarks_run():
    command = [sys.executable, "-m", "benchmarks", "--seeds", "1-2", "--size", "0.001"]
    command += ["--json", "verdicts", "par", "losses"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr
    (par,) = json.loads(done.stdout)["par"]
    assert par["work"] == "seeds 1-2"
    assert par["nodes"] == solve(1, jobs=1).nodes + solve(2, jobs=1).nodes
