"""The study in results/."""

import csv
import json
import random
from collections import Counter
from itertools import islice

import pytest

from benchmarks.baselines import depth_first
from results.lost_family import Family
from tests.support import LOST_DEAL, ROOT, cases
from yukon_solver import Board, solve
from yukon_solver.advice import difficulty

RESULTS = ROOT / "results"


def orders(left):
    """Every distinct order of a multiset."""
    if not left.total():
        yield ()
    for rank in +left:
        yield from ((rank, *rest) for rest in orders(left - Counter([rank])))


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


def test_the_published_pars_agree_with_the_cases_and_the_difficulty_scale():
    with (RESULTS / "par.csv").open() as file:
        pars = {
            r["seed"]: r["tableau_moves"] for r in csv.DictReader(file) if r["optimal"] == "true"
        }
    assert all(pars[row["seed"]] == row["par"] for row in cases("par"))
    assert Counter(map(int, pars.values())) == difficulty.PAR_COUNTS
