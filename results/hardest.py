"""Breeds deals of high par, and then proves as much about them as it can afford.

A climb starts from a deal whose columns rise, and keeps each swap of two cards that makes the deal
no easier. All limits are in nodes, so a climb is the same on any machine.
"""

import math
import random

from results.sheets import Row
from yukon_solver import Board, Result, deal, solve

SWAPS = 800
GLANCE_NODES = 40_000
PROOF_NODES = 30_000_000


def climb(number: int) -> Row:
    rng = random.Random(number)
    best = _search(Board([sorted(column) for column in deal(number).columns]), GLANCE_NODES)
    for _ in range(SWAPS):
        tried = _search(_with_a_swap(best.board, rng), GLANCE_NODES)
        if _hardness(tried) >= _hardness(best):
            best = tried
    proof = _search(best.board, PROOF_NODES)
    return {
        "board": proof.board,
        "lower_bound": proof.lower_bound,
        "tableau_moves": proof.tableau_moves,
        "nodes": proof.nodes,
        "moves": " ".join(map(str, proof.moves)),
    }


def _search(board: Board, nodes: int) -> Result:
    return solve(board, time_limit=math.inf, node_limit=nodes, jobs=1, memory=2000)


def _hardness(result: Result) -> int:
    """What is proven. A deal that is lost, or not yet won, has no par to speak of."""
    return result.lower_bound if result.moves else 0


def _with_a_swap(board: Board, rng: random.Random) -> Board:
    columns = [list(column) for column in board.columns]
    places = [(column, n) for column in columns for n in range(len(column))]
    (one, i), (other, j) = rng.sample(places, 2)
    one[i], other[j] = other[j], one[i]
    return Board(columns)
