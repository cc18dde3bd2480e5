"""Runs a batch: cuts what it lacks into tasks, feeds those to a pool, and records the outcomes."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from yukon_solver.batch import spans
from yukon_solver.batch.export import CsvWriter, JsonWriter, RowExport, Writer
from yukon_solver.batch.pools import Pool, cluster_pool, thread_pool
from yukon_solver.batch.spans import Span
from yukon_solver.batch.store.database import merged, run_to_write
from yukon_solver.batch.store.run import Run
from yukon_solver.batch.summary import Summary, summarise
from yukon_solver.batch.tasks import END, Outcome, RunKind, RunPlace, Task
from yukon_solver.engine.engine import Part, prepare
from yukon_solver.errors import RunError
from yukon_solver.limits import Limits, processors
from yukon_solver.outputs import Outputs

# Each takes a few tenths of a second, which is how long Ctrl-C may have to wait.
PLAIN_CHUNK = 1 << 19
PLAYER_CHUNK = 1 << 12
ROWS_CHUNK = 1 << 14
BOARD_CHUNK = 1 << 10
SHORT_SHARE = 64  # a chunk under this fraction of one of boards is not worth a task


class Schedule:
    """The work for the seeds and boards of one command."""

    def __init__(self, run: Run, seeds: list[Span], boards: list[str], limits: Limits) -> None:
        self._run, self._limits = run, limits
        wanted = set(boards)
        self._seeds = spans.subtract(seeds, run.finished)
        self._boards = spans.subtract(run.positions_of(wanted), run.finished_boards)
        self._retries = [
            deal
            for deal in run.worth_retrying(limits)
            if deal in wanted or (isinstance(deal, int) and spans.contains(seeds, deal))
        ]
        self.size = spans.size(self._seeds) + spans.size(self._boards) + len(self._retries)

    def tasks(self, length: int, sharers: int) -> Iterator[Task]:
        """Retries come first, and then the seeds in rising order."""
        blank = Task(range(1), self._run.kind, self._limits, sharers)
        for deal in self._retries:
            if isinstance(deal, int):
                yield replace(blank, numbers=range(deal, deal + 1), retry=True)
            else:
                yield replace(blank, boards=[deal], retry=True)
        for seeds in _gathered(spans.chunks(self._seeds, length), min(length, BOARD_CHUNK)):
            yield replace(blank, numbers=seeds)
        for some in spans.chunks(self._boards, min(length, BOARD_CHUNK)):
            yield replace(blank, numbers=some, boards=self._run.listed[some.start : some.stop])


def _gathered(chunks: Iterable[range], length: int) -> Iterator[Sequence[int]]:
    """Joins very short chunks, such as lone seeds, into lists of about a length."""
    gathered: list[int] = []
    for seeds in chunks:
        is_short = len(seeds) * SHORT_SHARE <= length
        if gathered and (len(gathered) >= length or not is_short):
            yield gathered
            gathered = []
        if is_short:
            gathered += seeds
        else:
            yield seeds
    if gathered:
        yield gathered


def chunk_length(kind: RunKind, factor: int, *, writing_rows: bool) -> int:
    if kind.optimal:
        return 1
    return factor * (PLAYER_CHUNK if kind.players else ROWS_CHUNK if writing_rows else PLAIN_CHUNK)


# Feeds tasks to a pool and records their outcomes, with a bounded number under way.

TASKS_PER_THREAD = 3
POLL_SECONDS = 0.1
COMMIT_SECONDS = 0.5
HAND_IN_SECONDS = 0.7  # after Ctrl-C, for what the running tasks have done
MISHAPS = 2  # a task that has lost its workers so often runs alone, and twice as often is at fault


class Runner:
    def __init__(self, run: Run, pool: Pool, tasks: Iterator[Task], stop: threading.Event) -> None:
        self._run, self._pool, self._tasks, self._stop = run, pool, tasks, stop
        self._waiting = deque(filter(None, [next(tasks, None)]))
        self._running: dict[Future[Outcome], Task] = {}

    def work(self, report: Callable[[int], None]) -> None:
        """Go on until all is done or `stop` is set. `report` hears how many more deals are."""
        committed = time.monotonic()
        try:
            while not self._stop.is_set() and self._submit():
                done, _ = wait(self._running, POLL_SECONDS, FIRST_COMPLETED)
                deals = sum(map(self._collect, done))
                if time.monotonic() > committed + COMMIT_SECONDS:
                    self._run.commit()
                    committed = time.monotonic()
                report(deals)
            report(sum(map(self._collect, wait(self._running, HAND_IN_SECONDS).done)))
        except (RunError, OSError):
            self._run.commit()
            raise
        self._run.commit()

    def first_open(self) -> RunPlace:
        """No answer for an earlier deal is still to come."""
        tasks = [*self._running.values(), *self._waiting]
        if any(task.retry for task in tasks):
            return RunPlace(is_board=False, number=0)
        return min((RunPlace(bool(task.boards), task.numbers[0]) for task in tasks), default=END)

    def _submit(self) -> bool:
        """Top up the pool, and say whether anything is under way."""
        room = TASKS_PER_THREAD * self._pool.threads
        while self._waiting and len(self._running) < room:
            oldest = next(iter(self._running.values()), None)
            if oldest and (oldest.alone or self._waiting[0].alone):
                break
            task = self._waiting.popleft()
            self._running[self._pool.submit(task)] = task
            if not self._waiting:
                self._waiting.extend(filter(None, [next(self._tasks, None)]))
        if not self._waiting:
            self._pool.wind_down(len(self._running))
        return bool(self._running)

    def _collect(self, future: Future[Outcome]) -> int:
        task = self._running.pop(future)
        try:
            outcome = future.result()
        except CancelledError:
            raise RunError("the connection to the scheduler was lost") from None
        except Exception as error:
            if not self._pool.lost_its_worker(error):
                raise RunError(f"a task failed: {type(error).__name__}: {error}") from error
            self._try_again(task)
            return 0
        self._run.record(task, outcome)
        self._waiting.extendleft(reversed(task.leftovers(outcome)))
        return outcome.done

    def _try_again(self, task: Task) -> None:
        mishaps = task.mishaps + 1
        if mishaps == 2 * MISHAPS:
            raise RunError(f"the task for {task} kills every worker that runs it; the rest is kept")
        alone = task.alone or mishaps >= MISHAPS
        self._waiting.appendleft(replace(task, mishaps=mishaps, alone=alone))


# Runs a batch from its order to its summary, and reports on stored runs.

Progress = Callable[[int], AbstractContextManager[Callable[[int], object]]]


@dataclass(frozen=True)
class Exports:
    outputs: Outputs
    csv: str | None
    jsonl: str | None

    def writer(self, run: Run, stop: threading.Event, limits: Limits | None) -> RowExport:
        """With limits, it works out the moves that the run does not hold."""
        writers: list[Writer] = []
        if self.csv:
            writers.append(CsvWriter(self.outputs.open(self.csv), run.kind))
        if self.jsonl:
            writers.append(JsonWriter(self.outputs.open(self.jsonl), run.kind, limits, stop))
        return RowExport(run, writers, stop)


@dataclass(frozen=True)
class Order:
    seeds: list[Span]
    boards: list[str]
    kind: RunKind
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
        schedule = Schedule(run, order.seeds, order.boards, limits)
        needs_kernels = has_rows or (schedule.size and not order.scheduler)
        if needs_kernels and not prepare(Part.SOLVING | Part.BULK, stop):
            return summarise(run)
        with pool as workers, exports.outputs.until(stop), progress(schedule.size) as advance:
            rows = exports.writer(run, stop, limits)
            length = chunk_length(run.kind, workers.chunk_factor, writing_rows=has_rows)
            runner = Runner(run, workers, schedule.tasks(length, workers.sharers), stop)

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
