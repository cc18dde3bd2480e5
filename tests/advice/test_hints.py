"""Hints, and explanations of a loss."""

import random
import re

import pytest

from tests.support import SLOW_SEED, cases, random_board, solve_with
from yukon_solver import Board, Move, deal, hint, review, solve
from yukon_solver.advice import plans
from yukon_solver.engine.engine import Engine
from yukon_solver.game import rules
from yukon_solver.limits import Limits
from yukon_solver.render.coaching import hint_text

SIDEWAYS_FIRST = ["KJ9Q//////KTT9QJ", "K789Q//KTQJ////", "//KTQT98JJ////KQ789"]  # or they are lost


@pytest.mark.parametrize("row", cases("lost_games"), ids=lambda row: row["seed"])
def test_a_lost_game_is_warned_of_explained_and_reviewed(row):
    before, typed, losing = (
        Board.parse(row["last_winnable"]),
        row["moves"].split(),
        int(row["losing_move"]),
    )
    advice = hint(before, time_limit=60, node_limit=20_000)
    assert Move.parse(typed[losing - 1], before) in advice.traps
    assert solve(before.play(advice.move), quick=True).verdict == "winnable"
    lost = hint(Board.parse(row["first_lost"]))
    assert lost.move is None
    assert re.match("The .* has to get off" if lost.position.stuck else "No one card", lost.reason)
    assert review(int(row["seed"]), typed, time_limit=60, node_limit=20_000).losing_move == losing


@pytest.mark.slow
def test_the_traps_are_exactly_the_moves_that_lose():
    rng, traps = random.Random(1), 0
    for board in (random_board(rng, rng.randint(4, 9), rng.randint(2, 3)) for _ in range(500)):
        advice = hint(board, time_limit=60)
        after = {
            move: solve_with(board.play(move), only=0, quick=True) for move in board.legal_moves()
        }
        assert list(advice.traps) == [move for move in after if after[move].verdict == "unwinnable"]
        if advice.position.optimal:
            rest = solve(board.play(advice.move)).tableau_moves
            assert rest + (advice.move.target != "foundation") == solve(board).tableau_moves
        traps += bool(advice.move and advice.traps)
    assert traps > 10


@pytest.mark.slow
@pytest.mark.parametrize("limits", [[1], [1, 300, 100_000]], ids=["no time", "changing limits"])
def test_following_hints_finishes_the_game(limits):
    rng, sideways = random.Random(2), 0
    starts = [
        deal(1),
        deal(SLOW_SEED),
        *(Board.parse(row["last_winnable"]) for row in cases("lost_games")),
    ]
    starts += [random_board(rng, rng.randint(8, 20), 2) for _ in range(40)]
    starts += map(Board.parse, SIDEWAYS_FIRST * 5)
    for board in (board for board in starts if solve(board, quick=True).moves):
        seen = set()
        while board.cards_left:
            assert board not in seen
            seen.add(board)
            move = hint(board, time_limit=60, node_limit=rng.choice(limits), jobs=1).move
            sideways += rules.is_sideways(board, move)
            board = board.play(move)
    assert sideways


def test_the_hint_for_a_fresh_deal_fits_the_screen(cli):
    for seed in range(1, 15):
        lines = cli("hint", "--seed", seed).out.splitlines()
        assert len(lines) <= 23
        assert max(map(len, lines)) <= 80


def test_a_verdict_that_is_left_open_is_said_to_be():
    advice = hint(1, node_limit=1)
    assert advice.undecided
    assert not advice.traps
    assert "limits left open whether" in hint_text(advice)
    assert "may not be the best" in hint_text(advice)


def test_the_search_for_headway_heeds_a_stop(monkeypatch):
    position, tries = solve(Board.parse(SIDEWAYS_FIRST[0]), quick=True), []
    monkeypatch.setattr(Engine, "glance", lambda *it: tries.append(it))
    (engine := Engine(Limits())).stop.set()
    board, win = position.board, position.moves
    assert rules.is_sideways(board, win[0])
    assert plans._without_circling(board, win, [], False, engine) == win
    assert not tries
