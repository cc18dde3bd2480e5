"""Every pruning rule against the unpruned search, on boards where it is seen to fire."""

import math

import pytest

from benchmarks.baselines import breadth_first
from tests.engine.boards import (
    NONE,
    PROOF,
    known_pars,
    layered,
    mid_games,
    positions,
    winnable,
    without_a_win,
)
from tests.support import case_boards, solve_with
from yukon_solver import deal, limits, tuning
from yukon_solver.engine.codes import ALL_TECHNIQUES, Technique
from yukon_solver.engine.helper_threads import HelperThreads
from yukon_solver.engine.par.prover import ParSearch
from yukon_solver.limits import Clock, Limits

PAR_CUTS = [
    "SAFE_PLAYS",
    "BOTTOM_KINGS_STAY",
    "TRANSPOSITIONS",
    "SLEEP_SETS",
    "CORES",
    "NEAR_MISSES",
]
CORE_CUTS = ["SIFTING", "RING_CORES", "DISJOINT_CORES"]
LAYER_CUTS = ["SAFE_PLAYS", "BOTTOM_KINGS_STAY", "COLUMN_SYMMETRY"]
OFTEN = 25  # boards on which a cut must change the search


def decided(board, techniques):
    result = solve_with(board, only=techniques, quick=True)
    return result.verdict, result.nodes


def deepened(board, techniques):
    """Par by the deepening search alone, and its nodes, picks and peels."""
    bounds, search = (
        without_a_win(board),
        ParSearch(board, Limits(jobs=1), techniques, HelperThreads(0, 0)),
    )
    search.prove(search.target(bounds), Clock(math.inf), most=12)
    learner = search._leader.search.learner
    work = bounds.nodes, learner.lister.decisions, learner.peeler.peels
    return bounds.result(0).tableau_moves, work


def test_the_unpruned_searches_agree():
    some = positions(5, 9)[:100]
    assert {par for _, par in some} >= {None, 0, 1, 2, 3, 4}
    assert all(breadth_first(board) == par for board, par in some)


@pytest.mark.slow
@pytest.mark.parametrize("cut", PAR_CUTS)
@pytest.mark.parametrize("others", [NONE, PROOF], ids=["alone", "with the others"])
def test_a_cut_of_the_deepening_search_fires_and_keeps_par(cut, others):
    fired = 0
    for board, par in winnable(5, 9) + winnable(9, 14) + mid_games(30 if others else 20, 9):
        on, off = (
            deepened(board, others | Technique[cut]),
            deepened(board, others & ~Technique[cut]),
        )
        assert on[0] == off[0] == par, board
        fired += on[1] != off[1]
    assert fired >= OFTEN


@pytest.mark.slow
@pytest.mark.parametrize("cut", CORE_CUTS)
@pytest.mark.parametrize("others", [Technique.CORES, PROOF], ids=["alone", "with the others"])
def test_a_refinement_of_the_cores_fires_and_keeps_par(cut, others):
    fired, easy_deals = 0, known_pars(40) if others == PROOF else []
    for board, par in winnable(9, 14) + mid_games(30, 9) + easy_deals:
        on, off = (
            deepened(board, it) for it in (others | Technique[cut], others & ~Technique[cut])
        )
        assert on[0] == off[0] == par, board
        fired += on[1] != off[1]
    assert fired >= OFTEN


@pytest.mark.parametrize("cut", [*LAYER_CUTS, "DEADLOCKS"])
def test_a_cut_of_the_verdict_search_fires_and_keeps_the_verdict(cut):
    fired = 0
    for board, par in positions(5, 9) + positions(9, 14):
        on, off = decided(board, Technique[cut]), decided(board, NONE)
        assert on[0] == off[0] == ("unwinnable" if par is None else "winnable"), board
        fired += on[1] != off[1]
    assert fired >= OFTEN


@pytest.mark.parametrize("cut", LAYER_CUTS)
def test_a_cut_of_breadth_first_search_fires_and_keeps_par(cut):
    fired = 0
    for board, par in positions(5, 9):
        on, off = layered(board, Technique[cut]), layered(board, NONE)
        assert on[0] == par, board
        fired += on[1] != off[1]
    assert fired >= OFTEN


@pytest.mark.parametrize("jobs", [1, 2])
def test_all_cuts_and_shortcuts_together_keep_the_answer(jobs, monkeypatch):
    assisted, assist = [], ParSearch._help
    monkeypatch.setattr(ParSearch, "_help", lambda *it: assisted.append(assist(*it)))
    monkeypatch.setattr(limits, "processors", lambda: 2)
    for name in ("HELPER_NODES", "PAR_SLICE", "FIRST_TURN"):
        monkeypatch.setattr(tuning, name, 5)  # so that even these small boards meet them all
    for board, par in positions(5, 9) + positions(9, 14):
        result = solve_with(board, jobs=jobs)
        assert (result.tableau_moves, result.optimal) == (par, par is not None), board
    assert len(assisted) > 100 if jobs == 2 else not assisted


@pytest.mark.parametrize("cut", ["SAFE_PLAYS", "TRANSPOSITIONS", "SLEEP_SETS", "CORES"])
def test_a_cut_prunes_full_deals_and_keeps_their_par(cut):
    on, off = deepened(deal(2), PROOF), deepened(deal(2), PROOF & ~Technique[cut])
    assert on[0] == off[0] == 6
    assert on[1] < off[1]


def test_deals_that_are_hard_to_win_are_won():
    assert {decided(board, ALL_TECHNIQUES)[0] for board in case_boards("hard_wins")} == {"winnable"}
