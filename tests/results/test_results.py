"""The study in results/."""

import json
import random
from collections import Counter
from itertools import islice

import pytest

from benchmarks.baselines import depth_first
from results.lost_family import Family
from results.sheets import rows_of
from tests.results.support import RESULTS, orders
from tests.support import LOST_DEAL, cases
from yukon_solver import Board, analyze, solve
from yukon_solver.advice import analysis


@pytest.mark.slow
@pytest.mark.parametrize("family", [Family(5, 2, (5, 5)), Family(5, 2, (4, 6))])
def test_the_count_and_the_sample_match_brute_force(family):
    deck = Counter(dict.fromkeys(range(1, family.ranks + 1), family.copies))
    deals = [tuple(tuple(islice(c, h)) for h in family.heights) for c in map(iter, orders(deck))]
    members = {columns for columns in deals if columns in family}
    assert (family.all_deals, family.size) == (len(deals), len(members))
    rng = random.Random(1)
    sample = (family.sample(rng) for _ in range(20 * len(members)))
    assert {tuple(map(tuple, columns)) for columns in sample} == members


def test_members_of_the_family_are_lost():
    family, rng = Family(), random.Random(2)
    assert json.loads((RESULTS / "lost_family.json").read_text())["family_size"] == family.size
    sample = [family.sample(rng) for _ in range(20)]
    assert all(columns in family for columns in sample)
    assert {solve(Board(columns)).verdict for columns in sample} == {"unwinnable"}


def test_the_explained_deal_is_lost_by_the_plain_rules():
    assert not depth_first(Board.parse(LOST_DEAL))


def test_the_published_pars_agree_with_the_cases():
    rows = rows_of(RESULTS / "par.csv")
    pars = {row["seed"]: row["tableau_moves"] for row in rows if row["optimal"] == "true"}
    assert all(pars[row["seed"]] == row["par"] for row in cases("par"))


def test_the_difficulty_scale_is_the_study_with_no_deal_dropped():
    study = json.loads((RESULTS / "par.json").read_text())
    assert {int(par): deals for par, deals in study["par"].items()} == analysis.PAR_COUNTS
    assert study["ranges"] == [[1, analysis.SAMPLE]]


def test_every_par_of_the_study_was_proven_twice():
    assert sum(int(row["agreed"]) for row in rows_of(RESULTS / "reversed.csv")) == analysis.SAMPLE


def test_the_published_first_moves_are_those_that_analyze_finds():
    row = rows_of(RESULTS / "first_moves.csv")[6]
    moves = analyze(int(row["seed"])).moves
    keeping = int(row["tableau_keep_par"]) + int(row["foundation_keep_par"])
    assert (len(moves), [it.waste for it in moves].count((0, 0))) == (int(row["legal"]), keeping)


@pytest.mark.slow
def test_the_pars_that_the_sat_solver_confirmed_are_the_engines():
    rows = rows_of(RESULTS / "confirmed.csv")
    assert len(rows) >= 100
    for row in rows:
        assert solve(int(row["seed"])).tableau_moves == int(row["par"])


@pytest.mark.parametrize("row", rows_of(RESULTS / "hardest.csv"), ids=lambda row: row["board"])
def test_each_bred_deal_is_a_full_deal_that_its_moves_win(cli, tmp_path, row):
    heights = [len(column) for column in Board.parse(row["board"]).columns]
    assert heights == [1, 6, 7, 8, 9, 10, 11]
    (tmp_path / "moves.txt").write_text(row["moves"])
    text = cli("verify", "--position", row["board"], "moves.txt").out
    assert text.startswith(f"The moves win: {row['tableau_moves']} tableau moves")
