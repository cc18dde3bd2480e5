"""Makes kernels ready to call: from the cache, or else from compilers in processes of their own."""

import json
import logging
import os
import sys
import threading
import time
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any

from yukon_solver.engine.jit import cache
from yukon_solver.engine.jit.kernels import Kernel, Kernels
from yukon_solver.errors import RunError
from yukon_solver.forks import no_fork
from yukon_solver.limits import Stop

POLL_SECONDS = 0.05
COMPILER = f"{__package__}.compiler"
LIBRARIES = ("yukon_solver", "llvmlite", "numba", "numpy", "platformdirs")
KEPT_SETTINGS = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "PYTHONHOME", "PYTHONPYCACHEPREFIX")

# A compiler starts with the standard library alone, and this lets it find the packages that it is
# given. So it can import no script, plug-in or start-up file of the user's.
SEALED_START = """
import json, runpy, sys
from importlib.machinery import PathFinder

class Finder:
    homes = json.loads(sys.argv.pop(1))
    def find_spec(self, name, path=None, target=None):
        return PathFinder.find_spec(name, [self.homes[name]]) if name in self.homes else None

sys.meta_path.insert(0, Finder())
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""

log = logging.getLogger(__name__)
_turn = threading.Lock()  # of the one thread that loads, which may wait long for a compiler


def _forget_turn() -> None:
    """The thread whose turn it was does not exist in a forked child."""
    global _turn
    _turn = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_turn)


def are_loaded(kernels: Kernels) -> bool:
    return all(kernel.code for kernel in kernels)


def load(kernels: Kernels, stop: Stop | None = None) -> bool:
    """False if it is stopped first."""
    while not are_loaded(kernels):
        if stop and stop.is_set():
            return False
        if _turn.acquire(timeout=POLL_SECONDS):
            try:
                _load([it for it in kernels if not it.code], stop or threading.Event())
            finally:
                _turn.release()
    return True


def _load(kernels: Kernels, stop: Stop) -> None:
    with no_fork:
        from yukon_solver.engine.jit import llvm  # LLVM is slow to load

        llvm.check_memory_may_run()
        folder, processor = cache.folder(), llvm.processor()
        names = {kernel: cache.name_for(kernel, processor) for kernel in kernels}
    codes = {kernel: cache.read(folder / name) for kernel, name in names.items()}
    if uncached := {kernel: names[kernel] for kernel in codes if not codes[kernel]}:
        codes |= _compile_and_save(uncached, folder, stop)
    with no_fork:
        for kernel, code in codes.items():
            if code:
                kernel.attach(llvm.link(code, kernel.function.__name__))


def _compile_and_save(
    names: dict[Kernel[..., Any], str], folder: Path, stop: Stop
) -> dict[Kernel[..., Any], bytes]:
    python = _python()
    try:
        cache.make_ready(folder)
    except OSError as error:
        log.info("compiling the engine; this takes up to 30 s")
        _warn_unsaved(folder, error)
        return _compile(python, names, stop)
    log.info("compiling the engine; this takes up to 30 s, and later runs start at once")
    codes = _compile(python, names, stop)
    try:
        for kernel, code in codes.items():
            cache.write(folder / names[kernel], code)
    except OSError as error:
        _warn_unsaved(folder, error)
    return codes


def _warn_unsaved(folder: Path, error: OSError) -> None:
    log.warning(
        f"the compiled engine cannot be saved in {folder} ({error.strerror}), so every run "
        "compiles it again; set NUMBA_CACHE_DIR to a folder of your own"
    )


def _python() -> str:
    """In a frozen or embedded program, `sys.executable` would start that program again."""
    program = Path(sys.executable or "")
    if getattr(sys, "frozen", False) or not program.name.lower().startswith("python"):
        raise RunError(
            "a frozen or embedded program has no Python with which to compile the engine; "
            "fill its cache first, by running `yukon-solve ask` once with no input"
        )
    return str(program)


def _compile(
    python: str, names: dict[Kernel[..., Any], str], stop: Stop
) -> dict[Kernel[..., Any], bytes]:
    """A process for each folder of kernels. Gives nothing if it is stopped.

    They run in an empty folder and without the variables of numba and Python, whose settings thus
    have no say.
    """
    with no_fork:
        import subprocess
        import tempfile

    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("NUMBA_", "PYTHON")) or name in KEPT_SETTINGS
    }
    paths = sorted(f"{it.function.__module__}:{it.function.__name__}" for it in names)
    packages = {*LIBRARIES, *(it.function.__module__.partition(".")[0] for it in names)}
    homes = json.dumps({package: cache.home_of(package) for package in packages})
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        errors, compilers = stack.enter_context((folder / "errors").open("wb")), []
        for _, group in groupby(paths, key=lambda path: path.rpartition(".")[0]):
            with no_fork:  # a child forked meanwhile would hold the pipe that Popen waits on
                process = subprocess.Popen(
                    [python, "-S", "-P", "-c", SEALED_START, homes, COMPILER, *group],
                    cwd=folder,
                    env=env | {"NUMBA_OPT": "0"},
                    stdin=subprocess.DEVNULL,
                    stdout=errors,
                    stderr=errors,
                )
            compilers.append(stack.enter_context(process))
            stack.callback(process.kill)
        while any(process.poll() is None for process in compilers) and not stop.is_set():
            time.sleep(POLL_SECONDS)
        if stop.is_set():
            return {}
        if not all((folder / name).exists() for name in names.values()):
            printed = (folder / "errors").read_text(errors="replace")
            cause = _why_it_failed([process.returncode for process in compilers], printed)
            raise RunError(f"cannot compile the engine: {cause}")
        return {kernel: (folder / name).read_bytes() for kernel, name in names.items()}


def _why_it_failed(exit_codes: list[int], printed: str) -> str:
    if min(exit_codes) < 0:
        return f"its compiler was killed by signal {-min(exit_codes)}, perhaps for lack of memory"
    if max(exit_codes) > 0:
        return printed[-1500:] or f"its compiler ended with code {max(exit_codes)}"
    return "its sources have changed since this program started; start it again"
