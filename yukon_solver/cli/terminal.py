"""How a command meets its terminal: exit codes, output, interrupts and progress."""

import json
import logging
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import Any

import click

from yukon_solver.engine.engine import Engine, Part, prepare
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Clock, Limits, Stop
from yukon_solver.outputs import Outputs


class Exit(IntEnum):
    ANSWERED = 0
    NOT_A_WIN = 1
    BAD_INPUT = 2
    NO_VERDICT = 3
    FAILED = 4
    INTERRUPTED = 130


def exit_after_search(stop: Stop, *, unknown: bool) -> Exit:
    if stop.is_set():
        return Exit.INTERRUPTED
    return Exit.NO_VERDICT if unknown else Exit.ANSWERED


# Results go to standard output or a file, and everything else to standard error.


def show(text: str, *, aside: bool = False) -> None:
    """`aside` is for when a file has taken standard output."""
    click.echo(text, err=aside, color=False if os.environ.get("NO_COLOR") else None)


def show_json(document: dict[str, Any]) -> None:
    click.echo(json.dumps(document))


def notice(text: str) -> None:
    with suppress(OSError):
        click.echo(text, err=True)


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        notice(f"Note: {text}.")


def write_page(outputs: Outputs, name: str, page: str) -> None:
    outputs.open(name).write(page.encode("ascii", "xmlcharrefreplace").decode())


class Notices(logging.Handler):
    """Prints what the package logs, each kind of message once."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in self._said:
            self._said.add(record.getMessage())
            notes([record.getMessage()])


# Ctrl-C and its kin, which end work where it has a true answer.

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


# What happens while a command works on a position: interrupts, and a line of progress.

QUIET_SECONDS = 1.0
TICK_SECONDS = 0.1


@contextmanager
def working(limits: Limits) -> Iterator[Engine]:
    """An engine that Ctrl-C stops, and whose progress a terminal shows."""
    with stop_on_interrupt() as stop:
        engine, done = Engine(limits, stop), threading.Event()
        prepare(Part.SOLVING, stop)
        show = _show_progress if sys.stderr.isatty() else None
        ticker = threading.Thread(target=show, args=[engine, done], daemon=True)
        ticker.start()
        try:
            yield engine
        finally:
            done.set()
            ticker.join()


def _show_progress(engine: Engine, done: threading.Event) -> None:
    if done.wait(QUIET_SECONDS):
        return
    from tqdm import tqdm

    columns, rows = shutil.get_terminal_size()  # tqdm hides on a terminal that gives its size as 0
    with tqdm(bar_format="{desc}", leave=False, ncols=columns, nrows=rows) as line:
        while not done.is_set():
            line.set_description_str(
                f"{engine.clock.elapsed:.0f} s: {_status(engine)}; Ctrl-C stops"
            )
            done.wait(TICK_SECONDS)


def _status(engine: Engine) -> str:
    bounds = engine.watched
    if bounds and bounds.is_open:
        return f"par is {bounds.lower} to {bounds.upper}, after {bounds.nodes:,} nodes"
    return "looking for a win" if bounds and bounds.verdict is Verdict.UNKNOWN else "grading moves"
