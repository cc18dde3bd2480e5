"""Why a game is lost, and where."""

import random

import pytest

from tests.support import SLOWLY_LOST, cases, move_of, random_board
from yukon_solver import Board, hint, solve
from yukon_solver.engine.bitboard import bitboard_of
from yukon_solver.engine.deadlocks import is_deadlocked
from yukon_solver.game.deadlock import Deadlock


def cards_ever_played(board):
    """By trying every game, with each card named by where it starts."""
    start = tuple(tuple((n, p + 1) for p in range(len(c))) for n, c in enumerate(board.columns, 1))
    waiting, seen, played = [(board, start)], {tuple(sorted(start))}, set()
    while waiting:
        board, names = waiting.pop()
        for move in board.legal_moves():
            piles, group = list(names), names[move.source - 1][-move.count :]
            piles[move.source - 1] = names[move.source - 1][: -move.count]
            if move.target == "foundation":
                played.update(group)
            else:
                piles[move.target - 1] += group
            if (key := tuple(sorted(piles))) not in seen:
                seen.add(key)
                waiting.append((board.play(move), tuple(piles)))
    return played


@pytest.mark.slow
def test_no_game_ever_plays_a_stuck_card():
    rng, marked = random.Random(3), 0
    boards = [random_board(rng, rng.randint(4, 14), rng.randint(1, 2)) for _ in range(1500)]
    for board in boards + [Board.parse(row["first_lost"]) for row in cases("lost_games")]:
        stuck = Deadlock(board).stuck
        assert bool(stuck) == is_deadlocked(bitboard_of(board))
        if stuck and board.cards_left < 22:
            assert cards_ever_played(board).isdisjoint(stuck), board
            marked += 1
    assert marked > 150


@pytest.mark.parametrize(
    ("board", "story"),
    [
        (
            "KJQ//////",
            "Queen in column 1 has to get off the Jack beneath it, but the only King left",
        ),
        ("/98JQKT/////", "lies on top of it in the same column"),
        (SLOWLY_LOST, "positions, to a dead end"),
    ],
)
def test_a_loss_is_explained(board, story):
    text = " ".join(hint(Board.parse(board), time_limit=60).reason.split())
    assert story in text


@pytest.mark.parametrize("row", cases("lost_games")[:8], ids=lambda row: row["seed"])
def test_a_hint_after_a_lost_game_names_the_losing_move(cli, row):
    game = ("hint", "--seed", row["seed"], "--after", row["moves"], "--time-limit", 60)
    slip, losing = cli(*game, "--json").json["slip"], int(row["losing_move"])
    undo = len(row["moves"].split()) - losing + 1
    assert (slip["losing_move"], slip["undo"]) == (losing, undo)
    mended = Board.parse(row["last_winnable"]).play(move_of(slip["instead"]))
    assert solve(mended, quick=True).verdict == "winnable"
    assert f"Move {losing} lost the game" in cli(*game).out
