import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from yukon_solver.batch import spans, summary
from yukon_solver.batch.summary import ParSummary
from yukon_solver.batch.tasks import Answer
from yukon_solver.game.result import Verdict
from yukon_solver.render.stats import percent_interval


@pytest.mark.parametrize("games", [1, 10, 1000, 10**9, 2**32])
def test_the_interval_is_wilsons(games):
    for wins in {0, 1, games // 3, games - 1, games}:
        expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
        assert summary.wilson(wins, games) == pytest.approx(tuple(expected), rel=0, abs=1e-14)


def test_unknown_deals_widen_both_ends():
    assert summary.wilson(90, 100, 4) == (
        summary.wilson(90, 100)[0],
        summary.wilson(94, 100)[1],
    )


def test_a_perfect_record_is_never_shown_as_certain():
    assert percent_interval(summary.wilson(10**9, 10**9)) == "99.99999961% to 100%"
    assert summary.wilson(2**64, 2**64)[0] < 1
    assert percent_interval((0.12349, 0.13001)) == "12.34% to 13.01%"


def test_the_mean_interval_is_the_normal_one():
    sample = random.Random(1).choices(range(4, 12), k=500)
    expected = stats.norm.interval(0.95, stats.tmean(sample), stats.sem(sample))
    assert summary.mean_interval(Counter(sample), Counter(sample)) == pytest.approx(expected)


def test_an_unproven_deal_stays_in_the_mean():
    par = ParSummary(Counter({6: 3}), [Answer(1, Verdict.WINNABLE, 14, 10)], [], [])
    assert par.mean == (7, 8)


def members(ranges):
    return {seed for first, last in ranges for seed in range(first, last + 1)}


span_lists = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)).map(sorted).map(tuple))


@given(span_lists, span_lists)
def test_spans_are_sets(some, others):
    some, others, wanted = spans.union(some), spans.union(others), members(some)
    assert members(some) == wanted
    assert spans.size(some) == len(wanted)
    assert members(spans.subtract(some, others)) == wanted - members(others)
    assert members(spans.intersect(some, others)) == wanted & members(others)
    assert [seed for chunk in spans.chunks(some, 7) for seed in chunk] == sorted(wanted)
