"""Makes kernels ready to call: from the cache, or else from compilers in processes of their own."""

import logging
import os
import sys
import threading
import time
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any

from yukon_solver.engine.runtime import cache
from yukon_solver.engine.runtime.jit import Kernel, kernels
from yukon_solver.errors import RunError
from yukon_solver.limits import Stop

POLL_SECONDS = 0.05
Kernels = list[Kernel[..., Any]]

log = logging.getLogger(__name__)
_turn = threading.Lock()  # of the one thread that loads, which may wait long for a compiler
_llvm = threading.Lock()  # held only briefly, so that a fork can wait for it


def _after_fork() -> None:
    """The thread whose turn it was does not exist in the child."""
    global _turn
    _turn = threading.Lock()
    _llvm.release()


if sys.platform != "win32":
    os.register_at_fork(
        before=_llvm.acquire, after_in_parent=_llvm.release, after_in_child=_after_fork
    )


def is_loaded() -> bool:
    return all(kernel.code for kernel in kernels)


def load(stop: Stop | None = None) -> bool:
    """Load the kernels of every module that has been imported. False if stopped first."""
    stop = stop or threading.Event()
    while not is_loaded():
        if stop.is_set():
            return False
        if _turn.acquire(timeout=POLL_SECONDS):
            try:
                _load_missing(stop)
            finally:
                _turn.release()
    return True


def _load_missing(stop: Stop) -> None:
    with _llvm:
        from yukon_solver.engine.runtime import machine  # LLVM is slow to load

        processor = machine.processor()
        files = {it: cache.file_for(it, processor) for it in kernels if not it.code}
    codes = {kernel: cache.read(file) for kernel, file in files.items()}
    if uncached := {kernel: files[kernel].name for kernel in codes if not codes[kernel]}:
        log.info("compiling the engine; this takes up to 30 s, and later runs start at once")
        for kernel, code in _compile(uncached, stop).items():
            cache.write(files[kernel], code)
            codes[kernel] = code
    with _llvm:
        for kernel, found in codes.items():
            if found:
                kernel.attach(machine.link(found, kernel.function.__name__))


def _compile(names: dict[Kernel[..., Any], str], stop: Stop) -> dict[Kernel[..., Any], bytes]:
    """A process for each folder of kernels. Gives nothing if it is stopped.

    They run in an empty folder and without numba's variables, so no setting of numba's has a say.
    """
    import subprocess
    import tempfile

    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("NUMBA_") or name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")
    }
    env |= {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    paths = sorted(f"{it.function.__module__}:{it.function.__name__}" for it in names)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        errors, compilers = stack.enter_context((folder / "errors").open("wb")), []
        for _, group in groupby(paths, key=lambda path: path.rpartition(".")[0]):
            command = [sys.executable, "-m", f"{__package__}.compiler", *group]
            process = subprocess.Popen(
                command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=errors, stderr=errors
            )
            compilers.append(stack.enter_context(process))
            stack.callback(process.kill)
        while any(process.poll() is None for process in compilers) and not stop.is_set():
            time.sleep(POLL_SECONDS)
        if stop.is_set():
            return {}
        if not all((folder / name).exists() for name in names.values()):
            cause = (folder / "errors").read_text(errors="replace")[:1500]
            raise RunError(f"cannot compile the engine: {cause or 'its sources have changed'}")
        return {kernel: (folder / name).read_bytes() for kernel, name in names.items()}
