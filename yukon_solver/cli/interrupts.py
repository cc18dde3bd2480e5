"""Ctrl-C and its kin, which end work where it has a true answer."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from yukon_solver.limits import Clock

ECHO_SECONDS = 1.0  # wrappers such as `timeout` deliver one interrupt twice


def interrupts() -> list[signal.Signals]:
    """Ctrl-C, a scheduler's request to end, and a closed terminal unless `nohup` ignores that."""
    numbers = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    return [it for it in numbers if it == signal.SIGINT or signal.getsignal(it) != signal.SIG_IGN]


@contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """An interrupt sets the event, so that work ends with a true answer. A later one raises."""
    stop, since_first = threading.Event(), None

    def request_stop(*_: object) -> None:
        nonlocal since_first
        if since_first is None:
            since_first = Clock(ECHO_SECONDS)
            stop.set()
        elif since_first.expired:
            raise KeyboardInterrupt

    previous = {number: signal.signal(number, request_stop) for number in interrupts()}
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
