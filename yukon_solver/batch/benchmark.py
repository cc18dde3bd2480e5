"""A fixed workload on one thread: three speeds, and a node total that identifies the search."""

import math
from dataclasses import dataclass

from yukon_solver.batch import spans
from yukon_solver.batch.runner import PLAIN_CHUNK
from yukon_solver.batch.tasks import RunKind, Task, perform
from yukon_solver.deck import from_one_line
from yukon_solver.engine.engine import Engine, Part, prepare
from yukon_solver.game.board import Board
from yukon_solver.limits import Clock, Limits, Stop

VERDICT_SEEDS = (0, 4 * PLAIN_CHUNK - 1)
PAR_SEEDS = range(1, 21)
HARD_LOSS = Board(from_one_line("2/A3A423/3K44422/A998989T/K55T65656/KTJTQQJJJQ/3AK67Q77878"))
LIMITS = Limits(math.inf, 512, 1)


@dataclass(frozen=True)
class Stage:
    name: str
    deals: int
    nodes: int  # the playout has none
    seconds: float


def run_benchmark(stop: Stop) -> list[Stage]:
    if not prepare(Part.SOLVING | Part.BULK, stop):
        return []
    clock = Clock(math.inf)
    chunks = spans.chunks([VERDICT_SEEDS], PLAIN_CHUNK)
    done = sum(perform(Task(seeds, RunKind(), LIMITS), stop).done for seeds in chunks)
    stages = [Stage("verdicts", done, 0, clock.elapsed)]
    for name, boards in (("par", PAR_SEEDS), ("loss", [HARD_LOSS])):
        clock = Clock(math.inf)
        nodes = [Engine(LIMITS, stop).solve(board).nodes for board in boards]
        stages.append(Stage(name, len(nodes), sum(nodes), clock.elapsed))
    return stages
