"""What happens while a command works on a position: interrupts, and a line of progress."""

import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.engine.door import Engine, Part, prepare
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Limits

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
