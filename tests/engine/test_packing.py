"""The two packed positions against the plain rules. Helpers run here as plain Python."""

import random
from itertools import pairwise

import pytest

from tests.support import cases, random_board, random_walk
from yukon_solver import Board, deal
from yukon_solver.engine.bitboard import bitboard_of, blockers, move_of, rank_at, strays
from yukon_solver.engine.codes import HOME, step_of
from yukon_solver.engine.jit.records import integers
from yukon_solver.engine.movegen import MOST_MOVES, after, list_steps, move_number
from yukon_solver.engine.par import position
from yukon_solver.engine.par.position import links_of, moves_of, steps_of
from yukon_solver.engine.transpositions import with_columns_sorted


def steps_on(packed):
    steps = integers(MOST_MOVES)
    return steps[: list_steps(packed, 0, steps)]


@pytest.mark.parametrize("seed", range(10))
def test_the_bitboard_follows_the_rules_on_a_random_walk(seed):
    packed = bitboard_of(deal(seed))
    for board, move in random_walk(seed):
        assert packed == bitboard_of(board)
        assert sorted(steps_on(packed)) == sorted(
            steps_of(board, [m])[0] for m in board.legal_moves()
        )
        pairs = [pair for column in board.columns for pair in pairwise((14, *column))]
        assert strays(packed).bit_count() == sum(low != high + 1 for low, high in pairs)
        assert blockers(packed).bit_count() == sum(low < high for low, high in pairs)
        (step,) = steps_of(board, [move])
        assert move_of(move_number(packed, step)) == move
        packed = after(packed, step)


@pytest.mark.parametrize("row", cases("perft"), ids=lambda row: row["board"])
def test_move_counts_on_the_bitboard(row):
    bitboards = [bitboard_of(Board.parse(row["board"]))]
    for depth in (1, 2, 3):
        bitboards = [after(packed, step) for packed in bitboards for step in steps_on(packed)]
        assert len(bitboards) == int(row[f"depth{depth}"])


@pytest.mark.parametrize("seed", range(3))
def test_the_links_follow_the_rules_on_a_random_walk(seed):
    root, node = links_of(deal(seed))
    ranks = [rank for column in deal(seed).columns for rank in (14, *column)]
    bases, steps, made = [place for place, rank in enumerate(ranks) if rank == 14], [], []
    for board, move in random_walk(seed):
        piles = [[base] for base in bases]
        for pile in piles:
            while node.covered >> pile[-1] & 1:
                pile.append(position.cover(root, node, pile[-1]))
        assert Board([[ranks[card] for card in pile[1:]] for pile in piles]) == board
        playable = {
            piles[m.source - 1][-1] for m in board.legal_moves() if m.target == "foundation"
        }
        assert node.ready & ~node.covered == sum(1 << card for card in playable)
        onto = HOME if move.target == "foundation" else piles[move.target - 1][-1]
        steps.append(step_of(piles[move.source - 1][-move.count], onto))
        made.append(move)
        position.make_step(root, node, steps[-1])
    assert list(moves_of(deal(seed), steps)) == made


def test_sorting_columns_only_reorders_them():
    rng = random.Random(3)
    twins = Board.parse("KKQQJJTT99887766/KKQQJJTT99887765/6////")  # alike but for the top
    boards = [random_board(rng, rng.randint(0, 52), rng.randint(1, 7)) for _ in range(100)]
    for board in boards + [twins] * 10:
        canonical = with_columns_sorted(bitboard_of(board))
        text = "".join(" A23456789TJQK/"[rank_at(canonical, place)] for place in range(60))
        assert sorted(text.strip()[1:-1].split("/")) == sorted(str(board).split("/"))
        shuffled = Board(rng.sample(board.columns, 7))
        assert with_columns_sorted(bitboard_of(shuffled)) == canonical
