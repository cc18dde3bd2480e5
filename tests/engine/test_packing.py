"""The two packed positions against the plain rules. Helpers run here as plain Python."""

import random
from itertools import pairwise

import pytest

from tests.support import cases, random_board, random_walk
from yukon_solver import Board, deal
from yukon_solver.engine.par import links
from yukon_solver.engine.par.naming import links_of, moves_of, steps_of
from yukon_solver.engine.runtime.codes import HOME, step_of
from yukon_solver.engine.runtime.records import integers
from yukon_solver.engine.tape import moves
from yukon_solver.engine.tape import planes as tape
from yukon_solver.engine.tape.moves import after, list_steps
from yukon_solver.engine.tape.packing import move_of, tape_of
from yukon_solver.engine.tape.symmetry import with_columns_sorted


def steps_on(packed):
    steps = integers(moves.MOST_MOVES)
    return steps[: list_steps(packed, 0, steps)]


@pytest.mark.parametrize("seed", range(10))
def test_the_tape_follows_the_rules_on_a_random_walk(seed):
    packed = tape_of(deal(seed))
    for board, move in random_walk(seed):
        assert packed == tape_of(board)
        assert sorted(steps_on(packed)) == sorted(
            steps_of(board, [m])[0] for m in board.legal_moves()
        )
        pairs = [pair for column in board.columns for pair in pairwise((14, *column))]
        assert tape.strays(packed).bit_count() == sum(low != high + 1 for low, high in pairs)
        assert tape.blockers(packed).bit_count() == sum(low < high for low, high in pairs)
        (step,) = steps_of(board, [move])
        assert move_of(moves.move_number(packed, step)) == move
        packed = after(packed, step)


@pytest.mark.parametrize("row", cases("perft"), ids=lambda row: row["board"])
def test_move_counts_on_the_tape(row):
    tapes = [tape_of(Board.parse(row["board"]))]
    for depth in (1, 2, 3):
        tapes = [after(packed, step) for packed in tapes for step in steps_on(packed)]
        assert len(tapes) == int(row[f"depth{depth}"])


@pytest.mark.parametrize("seed", range(3))
def test_the_links_follow_the_rules_on_a_random_walk(seed):
    origin, node = links_of(deal(seed))
    ranks = [rank for column in deal(seed).columns for rank in (14, *column)]
    bases, steps, made = [place for place, rank in enumerate(ranks) if rank == 14], [], []
    for board, move in random_walk(seed):
        piles = [[base] for base in bases]
        for pile in piles:
            while node.covered >> pile[-1] & 1:
                pile.append(links.cover(origin, node, pile[-1]))
        assert Board([[ranks[card] for card in pile[1:]] for pile in piles]) == board
        playable = {
            piles[m.source - 1][-1] for m in board.legal_moves() if m.target == "foundation"
        }
        assert node.ready & ~node.covered == sum(1 << card for card in playable)
        onto = HOME if move.target == "foundation" else piles[move.target - 1][-1]
        steps.append(step_of(piles[move.source - 1][-move.count], onto))
        made.append(move)
        links.make_step(origin, node, steps[-1])
    assert list(moves_of(deal(seed), steps)) == made


def test_sorting_columns_only_reorders_them():
    rng = random.Random(3)
    twins = Board.parse("KKQQJJTT99887766/KKQQJJTT99887765/6////")  # alike but for the top
    boards = [random_board(rng, rng.randint(0, 52), rng.randint(1, 7)) for _ in range(100)]
    for board in boards + [twins] * 10:
        standard = with_columns_sorted(tape_of(board))
        text = "".join(" A23456789TJQK/"[tape.rank_at(standard, place)] for place in range(60))
        assert sorted(text.strip()[1:-1].split("/")) == sorted(str(board).split("/"))
        shuffled = Board(rng.sample(board.columns, 7))
        assert with_columns_sorted(tape_of(shuffled)) == standard
