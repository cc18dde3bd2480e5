"""Feeds tasks to a pool and records their outcomes, with a bounded number under way."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import replace

from yukon_solver.batch.model import END, Outcome, Place, Task
from yukon_solver.batch.pools import Pool
from yukon_solver.batch.store.run import Run
from yukon_solver.errors import RunError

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

    def first_open(self) -> Place:
        """No answer for an earlier deal is still to come."""
        tasks = [*self._running.values(), *self._waiting]
        if any(task.retry for task in tasks):
            return Place(is_board=False, number=0)
        return min((Place(bool(task.boards), task.numbers[0]) for task in tasks), default=END)

    def _submit(self) -> bool:
        """Top up the pool, and say whether anything is under way."""
        room = TASKS_PER_THREAD * self._pool.threads
        while self._waiting and len(self._running) < room:
            if self._running and (
                self._waiting[0].alone or next(iter(self._running.values())).alone
            ):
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
        self._waiting.appendleft(
            replace(task, mishaps=mishaps, alone=task.alone or mishaps >= MISHAPS)
        )
