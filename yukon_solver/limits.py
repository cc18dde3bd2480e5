"""How much time, memory and work a search may use, and on how many threads."""

import functools
import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from numbers import Integral, Real
from pathlib import Path
from typing import Protocol

from yukon_solver.errors import InputError

DEFAULT_SECONDS = 30.0
HINT_SECONDS = 2.0
DEFAULT_MEGABYTES = 512
MAX_JOBS = 1024
MAX_NODES = 2**63 - 1
MEGABYTE = 1 << 20
CGROUP = "/sys/fs/cgroup"
QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])  # versions 2 and 1


@functools.cache
def processors() -> int:
    """How many this process may use, within its affinity and its container's quota."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for files in QUOTA_FILES:
        with suppress(OSError, ValueError):  # no such file, or the quota is "max"
            quota, period = map(int, " ".join(Path(CGROUP, it).read_text() for it in files).split())
            return min(allowed, math.ceil(quota / period)) if quota > 0 else allowed
    return allowed


@dataclass(frozen=True)
class Limits:
    seconds: float = DEFAULT_SECONDS
    megabytes: float = DEFAULT_MEGABYTES
    jobs: int | None = None  # None for every processor
    nodes: int | None = None  # None for any number

    def __post_init__(self) -> None:
        if not isinstance(self.seconds, Real) or not self.seconds > 0:
            raise InputError(f"the time limit must be above 0 seconds, not {self.seconds!r}")
        if not isinstance(self.megabytes, Real) or not self.megabytes >= 1:
            raise InputError(f"the memory limit must be at least 1 MB, not {self.megabytes!r}")
        _check_count("jobs", self.jobs, MAX_JOBS)
        _check_count("the node limit", self.nodes, MAX_NODES)
        for name, value in vars(self).items():  # numpy's numbers would wrap round
            if value is not None:
                plain = int(value) if isinstance(value, Integral) else float(value)
                object.__setattr__(self, name, plain)

    @property
    def bytes(self) -> int:
        return int(min(self.megabytes * MEGABYTE, 1 << 60))

    @property
    def threads(self) -> int:
        """`jobs`, but no more than can each have a processor and a megabyte."""
        if self.jobs == 1:
            return 1
        return min(self.jobs or MAX_JOBS, processors(), self.bytes // MEGABYTE)

    def shared_by(self, searches: int) -> "Limits":
        """The limits of one of several searches that run side by side, each on one thread."""
        return replace(self, megabytes=max(self.megabytes / searches, 1), jobs=1)


def _check_count(name: str, value: object, most: int) -> None:
    if value is not None and not (isinstance(value, Integral) and 1 <= int(value) <= most):
        raise InputError(f"{name} must be a whole number from 1 to {most}, not {value!r}")


class Stop(Protocol):
    """A request to end early, which another thread may make: usually a `threading.Event`."""

    def is_set(self) -> bool: ...


class Clock:
    """Counts down seconds and nodes. It also runs out as soon as `stop` is set."""

    def __init__(self, seconds: float, stop: Stop | None = None, nodes: float | None = None):
        self.stop = stop or threading.Event()
        self._start = time.perf_counter()
        self._seconds = seconds
        self._nodes_left = math.inf if nodes is None else nodes
        self._whole: Clock | None = None

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    @property
    def expired(self) -> bool:
        return self._nodes_left <= 0 or self.elapsed >= self._seconds or self.stop.is_set()

    def allows_under(self, seconds: float, nodes: int) -> bool:
        """It does not look at the time, so a search that asks still repeats exactly."""
        return self._seconds < seconds or self._nodes_left < nodes

    @contextmanager
    def paused(self) -> Iterator[None]:
        before = self.elapsed
        yield
        self._start = time.perf_counter() - before

    def only_time(self, at_least: float) -> "Clock":
        """A clock for the seconds that are left, with no limit on nodes."""
        return Clock(max(self._seconds - self.elapsed, at_least), self.stop)

    def spend(self, nodes: int) -> None:
        self._nodes_left -= nodes
        if self._whole:
            self._whole.spend(nodes)

    def share(self, parts: float) -> "Clock":
        """A clock for one of `parts` equal shares of what is left."""
        part = Clock((self._seconds - self.elapsed) / parts, self.stop, self._nodes_left / parts)
        part._whole = self
        return part
