"""What happens while a command works: Ctrl-C, compiling, and a line that shows the bounds."""

import gc
import logging
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from yukon_solver.cli.output import notes
from yukon_solver.limits import Clock, Limits
from yukon_solver.result import Verdict
from yukon_solver.search.job import Job, Need, load, still_to_load

QUIET_SECONDS = 1.0
TICK_SECONDS = 0.1
ECHO_SECONDS = 1.0  # wrappers such as `timeout` deliver one interrupt twice


@contextmanager
def working(limits: Limits, need: Need) -> Iterator[Job]:
    """A job that Ctrl-C stops, and whose progress a terminal shows."""
    with stop_on_interrupt() as stop:
        job, done = Job(limits, stop), threading.Event()
        prepared(need, stop)
        show = _show_progress if sys.stderr.isatty() else None
        ticker = threading.Thread(target=show, args=[job, done], daemon=True)
        ticker.start()
        try:
            yield job
        finally:
            done.set()
            ticker.join()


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


def prepared(need: Need, stop: threading.Event) -> bool:
    """Load or compile kernels; False if stopped first.

    This saves a third of the start-up, by means that are only fit for a process of our own. numba
    imports scipy's linear algebra if it can, which no kernel uses. And it makes a great many
    objects that live until the end, which the garbage collector would inspect again and again.
    """
    if not still_to_load(need):
        return True
    hidden = sys.modules.setdefault("scipy.linalg", None) is None  # type: ignore[arg-type]
    gc.disable()
    try:
        return load(need, stop)
    finally:
        gc.freeze()
        gc.enable()
        if hidden:
            del sys.modules["scipy.linalg"]


class Notices(logging.Handler):
    """Prints what the package logs, each kind of message once."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in self._said:
            self._said.add(record.getMessage())
            notes([record.getMessage()])


def _show_progress(job: Job, done: threading.Event) -> None:
    if done.wait(QUIET_SECONDS):
        return
    from tqdm import tqdm

    columns, rows = shutil.get_terminal_size()  # tqdm hides on a terminal that gives its size as 0
    with tqdm(bar_format="{desc}", leave=False, ncols=columns, nrows=rows) as line:
        while not done.is_set():
            line.set_description_str(f"{job.seconds:.0f} s: {_status(job)}; Ctrl-C stops")
            done.wait(TICK_SECONDS)


def _status(job: Job) -> str:
    bounds = job.bounds
    if bounds and bounds.is_open:
        return f"par is {bounds.lower} to {bounds.upper}, after {bounds.nodes:,} nodes"
    return "looking for a win" if bounds and bounds.verdict is Verdict.UNKNOWN else "grading moves"
