"""What the sections share."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from benchmarks.contenders import Contender
from yukon_solver.engine.codes import ALL_TECHNIQUES, Technique
from yukon_solver.engine.engine import Engine
from yukon_solver.game.board import Board
from yukon_solver.game.result import Result
from yukon_solver.limits import Limits

T = TypeVar("T")
ROOT = Path(__file__).parent.parent
ROUNDS = 7
RISING_BUDGET = 15  # par of a rising deal can take minutes, so the work is to rule this out


@dataclass(frozen=True)
class Setup:
    contenders: list[Contender]  # this tree, and then any earlier commit
    seeds: range
    threads: int
    size: float  # scales the workloads that are not given by `seeds`

    def some(self, count: int) -> int:
        return max(round(count * self.size), 1)

    def cases(self, name: str) -> list[Board]:
        rows = (ROOT / "tests" / "cases" / f"{name}.tsv").read_text().splitlines()[1:]
        return [Board.parse(row.split("\t")[0]) for row in rows[: self.some(len(rows))]]


class Finding:
    """A line of the report, and the figures in it for --json."""

    def __init__(self, template: str, **figures: object) -> None:
        self.text, self.figures = template.format(**figures), figures


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def solve(
    board: Board,
    jobs: int = 1,
    *,
    quick: bool = False,
    techniques: Technique = ALL_TECHNIQUES,
    seconds: float = math.inf,
    most: float = math.inf,
) -> tuple[Result, float]:
    """The time includes setting up, and the replay by the plain rules."""
    engine = Engine(Limits(seconds, jobs=jobs), techniques=techniques)
    return timed(lambda: engine.solve(board, quick=quick, most=most))


def agree(ours: object, theirs: object, what: object) -> None:
    if ours != theirs:
        raise SystemExit(f"the solvers disagree on {what}: {ours} against {theirs}")
