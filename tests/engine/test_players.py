"""The simulated players."""

import random

import pytest

from tests.support import random_board
from yukon_solver.engine import playouts
from yukon_solver.game import rules
from yukon_solver.players import Player


def wins(boards, player, trials):
    return sum(playouts.player_wins(list(map(str, boards)), player, trials))


def plain_player_wins(board, player, rng):
    def is_stray(move):
        column = (14, *board.columns[move.source - 1])
        return column[-move.count - 1] != column[-move.count] + 1

    for _ in range(5000):
        every = [m for m in board.legal_moves() if not rules.changes_nothing(board, m)]
        home = [move for move in every if move.target == "foundation"]
        building = [move for move in every if move not in home and is_stray(move)]
        choices = {"random": every, "foundation-first": home or every}
        if not every:
            break
        board = board.play(rng.choice(choices.get(player, building or home or every)))
    return not board.cards_left


@pytest.mark.parametrize("player", list(Player))
def test_players_win_as_often_as_plain_ones(player):
    rng = random.Random(5)
    boards = [random_board(rng, rng.randint(4, 12), rng.randint(1, 2)) for _ in range(2000)]
    boards = sorted(boards, key=lambda board: abs(wins([board], player, 20) - 10))[:10]
    plain = sum(plain_player_wins(board, player, rng) for board in boards for _ in range(100))
    assert 200 < plain < 800
    three_deviations = 48
    assert abs(wins(boards, player, 10_000) / 100 - plain) < three_deviations


def test_players_keep_their_draws():
    """Stored runs resume with the same players, so these must never change."""
    totals = [sum(playouts.player_wins(range(20_000), player)) for player in Player]
    assert totals == [19995, 17357, 20000]
