"""The SQLite file of a run, and the checks that come before anything in it is believed."""

import errno
import logging
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from yukon_solver.batch import spans
from yukon_solver.batch.store import format_1
from yukon_solver.batch.store.run import Run
from yukon_solver.batch.store.tables import APPLICATION_ID, FORMAT_VERSION, DamageError, Tables
from yukon_solver.batch.tasks import Answer, RunKind
from yukon_solver.errors import InputError, RunError
from yukon_solver.game.result import Verdict
from yukon_solver.outputs import SQLITE_MAGIC

JOURNAL_MAGICS = (bytes.fromhex("d9d505f920a163d7"), bytes(8), b"")
NO_WRITE_AHEAD_LOG = b"\1\1"
LOCK_FAULTS = ("SQLITE_IOERR_LOCK", "SQLITE_IOERR_RDLOCK", "SQLITE_IOERR_CHECKRESERVEDLOCK")
DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_TOOBIG,
)

log = logging.getLogger(__name__)


@contextmanager
def opened(path: Path | None, *, writing: bool) -> Iterator[Tables]:
    """Checked tables of the current format, locked until the end. Without a path, temporary ones.

    New or migrated tables come in an open transaction, for the caller to commit. A reader never
    changes the file.
    """
    if path:
        _check_header(path, may_be_new=writing)
        _check_neighbours(path)
    try:
        with ExitStack() as stack:
            connection = _to_read(path, stack) if path and not writing else _to_write(path, stack)
            yield _tables(connection, stack, writing=writing)
    except DamageError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    except sqlite3.Error as error:
        raise explained(error, path) from None


def explained(error: sqlite3.Error, path: Path | None) -> Exception:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    if code == sqlite3.SQLITE_BUSY and path and _has_locks(path):
        return InputError(f"{path} is in use by another process; wait for it to end, or stop it")
    is_lock_fault = getattr(error, "sqlite_errorname", "") in LOCK_FAULTS
    if is_lock_fault or code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOLFS):
        return RunError(
            f"cannot lock {path}: its file system seems to have no locks, as on many clusters; "
            "keep the run on a local disk while a command uses it, and copy it afterwards"
        )
    if code in DAMAGE:
        return InputError(f"{path} is damaged: {ascii(str(error))[1:-1]}")
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
        return InputError(f"cannot write {path}: {error}")
    if not path:
        return RunError(f"cannot write to the temporary folder: {error}")
    return RunError(f"cannot write {path}: {error}; finished work is kept, so make room and resume")


def _has_locks(path: Path) -> bool:
    """SQLite reports ENOLCK as it does a lock that is taken, so try a byte that it never locks."""
    if sys.platform != "win32":
        import fcntl

        try:
            with path.open("rb") as file:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1)
        except OSError as error:
            return error.errno != errno.ENOLCK
    return True


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share goes in its path: file:////server/share."""
    start = "file://" if path.as_posix().startswith("/") else "file:///"
    return start + quote(os.fsencode(path.as_posix()), safe="/:")


def _connect(target: str, stack: ExitStack) -> sqlite3.Connection:
    connection = stack.enter_context(closing(sqlite3.connect(target, timeout=0.2, uri=True)))
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _to_write(path: Path | None, stack: ExitStack) -> sqlite3.Connection:
    connection = _connect(uri_of(path.absolute()) if path else "", stack)
    connection.execute("BEGIN EXCLUSIVE")
    return connection


def _to_read(path: Path, stack: ExitStack) -> sqlite3.Connection:
    """After a crash, undoing the unfinished commit takes a write, so that is done to a copy."""
    try:
        connection = _connect(f"{uri_of(path.absolute())}?mode=ro", stack)
        connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
            raise
        copy = Path(stack.enter_context(TemporaryDirectory()), "run")
        for suffix in ("", "-journal"):
            shutil.copyfile(f"{path.resolve()}{suffix}", f"{copy}{suffix}")
        return _connect(uri_of(copy), stack)
    return connection


def _tables(connection: sqlite3.Connection, stack: ExitStack, *, writing: bool) -> Tables:
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if not version and not connection.execute("SELECT * FROM sqlite_master").fetchall():
            if not writing:
                raise DamageError("it is empty, and holds no run")
            return Tables.created(connection)
        _check_pages(connection)
        if version == FORMAT_VERSION:
            return Tables.checked(connection)
        if version != 1:
            raise DamageError("it has no format version")
        format_1.check(connection)
        log.warning("a run of format 1 has no checksum, so a changed digit in it would go unseen")
    except (ValueError, TypeError, MemoryError) as error:
        raise DamageError(f"it holds nonsense ({type(error).__name__})") from None
    if not writing:
        copy = _connect("", stack)
        connection.backup(copy)
        connection = copy
    return format_1.migrated(connection)


