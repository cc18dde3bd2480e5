"""Where tasks run. On this machine, that is a pool of threads."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol

from yukon_solver.batch import work
from yukon_solver.batch.model import Outcome, Task
from yukon_solver.engine.crew import Crew
from yukon_solver.engine.tuning import SLOW_DEAL_NODES


class Pool(Protocol):
    @property
    def chunk_factor(self) -> int:
        """How much larger than usual a chunk has to be to pay for sending it."""

    @property
    def sharers(self) -> int:
        """How many tasks share the memory limit."""

    @property
    def threads(self) -> int: ...

    def submit(self, task: Task) -> Future[Outcome]: ...

    def wind_down(self, running: int) -> None:
        """Learn that no more tasks will come, and that this many are not finished."""

    def lost_its_worker(self, error: Exception) -> bool:
        """Whether that is all that a task's failure means."""


class _Threads:
    chunk_factor = 1

    def __init__(self, executor: ThreadPoolExecutor, threads: int, stop: threading.Event) -> None:
        self.threads = self.sharers = self._busy = threads
        self._executor, self._stop, self._crew = executor, stop, Crew(0, SLOW_DEAL_NODES)

    def submit(self, task: Task) -> Future[Outcome]:
        return self._executor.submit(work.perform, task, self._stop, self._crew)

    def wind_down(self, running: int) -> None:
        while self._busy > running:
            self._busy -= 1
            self._crew.add_processor()

    def lost_its_worker(self, error: Exception) -> bool:
        return False


@contextmanager
def thread_pool(threads: int, stop: threading.Event) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(threads)
    try:
        yield _Threads(executor, threads, stop)
    except BaseException:
        stop.set()
        raise
    finally:
        executor.shutdown(cancel_futures=True)
