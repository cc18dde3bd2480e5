"""The files that a command writes. An earlier file stays whole until its replacement is complete.

Where there is nothing to lose (a new or empty file, a pipe, a device), text goes straight there.
Otherwise it goes to a draft beside the file, which takes its place only if the command finishes.
"""

import errno
import logging
import os
import shutil
import stat
import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO

from yukon_solver.errors import InputError, RunError
from yukon_solver.limits import Stop

SQLITE_MAGIC = b"SQLite format 3\0"

log = logging.getLogger(__name__)


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports one as EINVAL, as it does a bad file name, which the error then holds."""
    if not isinstance(error, OSError):
        return False
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return error.errno == errno.EPIPE or is_windows_way


class Outputs:
    """All those of one command. Making it refuses what could not be written, or would do harm."""

    def __init__(
        self,
        *names: str | None,
        as_json: bool = False,
        inputs: tuple[str | None, ...] = (),
        continued: Container[str] = (),
    ) -> None:
        """The `continued` files are added to, and the others are replaced."""
        given = [name for name in names if name is not None]
        printed = [name for name in given if _stream_of(name) is sys.stdout]
        if len(printed) + as_json > 1:
            raise InputError("standard output can take only one of --json and the files named -")
        taken = {_identity(name) for name in inputs if name}
        for name in (name for name in given if name != "-"):
            if _identity(name) in taken:
                raise InputError(f"will not write to {name}: the command has another use for it")
            taken.add(_identity(name))
            _check_writable(Path(name))
            if _holds_work(name) and name not in continued:
                _check_replaceable(name)
        self._continued = continued
        self.takes_standard_output = bool(printed)
        self._opened: list[Output] = []

    def open(self, name: str) -> "Output":
        self._opened.append(Output(name, self, append=name in self._continued))
        return self._opened[-1]

    @contextmanager
    def despite_a_closed_pipe(self) -> Iterator[None]:
        """A reader that has seen enough ends the command only if no file is left to finish."""
        try:
            yield
        except OSError as error:
            if not is_closed_pipe(error) or not any(it.is_file for it in self._opened):
                raise

    @contextmanager
    def until(self, stop: Stop | None = None) -> Iterator[None]:
        """The time for writing. At its end the drafts are put in place, unless it was cut short."""
        try:
            yield
            if not (stop and stop.is_set()):
                for output in self._opened:
                    output.finish()
        finally:
            for output in self._opened:
                output.close()


class Output:
    def __init__(self, name: str, outputs: Outputs, *, append: bool) -> None:
        self._name, self._outputs = name, outputs
        self._path = Path(os.path.realpath(name))
        self._draft: Path | None = None
        stream = _stream_of(name)
        with self._blamed():
            if _holds_work(name) and not append:
                self._draft = _new_draft(self._path)
            self._file = stream or (self._draft or Path(name)).open(
                "a" if append else "w", encoding="utf-8", errors="replace", newline=""
            )
        self._is_ours = not stream
        self.is_file = self._is_ours and Path(name).is_file()
        self._whole_size = os.fstat(self._file.fileno()).st_size if self.is_file else 0

    @property
    def kept_as(self) -> str:
        """The name under which the text can be found, which is a draft's until it is finished."""
        return str(self._draft or self._name)

    def write(self, text: str) -> None:
        """The text is flushed, so that it outlasts the process. A file gets all of it or none."""
        with self._outputs.despite_a_closed_pipe(), self._blamed():
            try:
                self._file.write(text)
                self._file.flush()
            except OSError:
                self._cut_back()
                raise
        if self.is_file:
            self._whole_size = os.fstat(self._file.fileno()).st_size

    def finish(self) -> None:
        if not self._draft:
            return
        with self._blamed():
            os.fsync(self._file.fileno())
            self._file.close()
            _copy_ownership(self._path, self._draft)
            self._draft.replace(self._path)
        self._draft = None

    def _cut_back(self) -> None:
        if self.is_file:
            with suppress(OSError):
                self._file.close()  # first, since closing tries to write the rest
            os.truncate(self._draft or self._path, self._whole_size)

    def close(self) -> None:
        if self._is_ours:
            with suppress(OSError):  # `write` has reported it
                self._file.close()
        if self._draft and self._draft.stat().st_size:
            log.warning(f"{self._name} was not replaced; the unfinished new one is {self._draft}")
        elif self._draft:
            self._draft.unlink()

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if is_closed_pipe(error) and not self._path.is_file():
                raise
            raise RunError(f"cannot write {self._name}: {error.strerror}") from None


def _holds_work(name: str) -> bool:
    return not _stream_of(name) and Path(name).is_file() and Path(name).stat().st_size > 0


def _check_replaceable(name: str) -> None:
    """A file is never written over, since a full disk would then destroy it."""
    path = Path(os.path.realpath(name))
    file, folder = path.stat(), path.parent.stat()
    if not os.access(path.parent, os.W_OK):
        cause = f"its folder {path.parent} takes no new files"
    elif os.path.ismount(path):
        cause = "it is mounted by itself"
    elif folder.st_mode & stat.S_ISVTX and os.geteuid() not in (0, file.st_uid, folder.st_uid):
        cause = "it belongs to another user"
    else:
        return
    raise InputError(f"cannot replace {name} safely: {cause}; empty it, or use another name")


def _new_draft(path: Path) -> Path:
    """An empty file of a free name, which is no more open to others than the old one."""
    for number in count(1):
        draft = path.with_name(f"{path.stem[:50]}.unfinished-{number}{path.suffix[:20]}")
        with suppress(FileExistsError):
            draft.touch(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR, exist_ok=False)
            break
    return draft


def _copy_ownership(old: Path, draft: Path) -> None:
    """Give a draft the old file's permissions, and its group and owner as far as it may."""
    with suppress(OSError):
        shutil.copystat(old, draft)
        draft.touch()
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, old.stat().st_gid)
            os.chown(draft, old.stat().st_uid, -1)


def _stream_of(name: str) -> TextIO | None:
    """The standard stream that a name stands for: `-`, /dev/stdout, or where it is redirected."""
    if name == "-":
        return sys.stdout
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            status = Path(name).stat()
            is_device = stat.S_ISCHR(status.st_mode)  # many can share /dev/null
            if not is_device and os.path.samestat(status, os.fstat(stream.fileno())):
                return stream
    return None


def _identity(name: str) -> object:
    """The same for every name of one file: links, hard links and a redirected standard input."""
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return os.path.realpath(name)


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            if file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC:
                raise InputError(f"will not write to {path}: it holds a run or another database")
