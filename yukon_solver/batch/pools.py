"""Where tasks run: on this machine's threads, or on a Dask cluster."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeVar

from yukon_solver.batch.tasks import Outcome, Task, perform
from yukon_solver.engine.engine import HelperThreads
from yukon_solver.errors import InputError, RunError
from yukon_solver.limits import Stop
from yukon_solver.tuning import SLOW_DEAL_NODES
from yukon_solver.version import __version__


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
        self._executor, self._stop = executor, stop
        self._helpers = HelperThreads(0, SLOW_DEAL_NODES)

    def submit(self, task: Task) -> Future[Outcome]:
        return self._executor.submit(perform, task, self._stop, self._helpers)

    def wind_down(self, running: int) -> None:
        while self._busy > running:
            self._busy -= 1
            self._helpers.add_processor()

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


# A pool of tasks on a Dask cluster.
#
# A scheduler can freeze, so whatever waits for it does so on a thread that Ctrl-C can leave behind.

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2
CLOSE_SECONDS = 1
POLL_SECONDS = 0.05
# Dask and its event loop log tracebacks for a lost scheduler, which we report in one line.
DASK_LOGGERS = ("distributed", "distributed.client", "tornado.application", "asyncio")
T = TypeVar("T")

log = logging.getLogger(__name__)


class _Cluster:
    chunk_factor = 4

    def __init__(self, client: Any, sharers: int, stop: threading.Event) -> None:
        self.sharers, self._stop = sharers, stop
        self._client, self._executor = client, client.get_executor(pure=False)
        self._threads, self._counted = -1, 0.0

    @property
    def threads(self) -> int:
        """Asks again now and then: workers come and go, and so may the scheduler."""
        if self._client.status != "running":
            raise RunError("the connection to the scheduler was lost")
        if time.monotonic() > self._counted + RECOUNT_SECONDS:
            threads = sum((_unless_stopped(self._client.nthreads, self._stop) or {}).values())
            if not threads and self._threads and not self._stop.is_set():
                log.warning("the scheduler has no workers; waiting for one")
            self._threads, self._counted = threads, time.monotonic()
        return max(self._threads, 1)

    def submit(self, task: Task) -> Future[Outcome]:
        future: Future[Outcome] = self._executor.submit(_perform, task, __version__)
        return future

    def wind_down(self, running: int) -> None:
        pass

    def lost_its_worker(self, error: Exception) -> bool:
        from distributed import KilledWorker

        return isinstance(error, KilledWorker)


@contextmanager
def cluster_pool(address: str, sharers: int, stop: threading.Event) -> Iterator[Pool]:
    client = _unless_stopped(lambda: _connect(address), stop)
    if client is None:
        raise KeyboardInterrupt
    try:
        yield _Cluster(client, sharers, stop)
    finally:
        closing = threading.Thread(target=_close, args=[client], daemon=True)
        closing.start()
        closing.join(CLOSE_SECONDS)


def _unless_stopped(work: Callable[[], T], stop: Stop) -> T | None:
    """The result of work that cannot be interrupted, only left: None if `stop` is set first."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not wait([result], POLL_SECONDS).done:
        if stop.is_set():
            return None
    return result.result()


def _connect(address: str) -> Any:
    import asyncio

    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask: pip install ".[cluster]" in the checkout'
        ) from None
    for name in DASK_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        asyncio.run(asyncio.wait_for(_check_versions(address), CONNECT_SECONDS))
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address!r} is not a scheduler's address: {error}") from None
    except OSError as error:
        raise RunError(
            f"cannot reach a scheduler at {address}: {str(error) or 'no answer'}"
        ) from None


async def _check_versions(address: str) -> None:
    """A client of another version fails in ways that hide the cause, so this asks without one."""
    from distributed import Security, rpc
    from distributed.versions import get_versions

    def described(versions: dict[str, Any]) -> str:
        major, minor, *_ = versions["packages"]["python"].split(".")
        return f"Dask {versions['packages']['distributed']} on Python {major}.{minor}"

    ours, security = described(get_versions()), Security().get_connection_args("client")
    async with rpc(address, connection_args=security, timeout=CONNECT_SECONDS) as scheduler:
        machines = {"the scheduler": await scheduler.versions()}
        workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
    machines |= {f"the worker at {place}": versions for place, versions in workers.items()}
    for name, versions in machines.items():
        if described(versions) != ours:
            raise RunError(f"{name} has {described(versions)}, not {ours}; they must match")


def _close(client: Any) -> None:
    with suppress(OSError):
        client.close(timeout=CLOSE_SECONDS)


class _Cancelled:
    """Dask cannot stop a running task. It marks it as cancelled once no client wants it."""

    def __init__(self) -> None:
        from distributed import get_worker

        worker = get_worker()
        self._state = worker.state.tasks[worker.get_current_task()]
        self._was_seen = False

    def is_set(self) -> bool:
        self._was_seen |= self._state.state == "cancelled"
        return self._was_seen


def _perform(task: Task, version: str) -> Outcome:
    if version != __version__:
        raise RunError(f"a worker has yukon-solver {__version__}, not {version}")
    return perform(task, _Cancelled())
