"""Answers lines side by side, in their order, and each as soon as it can."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, Queue

from yukon_solver.engine.tuning import AHEAD

POLL_SECONDS = 0.1


def answers(
    lines: Iterable[bytes], answer: Callable[[bytes], str], threads: int, stop: threading.Event
) -> Iterator[str]:
    """Reading has a thread of its own, since the next line may come only after an answer.

    Once `stop` is set there are no more, so none was cut short by it.
    """
    pool = ThreadPoolExecutor(threads)
    pending: Queue[Future[str] | Exception | None] = Queue(AHEAD * threads)

    def read() -> None:
        try:
            for line in lines:
                pending.put(pool.submit(answer, line))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=read, daemon=True).start()
    try:
        while not stop.is_set():
            with suppress(Empty):
                if (coming := pending.get(timeout=POLL_SECONDS)) is None:
                    return
                if isinstance(coming, Exception):
                    raise coming
                text = coming.result()
                if not stop.is_set():
                    yield text
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
