"""Every pruning rule against the unpruned search, on boards where it is seen to fire."""

import functools
import math
import random

import pytest

from benchmarks.baselines import breadth_first
from tests.support import case_boards, cases, random_board, solve_with
from yukon_solver import Board, deal, limits
from yukon_solver.engine import tuning
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.crew import Crew
from yukon_solver.engine.par.search import ParSearch
from yukon_solver.engine.runtime.codes import ALL_TECHNIQUES, LOST, WON, Technique
from yukon_solver.engine.tape.packing import tape_of
from yukon_solver.engine.verdict.breadth_first import search_breadth_first
from yukon_solver.engine.verdict.search import ExhaustiveSearch
from yukon_solver.limits import Clock, Limits

NONE = Technique(0)
PROOF = ALL_TECHNIQUES & ~(Technique.SHORTENING | Technique.BREADTH_FIRST)
PAR_CUTS = [
    "SAFE_PLAYS",
    "BOTTOM_KINGS_STAY",
    "FAILURE_TABLE",
    "SLEEP_SETS",
    "CORES",
    "NEAR_MISSES",
]
CORE_CUTS = ["PLANS", "RING_CORES", "DISJOINT_CORES"]
LAYER_CUTS = ["SAFE_PLAYS", "BOTTOM_KINGS_STAY", "COLUMN_SYMMETRY"]
OFTEN = 25  # boards on which a cut must change the search


def layered(board, techniques):
    """Par by breadth-first search on the tape, and its nodes."""
    search = ExhaustiveSearch(search_breadth_first, tape_of(board), 1 << 30, techniques)
    ending = search.run(Clock(math.inf))
    assert ending in (WON, LOST)
    return search.table.layers_done if ending == WON else None, search.nodes


def decided(board, techniques):
    result = solve_with(board, only=techniques, quick=True)
    return result.verdict, result.nodes


def without_a_win(board):
    """Bounds that leave it to the deepening search to find a win of its own."""
    bounds = Bounds(board)
    bounds._adopt((), 99, checked=False)
    return bounds


def deepened(board, techniques):
    """Par by the deepening search alone, and its nodes, picks and peels."""
    bounds, search = without_a_win(board), ParSearch(board, Limits(jobs=1), techniques, Crew(0, 0))
    search.prove(search.target(bounds), Clock(math.inf), most=12)
    learner = search._leader.search.learner
    work = bounds.nodes, learner.picker.picks, learner.peeler.peels
    return bounds.result(0).tableau_moves, work


@functools.cache
def positions(fewest, most):
    rng = random.Random(7)
    boards = [random_board(rng, rng.randint(fewest, most), n) for n in (1, 2, 2, 3, 4) * 60]
    return [(board, layered(board, NONE)[0]) for board in boards]


def winnable(fewest, most):
    return [(board, par) for board, par in positions(fewest, most) if par is not None]


def mid_games(most_cards=52, highest_par=99):
    rows = [row for row in cases("positions") if row["par"] != "unwinnable"]
    known = [(Board.parse(row["board"]), int(row["par"])) for row in rows]
    return [
        (board, par)
        for board, par in known
        if board.cards_left <= most_cards and par <= highest_par
    ]


def known_pars(seeds, highest_par=7):
    known = [(deal(int(row["seed"])), int(row["par"])) for row in cases("par")]
    return [(board, par) for board, par in known if par <= highest_par][:seeds]


def test_the_unpruned_searches_agree():
    some = positions(5, 9)[:100]
    assert {par for _, par in some} >= {None, 0, 1, 2, 3, 4}
    assert all(breadth_first(board) == par for board, par in some)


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
    assisted, assist = [], ParSearch._assist
    monkeypatch.setattr(ParSearch, "_assist", lambda *it: assisted.append(assist(*it)))
    monkeypatch.setattr(limits, "processors", lambda: 2)
    for name in ("HIRING_NODES", "PAR_SLICE", "FIRST_TURN"):
        monkeypatch.setattr(tuning, name, 5)  # so that even these small boards meet them all
    for board, par in positions(5, 9) + positions(9, 14):
        result = solve_with(board, jobs=jobs)
        assert (result.tableau_moves, result.optimal) == (par, par is not None), board
    assert len(assisted) > 100 if jobs == 2 else not assisted


@pytest.mark.parametrize("cut", ["SAFE_PLAYS", "FAILURE_TABLE", "SLEEP_SETS", "CORES"])
def test_a_cut_prunes_full_deals_and_keeps_their_par(cut):
    on, off = deepened(deal(2), PROOF), deepened(deal(2), PROOF & ~Technique[cut])
    assert on[0] == off[0] == 6
    assert on[1] < off[1]


def test_deals_that_are_hard_to_win_are_won():
    assert {decided(board, ALL_TECHNIQUES)[0] for board in case_boards("hard_wins")} == {"winnable"}
