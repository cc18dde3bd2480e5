"""Runs a batch from its order to its summary, and reports on stored runs."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from yukon_solver.batch.cluster import cluster_pool
from yukon_solver.batch.model import Kind
from yukon_solver.batch.planning import Plan, chunk_length
from yukon_solver.batch.pools import thread_pool
from yukon_solver.batch.rows import RowWriter, Sheet
from yukon_solver.batch.runner import Runner
from yukon_solver.batch.sheets import CsvSheet, JsonSheet
from yukon_solver.batch.spans import Span
from yukon_solver.batch.store.opening import merged, run_to_write
from yukon_solver.batch.store.run import Run
from yukon_solver.batch.summary import Summary, summarise
from yukon_solver.engine.door import Part, prepare
from yukon_solver.limits import Limits, processors
from yukon_solver.outputs import Outputs

Progress = Callable[[int], AbstractContextManager[Callable[[int], object]]]


@dataclass(frozen=True)
class Exports:
    outputs: Outputs
    csv: str | None
    jsonl: str | None

    def writer(self, run: Run, stop: threading.Event, limits: Limits | None) -> RowWriter:
        """With limits, it works out the moves that the run does not hold."""
        sheets: list[Sheet] = []
        if self.csv:
            sheets.append(CsvSheet(self.outputs.open(self.csv), run.kind))
        if self.jsonl:
            sheets.append(JsonSheet(self.outputs.open(self.jsonl), run.kind, limits, stop))
        return RowWriter(run, sheets, stop)


@dataclass(frozen=True)
class Order:
    seeds: list[Span]
    boards: list[str]
    kind: Kind
    limits: Limits
    store: Path | None = None
    scheduler: str | None = None


def run_batch(order: Order, exports: Exports, stop: threading.Event, progress: Progress) -> Summary:
    """`progress` is given the number of deals to do, and then hears of those that are done."""
    limits, has_rows = order.limits, bool(exports.csv or exports.jsonl)
    if order.scheduler:
        pool = cluster_pool(order.scheduler, limits.jobs or processors(), stop)
    else:
        pool = thread_pool(limits.threads, stop)
    with run_to_write(order.store, order.kind) as run:
        run.request(order.seeds, order.boards)
        run.commit()
        plan = Plan(run, order.seeds, order.boards, limits)
        needs_kernels = has_rows or (plan.size and not order.scheduler)
        if needs_kernels and not prepare(Part.SOLVING | Part.BULK, stop):
            return summarise(run)
        with pool as workers, exports.outputs.until(stop), progress(plan.size) as advance:
            rows = exports.writer(run, stop, limits)
            length = chunk_length(run.kind, workers.chunk_factor, writing_rows=has_rows)
            runner = Runner(run, workers, plan.tasks(length, workers.sharers), stop)

            def report(deals: int) -> None:
                advance(deals)
                rows.write(before=runner.first_open())

            runner.work(report)
            rows.write()
        return summarise(run)


@contextmanager
def reporting(paths: Sequence[Path], exports: Exports) -> Iterator[Summary]:
    """Exports the rows of stored runs, merged. Within the block, more outputs may be written."""
    with merged(paths) as run, exports.outputs.until():
        exports.writer(run, threading.Event(), None).write()
        yield summarise(run)