def _check_pages(connection: sqlite3.Connection) -> None:
    """SQLite takes a missing end of the file for zeros, and can follow broken pages for ever."""
    tables = "pragma_database_list, pragma_page_count, pragma_page_size"
    sql = f"SELECT CAST(file AS BLOB), page_count * page_size FROM {tables}"
    file, size = connection.execute(sql).fetchone()
    if Path(os.fsdecode(file)).stat().st_size < size:
        raise DamageError("it is cut short")
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError("SQLite finds its pages broken")


def _check_header(path: Path, *, may_be_new: bool) -> None:
    """Reads the file by hand, since SQLite may write to a database just by opening it."""
    try:
        header = _start_of(path, 100)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and may_be_new and path.parent.is_dir():
            return
        raise InputError(f"cannot open {path}: {error.strerror}") from None
    if not header:
        return
    if not header.startswith(SQLITE_MAGIC) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise InputError(f"{path} is not a yukon-solve run, or is damaged")
    if (version := int.from_bytes(header[60:64])) > FORMAT_VERSION:
        raise InputError(
            f"{path} has the newer format {version}, and this release reads up to format "
            f"{FORMAT_VERSION}; upgrade yukon-solver"
        )
    if header[18:20] != NO_WRITE_AHEAD_LOG:
        raise InputError(f"{path} is damaged: its journal mode was changed")


def _check_neighbours(path: Path) -> None:
    """SQLite would take files of these names for its own, and delete them."""
    journal, log = (Path(f"{path.resolve()}{suffix}") for suffix in ("-journal", "-wal"))
    strangers = [log] if log.exists() else []
    if journal.is_dir() or (journal.exists() and _start_of(journal, 8) not in JOURNAL_MAGICS):
        strangers.append(journal)
    if strangers:
        raise InputError(f"cannot open {path}: {strangers[0].name} beside it is in the way")


def _start_of(path: Path, length: int) -> bytes:
    with path.open("rb") as file:
        return file.read(length)


# Opens a run: to resume it, or to read it merged with others, each deal counting once.


@contextmanager
def run_to_write(path: Path | None, kind: RunKind) -> Iterator[Run]:
    """A new run, or the stored one to resume. Only what was committed outlasts the block."""
    with opened(path, writing=True) as tables:
        if not tables.query("SELECT * FROM kind").fetchall():
            tables.insert("kind", kind.optimal)
            for player in kind.players:
                tables.insert("players", player, 0)
        run = Run(tables)
        _check_kind(run, kind, path)
        yield run


@contextmanager
def merged(paths: Sequence[Path]) -> Iterator[Run]:
    """A temporary run that holds them all."""
    first, *others = {path.resolve(): path for path in paths}.values()
    with ExitStack() as stack:
        with opened(first, writing=False) as tables:
            run = Run(tables)
            total = stack.enter_context(run_to_write(None, run.kind))
            _absorb(total, run)
        for path in others:
            with opened(path, writing=False) as tables:
                run = Run(tables)
                _check_kind(run, total.kind, path)
                if run.kind.players and _overlap(total, run):
                    raise InputError(
                        f"{path} shares deals with another of the runs; runs with --player keep "
                        "only totals, so they merge only if they do not overlap"
                    )
                _absorb(total, run)
        yield total


def _check_kind(run: Run, kind: RunKind, path: Path | None) -> None:
    if run.kind != kind:
        raise InputError(f"{path} is a run of another kind: {run.kind}, not {kind}")


def _overlap(total: Run, run: Run) -> bool:
    boards = set(run.boards_done()).intersection(total.boards_done())
    return bool(boards or spans.intersect(total.finished, run.finished))


def _absorb(total: Run, run: Run) -> None:
    settled = [*_won_elsewhere(total, run), *_won_elsewhere(run, total)]
    total.request(run.requested, run.listed)
    total.finish(run.finished, total.positions_of(run.boards_done()))
    total.add(run.answers())
    total.add(settled)
    total.add_wins(run.player_wins())


def _won_elsewhere(run: Run, other: Run) -> Iterator[Answer]:
    """Deals that are unknown in one run, and that the other has finished without remark."""
    unknown = [answer.deal for answer in run.answers("verdict = 'unknown'")]
    boards = set(other.boards_done() if unknown else ())
    for deal in unknown:
        finished = spans.contains(other.finished, deal) if isinstance(deal, int) else deal in boards
        if finished and not other.answer(deal):
            yield Answer(deal, Verdict.WINNABLE)
