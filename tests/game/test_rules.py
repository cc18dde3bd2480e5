import random

import pytest

from benchmarks.baselines import breadth_first
from tests.support import cases, random_board
from yukon_solver import Board, InputError, Move, deal
from yukon_solver.engine.playouts import one_line_deals
from yukon_solver.game import rules
from yukon_solver.game.board import play_all


@pytest.mark.parametrize("row", cases("deals"), ids=lambda row: row["seed"])
def test_a_seed_keeps_its_deal(row):
    seed = int(row["seed"])
    assert str(deal(seed)) == row["board"]
    assert one_line_deals(range(seed, seed + 1)) == [row["board"]]


@pytest.mark.parametrize("seed", [-1, 2**64, 1.0, "1", True, None])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(ValueError, match="whole number"):
        deal(seed)


def perft(board, depth):
    moves = board.legal_moves()
    return len(moves) if depth == 1 else sum(perft(board.play(m), depth - 1) for m in moves)


@pytest.mark.parametrize("row", cases("perft"), ids=lambda row: row["board"])
def test_move_counts(row):
    board = Board.parse(row["board"])
    assert [perft(board, n) for n in (1, 2, 3)] == [int(row[f"depth{n}"]) for n in (1, 2, 3)]


def is_legal(board, move):
    try:
        return bool(board.play(move))
    except InputError:
        return False


def test_the_listed_moves_are_exactly_those_without_a_fault():
    rng = random.Random(1)
    for board in (random_board(rng, rng.randint(1, 52), rng.randint(1, 7)) for _ in range(20)):
        targets = [*range(9), "foundation"]
        moves = (Move(s, count, t) for s in range(9) for count in range(53) for t in targets)
        assert {m for m in moves if is_legal(board, m)} == {*board.legal_moves()}


def test_finishing_moves_win_exactly_when_par_is_zero():
    rng, wins = random.Random(2), 0
    for board in (random_board(rng, 7, 4) for _ in range(60)):
        won = not play_all(board, rules.finishing_moves(board)).cards_left
        assert won == (breadth_first(board) == 0)
        wins += won
    assert 0 < wins < 60


def test_finishing_moves_choose_the_right_copy():
    board = Board.parse("KQ/KJQ/////")  # the first Queen would take the only slot
    assert rules.finishing_moves(board)[0] == Move(2, 1, "foundation")
    rules.check_win(board, rules.finishing_moves(board))


def test_a_win_that_stops_short_is_no_win():
    with pytest.raises(InputError, match="short of a win"):
        rules.check_win(Board.parse("KQ//////"), [Move(1, 1, "foundation")])


def test_boards_are_immutable_values():
    board = Board([[13, 12], [], [], [], [], [], []])
    assert {board} == {Board.parse("KQ//////")}
    assert board.foundations == (13, 13, 13, 11)
    with pytest.raises(AttributeError):
        board.columns = ()
    with pytest.raises(ValueError, match="14 is not a rank"):
        Board([[14], [], [], [], [], [], []])
