"""A player who follows the hints gets the moves that earlier hints foretold."""

import re
from collections import Counter

import pytest

from benchmarks.house import careless_start
from tests.support import cases
from yukon_solver import Board, Game, deal, hint, solve
from yukon_solver.advice import face_down
from yukon_solver.advice.plans import by_preference


def foretold_by(advice):
    if advice.rescue and not advice.position.board.hidden:
        return advice.rescue.moves
    later = advice.purpose.then.moves if advice.purpose.then else ()
    return advice.position.moves or (advice.move, *advice.purpose.moves, *later)


def follow(game, jobs=1):
    """Each hint is asked of the board alone. Gives how many promises were kept."""
    promises, kept = [], Counter()
    while (advice := hint(game.board, take_back=game.take_back, time_limit=600, jobs=jobs)).move:
        assert {moves[0] for moves in promises} <= {advice.move}, game
        kept["face down" if game.board.hidden else "face up"] += len(promises)
        assert not re.search(r"\b[1-7f]-[1-7f]|row \d", f"{advice.reason} {advice.held_back}")
        promises = [moves[1:] for moves in (*promises, foretold_by(advice)) if moves[1:]]
        game = game.play(advice.move)
    assert not promises
    return kept


@pytest.mark.slow
@pytest.mark.parametrize("seed", [4, 16, 1, 9])
def test_no_promise_is_broken_in_a_whole_game(seed):
    assert follow(Game(seed), jobs=2)["face up"] > 1000
    assert follow(Game(seed, face_down=True))["face down"] > 3


@pytest.mark.slow
def test_no_promise_is_broken_in_trouble():
    kept = sum(
        (follow(careless_start(seed)._changed(take_back=True)) for seed in (3, 8)), Counter()
    )
    for row in [it for it in cases("rescues") if it["rescue"] not in ("lost", "1")][:12]:
        kept += follow(Game(Board.parse(row["board"]), take_back=True))
    assert min(kept.values()) > 10


@pytest.mark.parametrize("seed", [2, 7, 12])
def test_a_hint_is_the_first_move_by_preference_that_keeps_par(seed):
    board, par = deal(seed), solve(seed).tableau_moves
    for move in hint(board, time_limit=600).position.moves[:12]:
        keeping = (it for it in by_preference(board) if keeps_par(board, it, par))
        assert move == next(keeping)
        board, par = board.play(move), par - move.cost


def keeps_par(board, move, par):
    return solve(board.play(move), jobs=1).tableau_moves == par - move.cost


def test_a_face_down_hint_tries_one_move_once_its_limit_has_run_out(monkeypatch):
    tried = []
    monkeypatch.setattr(face_down, "sampled_losses", lambda *it: tried.append(it) or 500)
    assert hint(1, face_down=True, node_limit=1).move
    assert len(tried) == 1
