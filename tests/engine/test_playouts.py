"""Dealing in lanes, and the playout."""

import random

import pytest

from tests.support import case_boards, random_board
from yukon_solver import deal
from yukon_solver.engine import playouts
from yukon_solver.game import rules


@pytest.mark.parametrize("first", [0, 2**63 - 150, 2**64 - 300])
def test_lanes_deal_what_the_recipe_deals(first):
    seeds = range(first, first + 300)
    assert playouts.one_line_deals(seeds) == [str(deal(seed)) for seed in seeds]


def test_the_dive_claims_just_the_wins_that_replay():
    rng = random.Random(4)
    boards = [random_board(rng, rng.randint(0, 52), rng.randint(1, 7)) for _ in range(600)]
    boards += case_boards("unwinnable") + case_boards("narrow")
    lines = list(map(str, boards))
    stuck, wins = playouts.stuck_deals(lines), list(playouts.greedy_wins(lines))
    assert len(case_boards("unwinnable")) < len(stuck) < len(boards) / 2
    assert stuck == [index for index, win in enumerate(wins) if win is None]
    for board, win in zip(boards, wins, strict=True):
        if win is not None:
            rules.check_win(board, win)


def test_seeds_and_boards_take_the_same_dive():
    (index, *_) = playouts.stuck_deals(range(1 << 20))
    seeds = range(index - 100, index + 100)
    assert (
        playouts.stuck_deals(seeds) == playouts.stuck_deals([str(deal(n)) for n in seeds]) == [100]
    )
