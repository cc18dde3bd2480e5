"""Independent searches side by side, with their results in order."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from yukon_solver.limits import Stop
from yukon_solver.tuning import AHEAD

T = TypeVar("T")
R = TypeVar("R")
POLL_SECONDS = 0.005

# An executor finishes all its work before the program ends, and before `atexit` has a say.
_exiting = threading.Event()
threading._register_atexit(_exiting.set)  # type: ignore[attr-defined]


def in_order(
    work: Callable[[T, Stop], R],
    items: Iterable[T],
    threads: int,
    stop: Stop | None = None,
    has_next: Callable[[], bool] = lambda: True,
) -> Generator[R, None, None]:
    """Like `map`, a bounded way ahead. Closing or dropping it stops the work and the threads.

    If `items` raises, the results of the earlier items still come first. Items that may be slow to
    come need `has_next`, so that no result waits for a later item.
    """
    pool, ended = ThreadPoolExecutor(threads), _Ended(stop)
    pending: deque[Future[R]] = deque()
    source, fault = iter(items), None
    try:
        while True:
            try:
                item = next(source)
            except StopIteration:
                break
            except Exception as error:
                fault = error
                break
            pending.append(pool.submit(work, item, ended))
            while pending:
                if pending[0].done() or len(pending) >= AHEAD * threads:
                    yield pending.popleft().result()
                elif has_next():
                    break
                else:
                    wait([pending[0]], POLL_SECONDS)
        while pending:
            yield pending.popleft().result()
        if fault:
            raise fault
    finally:
        ended.event.set()
        pool.shutdown(cancel_futures=True)


class _Ended:
    """Set here, by the caller's own stop, or by the end of the program."""

    def __init__(self, outer: Stop | None) -> None:
        self.event, self._outer = threading.Event(), outer

    def is_set(self) -> bool:
        if self.event.is_set() or _exiting.is_set():
            return True
        return self._outer is not None and self._outer.is_set()
