"""Keeps compiled kernels on disk, and trusts them only when they are whole, current and our own.

Each kernel is one file, named after all that its machine code depends on: a mark, a checksum, and
an object file. It is written under a private name and then renamed, which also lets two first runs
proceed at once.
"""

import errno
import hashlib
import os
import re
import stat
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

import llvmlite
import platformdirs

from yukon_solver.engine.jit.kernels import Kernel, digest_of, recipe_of
from yukon_solver.errors import RunError

MARK = b"yukon-solver compiled kernel\n"
OUR_NAME = re.compile(r"\w+-[0-9a-f]{20}\.kernel(\.[0-9a-f]{16})?")
UNUSED_SECONDS = 30 * 24 * 3600
COMPILING = ("compiler.py", "bits.py", "llvm.py", "records.py")
OTHERS_MAY_WRITE = stat.S_IWGRP | stat.S_IWOTH


def folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir(), "yukon-solver")


def name_for(kernel: Kernel[..., Any], processor: tuple[str, str]) -> str:
    facts = repr((_compiler(), processor, *recipe_of(kernel.function)))
    return f"{kernel.function.__name__}-{hashlib.sha256(facts.encode()).hexdigest()[:20]}.kernel"


def read(file: Path) -> bytes | None:
    """The code in a file, if it is there and intact, and no other user can have put it there."""
    try:
        if not _is_safe(file.parent, file.parent.stat()) or file.is_symlink():
            return None
        with file.open("rb") as opened:
            data = opened.read() if _is_safe(file, os.fstat(opened.fileno())) else b""
    except OSError:
        return None
    code = data[len(_sealed(file, b"")) :]
    if data != _sealed(file, code):
        return None
    with suppress(OSError):
        os.utime(file)
    return code


def make_ready(place: Path) -> None:
    """Make a folder that only this user can write to, or raise an OSError that says why not."""
    place.mkdir(0o755, parents=True, exist_ok=True)
    if not _is_safe(place, place.stat()):
        with suppress(OSError):
            place.chmod(stat.S_IMODE(place.stat().st_mode) & ~OTHERS_MAY_WRITE)
    if not _is_safe(place, place.stat()):
        raise OSError(errno.EACCES, "another user can write there")
    if not os.access(place, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")


def write(file: Path, code: bytes) -> None:
    """Store code, and clear out kernels that have long been unused."""
    make_ready(file.parent)
    draft = file.with_name(f"{file.name}.{os.urandom(8).hex()}")
    try:
        draft.touch(0o644, exist_ok=False)
        draft.write_bytes(_sealed(file, code))
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    for other in file.parent.iterdir():
        with suppress(OSError):
            if _is_ours(other) and time.time() - other.stat().st_mtime > UNUSED_SECONDS:
                other.unlink()


def home_of(package: str) -> str:
    """The folder that holds a package. A user's script that happens to have its name is none."""
    if module := sys.modules.get(package):
        return str(Path(next(iter(module.__path__))).parent)
    for place in (home_of("llvmlite"), *sys.path):
        found = PathFinder.find_spec(package, [place])
        if found and found.origin and found.submodule_search_locations:
            return os.path.abspath(place)  # noqa: PTH100
    raise RunError(f"the engine needs the source files of {package}, and this program has none")


def _is_safe(path: Path, status: os.stat_result) -> bool:
    """Whether only this user and root can change it. Windows keeps each user's cache private."""
    if sys.platform == "win32" or os.statvfs(path).f_flag & os.ST_RDONLY:
        return True
    owners = {status.st_uid, path.lstat().st_uid}
    return owners <= {0, os.geteuid()} and not status.st_mode & OTHERS_MAY_WRITE


def _is_ours(file: Path) -> bool:
    if not OUR_NAME.fullmatch(file.name) or file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(len(MARK)) == MARK


def _sealed(file: Path, code: bytes) -> bytes:
    return MARK + hashlib.sha256(file.name.encode() + code).digest() + code


@cache
def _compiler() -> tuple[object, ...]:
    """The versions of Python, LLVM and numba, which is not imported for it, and our own part."""
    files = [*map(Path(__file__).with_name, COMPILING), Path(home_of("numba"), "numba/_version.py")]
    digests = [digest_of(str(file)) for file in files]
    if None in digests:
        raise RunError("the engine is compiled from its source files, and this program has none")
    return sys.version, sys.platform, llvmlite.__version__, digests
