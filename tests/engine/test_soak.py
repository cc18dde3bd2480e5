"""The deals that once got a false par, and a share of the soak."""

import json
import random
import subprocess
import sys
from collections import Counter

import pytest

from benchmarks import trials
from tests.support import ROOT, cases
from yukon_solver import Board, solve
from yukon_solver.engine.bounds import Bounds


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("row", cases("false_par"), ids=lambda row: row["seed"])
def test_par_does_not_depend_on_the_order_of_the_columns(row, jobs):
    rng, columns = random.Random(1), Board.parse(row["board"]).columns
    for order in [columns, *(rng.sample(columns, 7) for _ in range(5))]:
        result = solve(Board(order), jobs=jobs)
        assert (result.tableau_moves, result.optimal) == (int(row["par"]), True)


@pytest.mark.slow
def test_the_soak_agrees_and_resumes(tmp_path):
    file, counts = tmp_path / "soak.json", []
    command = [sys.executable, "-m", "benchmarks", "agree", "--minutes=0", "--jobs=1"]
    for _ in range(2):
        done = subprocess.run([*command, "--resume", file], cwd=ROOT, capture_output=True)
        assert done.stdout.startswith(b"No disagreement"), done.stderr
        counts.append(json.loads(file.read_text())["done"])
    assert counts[1]["positions"] == 2 * counts[0]["positions"]
    assert min(counts[1][name] for name in ("searches", "cores")) > 0


@pytest.mark.slow
def test_trials_check_searches_cores_and_children():
    checked = sum(map(trials.try_position, range(1, 13)), Counter())
    assert min(checked[name] for name in ("searches", "cores", "children")) > 30


def test_a_disagreement_names_its_trial_board_and_settings(monkeypatch):
    monkeypatch.setattr(Bounds, "raise_to", lambda it, lower: setattr(it, "lower", 99))
    with pytest.raises(trials.DisagreementError, match=r"trial 5, \w+/.* with Settings\(order"):
        trials.try_position(5)
