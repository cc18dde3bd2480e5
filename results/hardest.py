"""The deals of highest par that we know, and the means of breeding more.

`python -m results.hardest BOARD SEED` makes one *climb*: it tries swaps of two cards, and keeps
each that makes the deal no easier. All limits are in nodes, so a climb is the same on any machine.
"""

import math
import random

import click

from results.sheets import Row
from yukon_solver import Board, Result, solve

RECORDS = (
    "9/2369JK/A445TQQ/33779JQK/A366788JQ/A2455679TK/A224588TTJK",
    "A/35899Q/67889JK/A4477TJQ/24678TTKK/A2335556QK/A223469TJJQ",
    "J/3378QK/A26789J/24458TQQ/AA443599J/22366778QK/A5569TTTJKK",
    "5/A69JQQ/3577JKK/2234569K/A24589T9T/AA34477TQK/2366888TJJQ",
    "4/467JJQ/A3459QK/23578TTK/AA22368QK/25667889JJ/A345799TTQK",
    "A/2589TK/A24478Q/35778JQQ/A2349TTJJ/2666TJQKKK/A3345567899",
    "8/4469JQ/A5667TT/A23339JK/34555789T/A22477TJQK/2A6889JQQKK",
)
SWAPS = 1500
GLANCE_NODES = 30_000
PROOF_NODES = 1_000_000_000


def prove_twice(text: str) -> Row:
    """Par with the columns as they are, and in reverse."""
    board = Board.parse(text)
    proof, again = _search(board, PROOF_NODES), _search(Board(board.columns[::-1]), PROOF_NODES)
    if proof.lower_bound > again.tableau_moves or again.lower_bound > proof.tableau_moves:
        raise click.ClickException(f"the two proofs for {board} disagree")
    return {
        "lower_bound": proof.lower_bound,
        "lower_bound_reversed": again.lower_bound,
        "tableau_moves": proof.tableau_moves,
        "nodes": proof.nodes,
        "moves": " ".join(map(str, proof.moves)),
    }


@click.command(help=__doc__)
@click.argument("board", type=Board.parse)
@click.argument("seed", type=int)
def climb(board: Board, seed: int) -> None:
    rng, best = random.Random(seed), _search(board, GLANCE_NODES)
    for _ in range(SWAPS):
        tried = _search(_with_a_swap(best.board, rng), GLANCE_NODES)
        if _hardness(tried) >= _hardness(best):
            best = tried
    click.echo(f"{best.board} needs at least {best.lower_bound} moves")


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


if __name__ == "__main__":
    climb()
