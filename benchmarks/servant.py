"""Runs as a script beside any version of the solver, so it uses only what all of them have."""

import io
import json
import math
import random
import sys
import time
from contextlib import redirect_stdout

from yukon_solver import Board, deal, solver
from yukon_solver.cli.main import run
from yukon_solver.limits import Limits


def par(board: str, most: float) -> tuple[float, int]:
    """Par, or one more than `most` if it is above that, and the nodes searched."""
    result = solver.Engine(Limits(math.inf, jobs=1)).solve(Board.parse(board), most=most)
    return min(result.lower_bound or 0, most + 1), result.nodes


def wander(seed: int) -> str:
    rng, board = random.Random(seed), deal(seed)
    for _ in range(100):
        if moves := board.legal_moves():
            board = board.play(rng.choice(moves))
    return str(board)


def command(*arguments: object) -> object:
    with redirect_stdout(io.StringIO()) as printed:
        run([*map(str, arguments), "--json"])
    return json.loads(printed.getvalue())


for request in sys.stdin:
    name, *arguments = json.loads(request)
    start = time.perf_counter()
    answer = {"par": par, "wander": wander, "command": command}[name](*arguments)
    print(json.dumps([answer, time.perf_counter() - start]), flush=True)
