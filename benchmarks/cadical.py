"""Par by CaDiCaL, from the formula of `yukon-solve cnf`. It is told the answer, and confirms it."""

import re
import shutil
import subprocess

from yukon_solver import Board
from yukon_solver.cnf import Formula, dimacs

SATISFIABLE, UNSATISFIABLE = 10, 20  # its exit codes
PROCESS_TIME = re.compile(r"total process time since initialization: +([\d.]+)")


def is_installed() -> bool:
    return shutil.which("cadical") is not None


def version() -> str:
    return subprocess.check_output(["cadical", "--version"], text=True).strip()


def confirm(board: Board, par: int) -> tuple[float, float]:
    """Its seconds to rule out a shorter win, and to find one of this length."""
    return _ask(board, par - 1, UNSATISFIABLE), _ask(board, par, SATISFIABLE)


def _ask(board: Board, budget: int, expected: int) -> float:
    """In processor time, which other work on the machine hardly changes."""
    formula = dimacs(Formula(board.columns, budget))
    done = subprocess.run(["cadical", "-n"], input=formula, capture_output=True, text=True)
    if done.returncode != expected:
        raise SystemExit(f"CaDiCaL ends with {done.returncode} on {board} within {budget} moves")
    return float(PROCESS_TIME.search(done.stdout)[1])
