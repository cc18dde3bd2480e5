"""Boards whose par is known, and ways to look at them as the search for par does."""

import functools
import math
import random

from tests.support import cases, random_board
from yukon_solver import Board, deal
from yukon_solver.engine.bitboard import bitboard_of
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.codes import ALL_TECHNIQUES, LOST, WON, Technique
from yukon_solver.engine.par import position
from yukon_solver.engine.par.position import links_of, steps_of
from yukon_solver.engine.verdict import ExhaustiveSearch, Layers, search_breadth_first
from yukon_solver.limits import Clock

NONE = Technique(0)


PROOF = ALL_TECHNIQUES & ~(Technique.SHORTENING | Technique.BREADTH_FIRST)


def layered(board, techniques):
    """Par by breadth-first search on the bitboard, and its nodes."""
    search = ExhaustiveSearch(search_breadth_first, Layers, bitboard_of(board), 1 << 30, techniques)
    ending = search.run(Clock(math.inf))
    assert ending in (WON, LOST)
    return search.state.done if ending == WON else None, search.nodes


def without_a_win(board):
    """Bounds that leave it to the deepening search to find a win of its own."""
    bounds = Bounds(board)
    bounds._adopt((), 99, checked=False)
    return bounds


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


BASE = 14


def members(mask):
    return {place for place in range(63) if int(mask) >> place & 1}


def ranks_of(board):
    return [rank for column in board.columns for rank in (BASE, *column)]


def along(board, moves):
    """The node before each move of a win, with the budget that it has left, and the last one."""
    root, node = links_of(board)
    node.budget = sum(move.target != "foundation" for move in moves)
    for step in steps_of(board, moves):
        yield node
        position.make_step(root, node, step)
    yield node
