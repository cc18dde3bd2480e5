"""Keeps compiled kernels on disk, and trusts them only when they are whole and current.

Each kernel is one file, named after all that its machine code depends on: a mark, a checksum, and
an object file. It is written under a private name and then renamed, which also lets two first runs
proceed at once.
"""

import hashlib
import os
import re
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import llvmlite
import platformdirs

from yukon_solver.engine.runtime.jit import Kernel, recipe_of

MARK = b"yukon-solver compiled kernel\n"
OUR_NAME = re.compile(r"\w+-[0-9a-f]{20}\.kernel(\.[0-9a-f]{16})?")
UNUSED_SECONDS = 30 * 24 * 3600
COMPILING = ("compiler.py", "instructions.py", "machine.py", "records.py")


def file_for(kernel: Kernel[..., Any], processor: tuple[str, str]) -> Path:
    facts = repr((_compiler(), processor, *recipe_of(kernel.function)))
    fingerprint = hashlib.sha256(facts.encode()).hexdigest()[:20]
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir()
    return Path(root, "yukon-solver", f"{kernel.function.__name__}-{fingerprint}.kernel")


def read(file: Path) -> bytes | None:
    """The code in a file, if it is there and intact."""
    try:
        data = file.read_bytes()
    except OSError:
        return None
    code = data[len(_sealed(b"")) :]
    if data != _sealed(code):
        return None
    with suppress(OSError):
        os.utime(file)
    return code


def write(file: Path, code: bytes) -> None:
    """Store code if that can be done, and clear out kernels that have long been unused."""
    draft = file.with_name(f"{file.name}.{os.urandom(8).hex()}")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_sealed(code))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
        for other in file.parent.iterdir():
            with suppress(OSError):
                if _is_ours(other) and time.time() - other.stat().st_mtime > UNUSED_SECONDS:
                    other.unlink()


def _is_ours(file: Path) -> bool:
    if not OUR_NAME.fullmatch(file.name) or file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(len(MARK)) == MARK


def _sealed(code: bytes) -> bytes:
    return MARK + hashlib.sha256(code).digest() + code


@cache
def _compiler() -> tuple[str, ...]:
    """The versions of Python, LLVM and numba, which is not imported for it, and our own part."""
    numba = Path(str(getattr(find_spec("numba"), "origin", None))).with_name("_version.py")
    sources = b"".join(it.read_bytes() for it in (numba, *map(Path(__file__).with_name, COMPILING)))
    return sys.version, sys.platform, llvmlite.__version__, hashlib.sha256(sources).hexdigest()
