"""Advice under the house rules."""

import math
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.measuring import Finding, Setup, timed
from yukon_solver import hint, solve
from yukon_solver.batch.summary import wilson
from yukon_solver.game.game import Game

FIRST_SEED = 1_000_001  # far from those that the weights were fitted on
CARELESS_MOVES = (10, 50)
BANDS = (0.0, 0.5, 0.9, 0.99, 1.0)


class Followed(NamedTuple):
    won: bool
    chances: list[float]  # that its hints stated
    seconds: list[float]


def careless_start(seed: int) -> Game:
    """A game that has sent up whatever could go, and so may be in trouble."""
    game, rng = Game(seed, face_down=True), random.Random(seed)
    for _ in range(rng.randint(*CARELESS_MOVES)):
        if moves := game.board.legal_moves():
            move = rng.choice([it for it in moves if not it.cost] or moves)
            game = game.play(move)
    return game


def follow_hints(game: Game) -> Followed:
    """Once every card is up, hints are proven to keep a win, so the verdict there settles it."""
    chances, times = [], []
    while game.board.hidden:
        advice, seconds = timed(lambda board: hint(board, time_limit=math.inf), game.board)
        times.append(seconds)
        if not advice.move:
            return Followed(False, chances, times)
        chances.append(advice.win_chance)
        game = game.play(advice.move)
    return Followed(bool(solve(game.board, quick=True).moves), chances, times)


def measure(deals: int, threads: int) -> dict:
    """Fresh deals give the win rate. Few get into trouble, so careless starts test the chances."""
    seeds = range(FIRST_SEED, FIRST_SEED + deals)
    hint(FIRST_SEED, face_down=True)  # loads the kernels
    starts = [*(Game(it, face_down=True) for it in seeds)]
    starts += [careless_start(seed + deals) for seed in seeds]
    with ThreadPoolExecutor(threads) as pool:
        games = list(
            tqdm(pool.map(follow_hints, starts), total=len(starts), leave=False, disable=None)
        )
    won = sum(game.won for game in games[:deals])
    times = [seconds for game in games for seconds in game.seconds]
    return {
        "deals": deals,
        "won": won,
        "interval": wilson(won, deals),
        "bands": list(_bands(games)),
        "median_seconds": median(times),
        "most_seconds": max(times),
    }


def _bands(games: list[Followed]) -> Iterator[dict]:
    """In a band, a game counts once, with the first chance that it was given there."""
    for low, high in pairwise(BANDS):
        firsts = ((next((c for c in it.chances if low <= c < high), None), it.won) for it in games)
        if met := [pair for pair in firsts if pair[0] is not None]:
            stated, wins = fmean(chance for chance, _ in met), sum(is_won for _, is_won in met)
            facts = {"games": len(met), "stated": stated, "won": wins}
            yield {"band": [low, high], **facts, "interval": wilson(wins, len(met))}


def face_down(setup: Setup) -> Iterator[Finding]:
    """Face-down deals, played by hints alone"""
    found = measure(setup.some(1000), setup.threads)
    bands = found.pop("bands")
    yield Finding(
        "won {won} of {deals}, {interval[0]:.2%} to {interval[1]:.2%}; "
        "a hint: median {median_seconds:.4f} s, most {most_seconds:.3f} s",
        **found,
    )
    for band in bands:
        line = "stated {stated:.1%}: won {won} of {games}, {interval[0]:.1%} to {interval[1]:.1%}"
        yield Finding(line, **band)


def rescues(setup: Setup) -> Iterator[Finding]:
    """Whole hints, with their rescues, for the lost positions of rescues.tsv"""
    boards = setup.cases("rescues")
    hint(boards[0])
    times = [timed(hint, board)[1] for board in boards]
    line = "{positions} positions: median {median:.4f} s, most {most:.3f} s"
    yield Finding(line, positions=len(times), median=median(times), most=max(times))


SECTIONS = (face_down, rescues)
