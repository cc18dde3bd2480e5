import random

from tests.support import move_of, random_board, solve_with
from yukon_solver import Board, review
from yukon_solver.engine import bounds
from yukon_solver.game.board import positions

RISKY = "KJQ/KQ/////"


def test_review_agrees_with_solving_each_position_alone(verify):
    rng, lost = random.Random(11), 0
    starts = [random_board(rng, rng.randint(6, 14), 2) for _ in range(20)]
    for start in starts + [Board.parse(RISKY)] * 20:
        board, moves, pars = start, [], [solve_with(start).tableau_moves]
        while len(moves) < 12 and (legal := board.legal_moves()):
            moves.append(rng.choice(legal))
            board = board.play(moves[-1])
            pars.append(solve_with(board).tableau_moves)
        found = verify(start, " ".join(map(str, moves)), "--review", "--json").json
        for move, before, after, entry in zip(moves, pars, pars[1:], found["review"], strict=False):
            waste = None if after is None else after - before + (move.target != "foundation")
            assert entry["wasted"] == (None if waste is None else [waste, waste])
        boards = positions(start, moves)
        for board, par, entry in zip(boards, pars, found["review"], strict=False):
            assert bool(entry["better"]) == (par is not None and entry["wasted"] != [0, 0])
            if better := entry["better"] and move_of(entry["better"]):
                cost = better.target != "foundation"
                assert solve_with(board.play(better)).tableau_moves == par - cost
        assert len(found["review"]) == len(moves)
        assert found["losing_move"] == (pars.index(None) or None if None in pars else None)
        lost += bool(found["losing_move"])
    assert lost


def test_a_review_leads_with_the_turning_point(verify):
    text = verify(RISKY, "1-3 2-f 2-f 3-1", "--review").out
    assert text.startswith("Move 3 lost the game. Before it:\nFoundations:")
    parts = ["Wins:   3-2x1", "J!", "Move 1 wastes 1 move:", "Better: 1-f", "Of the 2 moves before"]
    assert sorted(parts, key=text.index) == parts
    assert "already lost for the 1 move after it" in text


def test_a_long_game_is_not_replayed_again_for_each_of_its_positions(monkeypatch):
    """That took several times the time limit."""
    replayed = []
    monkeypatch.setattr(bounds, "check_found_win", lambda _, moves: replayed.append(len(moves)))
    game = review(Board.parse("KQJT9/KQJT/////"), ["1-2x1", "2-1x1"] * 2400, node_limit=1)
    assert len(game.moves) == 4800
    assert 0 < sum(replayed) < 4800
