"""Known answers, and what limits do to them."""

import math
import random
from collections import Counter
from itertools import permutations

import pytest

from tests.support import (
    SLOW_PAR,
    SLOW_SEED,
    SLOWLY_LOST,
    case_boards,
    cases,
    random_board,
    solve_with,
)
from yukon_solver import Board, Verdict, deal, limits, solve
from yukon_solver.engine.bitboard import bitboard_of
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.codes import ALL_TECHNIQUES, Technique
from yukon_solver.engine.deadlocks import is_deadlocked
from yukon_solver.engine.engine import Engine
from yukon_solver.game import rules
from yukon_solver.limits import Limits

SHORTCUTS = Technique.NEAR_MISSES | Technique.SHORTENING | Technique.BREADTH_FIRST


def answer(result):
    assert result.optimal or result.verdict is Verdict.UNWINNABLE
    return result.tableau_moves


def expected(row):
    return None if row["par"] == "unwinnable" else int(row["par"])


@pytest.mark.parametrize("row", cases("tricky"), ids=lambda row: row["board"])
def test_tricky_positions(row):
    board = Board.parse(row["board"])
    assert answer(solve(board)) == answer(solve_with(board, without=SHORTCUTS)) == expected(row)


def test_positions():
    for row in cases("positions"):
        board = Board.parse(row["board"])
        assert answer(solve_with(board)) == expected(row), row
        assert answer(solve_with(board, without=SHORTCUTS)) == expected(row), row


@pytest.mark.parametrize("jobs", [1, 2])
def test_par_of_seeds(jobs):
    for row in cases("par")[20 * jobs : 20 * jobs + 20]:
        result = solve(deal(int(row["seed"])), time_limit=math.inf, jobs=jobs)
        assert answer(result) == expected(row), row
        assert len(result.moves) == 52 + result.tableau_moves


@pytest.mark.slow
def test_unwinnable_and_narrow_deals():
    for board in case_boards("unwinnable") + case_boards("hard_losses"):
        result = solve(board, time_limit=math.inf)
        assert (result.verdict, result.moves, result.lower_bound) == ("unwinnable", (), None)
        assert solve_with(board, without=Technique.DEADLOCKS).verdict == "unwinnable"
    for board in case_boards("narrow"):
        rules.check_win(board, solve(board, quick=True, time_limit=math.inf).moves)


def test_a_deadlock_is_always_a_loss():
    rng = random.Random(9)
    boards = [random_board(rng, rng.randint(5, 13), columns) for columns in (1, 2, 3) * 500]
    for order in sorted(set(permutations([9, 10, 11, 12, 12, 13, 13]))):
        boards += [Board([order[:cut], order[cut:], *[()] * 5]) for cut in range(4)]
    deadlocked = [board for board in boards if is_deadlocked(bitboard_of(board))]
    assert len(deadlocked) > 100
    assert {solve_with(board, only=0, quick=True).verdict for board in deadlocked} == {"unwinnable"}


def with_two_cards_swapped(board, rng):
    columns = [list(column) for column in board.columns]
    one, other = rng.sample(columns, 2)
    here, there = rng.randrange(len(one)), rng.randrange(len(other))
    one[here], other[there] = other[there], one[here]
    return Board(columns)


@pytest.mark.slow
def test_deadlocks_keep_the_verdict_of_deals_on_the_brink():
    rng, verdicts = random.Random(10), Counter()
    for board in case_boards("hard_losses") * 40:
        board = with_two_cards_swapped(board, rng)
        verdict = solve_with(board, quick=True).verdict
        assert solve_with(board, without=Technique.DEADLOCKS, quick=True).verdict == verdict
        verdicts[verdict] += 1
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 10


def test_a_large_lost_region_does_not_trap_the_verdict():
    assert solve(deal(1554), quick=True, memory=1).verdict == "winnable"


def test_one_thread_repeats_exactly():
    first, second = (solve(deal(3), time_limit=math.inf, jobs=1) for _ in range(2))
    assert (first.moves, first.nodes) == (second.moves, second.nodes)


def test_a_node_limit_cuts_off_at_the_same_place_every_time():
    first, second = (solve(SLOW_SEED, jobs=1, node_limit=50_000).to_dict() for _ in range(2))
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert 50_000 <= first["nodes"] < 75_000
    assert not first["optimal"]


def test_there_are_never_more_threads_than_processors(monkeypatch):
    monkeypatch.setattr(limits, "processors", lambda: 2)
    assert [limits.Limits(jobs=jobs).threads for jobs in (None, 1, 64)] == [2, 1, 2]


@pytest.mark.parametrize("jobs", [1, 8])
def test_a_megabyte_for_each_thread_still_proves_par(jobs, monkeypatch):
    monkeypatch.setattr(limits, "processors", lambda: 8)
    assert limits.Limits(megabytes=jobs, jobs=jobs).threads == jobs
    assert answer(solve(deal(1), time_limit=math.inf, memory=jobs, jobs=jobs)) == 8


@pytest.mark.parametrize(("quota", "expected"), [("150000 100000", 2), ("max 100000", 64)])
def test_a_containers_quota_limits_the_processors(quota, expected, tmp_path, monkeypatch):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr(limits, "CGROUP", tmp_path)
    monkeypatch.setattr(limits.os, "sched_getaffinity", lambda _: range(64))
    assert limits.processors.__wrapped__() == expected


@pytest.mark.slow
def test_hard_pars():
    for row in cases("hard_par")[:3]:
        assert answer(solve(Board.parse(row["board"]), time_limit=math.inf)) == expected(row)


@pytest.mark.slow
def test_a_search_that_is_cut_off_still_has_a_short_win():
    def length(row, techniques):
        engine = Engine(Limits(math.inf, jobs=1, nodes=30_000), techniques=techniques)
        result = engine.solve(Board.parse(row["board"]))
        assert result.lower_bound <= int(row["best_win"])
        assert int(row["lower_bound"]) <= result.tableau_moves
        return result.tableau_moves

    shortened, plain = (
        sum(length(row, it) for row in cases("open_par"))
        for it in (ALL_TECHNIQUES, ~Technique.SHORTENING)
    )
    assert shortened < 0.75 * plain


def test_a_limit_gives_unproven_or_unknown_and_never_a_verdict():
    result = solve(deal(SLOW_SEED), node_limit=10_000)
    assert (result.verdict, result.optimal) == ("winnable", False)
    assert result.lower_bound <= SLOW_PAR <= result.tableau_moves
    for limit in ({"time_limit": 1e-9}, {"memory": 1}, {"node_limit": 1}):
        result = solve(Board.parse(SLOWLY_LOST), **limit)
        assert (result.verdict, result.tableau_moves, result.optimal) == ("unknown", None, False)


@pytest.mark.parametrize("limit", ["time_limit", "memory", "jobs", "node_limit"])
@pytest.mark.parametrize("value", [0, -1, math.nan, "2"])
def test_bad_limits_are_refused(limit, value):
    with pytest.raises(ValueError, match="must be"):
        solve(deal(1), **{limit: value})


def test_a_false_win_never_becomes_a_result():
    bounds = Bounds(deal(1))
    bounds.offer(solve(deal(2), quick=True).moves)
    with pytest.raises(AssertionError, match="is false"):
        bounds.result(0)
