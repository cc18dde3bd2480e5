"""Cases, random boards and the command line, for all the tests."""

import csv
import json
import math
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from yukon_solver import Board, Move, deal
from yukon_solver.engine.codes import ALL_TECHNIQUES, Technique
from yukon_solver.engine.engine import Engine
from yukon_solver.game import rules
from yukon_solver.limits import Limits

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "yukon_solver"]
SEED_1 = "9/7Q4A8Q/J657J37/QAT5285K/TA5A29426/3K8367386Q/49KJ2TJ9TK4"
LOST_DEAL = "A/KAAA22/K333324/K5555246/K77774468/9999Q6688T/JJJJ8TTTQQQ"
SLOWLY_LOST = "2/A3A423/3K44422/A998989T/K55T65656/KTJTQQJJJQ/3AK67Q77878"
SLOW_SEED = 984  # par 11, after a million nodes
SLOW_PAR = 11
ENDLESS = "AAAA22223333444455556666777788889999TTTTJJJJQQQQKKKK//////"  # too long a par to prove


def need(program):
    """Its path. Without it a test is skipped, but not in CI."""
    if not (path := shutil.which(program)):
        give_up = pytest.fail if os.environ.get("YUKON_REQUIRE_PROGRAMS") else pytest.skip
        give_up(f"this needs {program} on the PATH")
    return path


def cases(name):
    with (ROOT / "tests" / "cases" / f"{name}.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def case_boards(name):
    return [Board.parse(row["board"]) for row in cases(name)]


def random_board(rng, cards, columns=7):
    """Random foundations that leave this many cards, scattered over some of the columns."""
    tops = [13] * rng.randint(math.ceil(cards / 13) or 1, 4)  # fewer copies make harder boards
    for _ in range(cards):
        tops[rng.choice([pile for pile, top in enumerate(tops) if top])] -= 1
    ranks = [rank for top in tops for rank in range(top + 1, 14)]
    rng.shuffle(ranks)
    used, piles = rng.sample(range(7), columns), [[] for _ in range(7)]
    for rank in ranks:
        piles[rng.choice(used)].append(rank)
    return Board(piles)


def random_walk(seed, length=150):
    """Pairs of a board and the move that is made on it."""
    rng, board = random.Random(seed), deal(seed)
    for _ in range(length):
        if not (moves := board.legal_moves()):
            return
        yield board, (move := rng.choice(moves))
        board = board.play(move)


def careless_game(seed):
    """The positions of a game in which foundation moves are made half of the time."""
    rng, board = random.Random(seed), deal(seed)
    while moves := [m for m in board.legal_moves() if not rules.changes_nothing(board, m)]:
        yield board
        plays = [move for move in moves if move.target == "foundation"]
        board = board.play(rng.choice(plays if plays and rng.random() < 0.5 else moves))


def move_of(entry):
    return Move(entry["from"], entry["count"], entry["to"])


def solve_with(board, *, without=0, only=ALL_TECHNIQUES, jobs=1, quick=False):
    techniques = Technique(only & ~Technique(without))
    return Engine(Limits(math.inf, jobs=jobs), techniques=techniques).solve(board, quick=quick)


def start(*arguments, env=None, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command, env = [*COMMAND, *map(str, arguments)], os.environ | (env or {})
    return subprocess.Popen(command, env=env, text=True, **pipes | options)


def finish(process, stdin=None):
    try:
        out, err = process.communicate(stdin, timeout=300)
    finally:
        process.kill()
    assert "Traceback" not in (err or ""), err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(*arguments, stdin=None, **options):
    return finish(start(*arguments, **options), stdin)


def run_json(*arguments, code=0, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def wait_until(condition):
    """The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + 200
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
