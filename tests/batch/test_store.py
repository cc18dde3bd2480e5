"""Damaged runs, and runs that earlier releases stored."""

import errno
import fcntl
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.support import LOST_DEAL, ROOT, SEED_1
from yukon_solver.batch.store import database

OLD = ROOT / "tests" / "runs" / "format-1"
OPTIONS = {
    "verdicts": [],
    "interrupted": [],
    "optimal": ["--optimal"],
    "players": ["--player", "random", "--player", "foundation-first"],
    "optimal-players": ["--optimal", "--player", "foundation-first"],
}


def damaged_copies(data, rng, copies):
    used = [place for place, byte in enumerate(data) if byte]
    for _ in range(copies):
        place = rng.choice(used) if rng.random() < 0.8 else rng.randrange(len(data))
        if rng.random() < 0.25:
            yield data[: max(rng.choice([place, len(data) - rng.randint(1, 200)]), 1)]
        else:
            yield data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :]


@pytest.mark.slow
@pytest.mark.parametrize("options", ["1-40 --optimal", "1-99 200-299 --player builder"])
def test_damage_gives_the_right_figures_or_a_refusal(cli, tmp_path, options):
    (tmp_path / "boards").write_text(f"{LOST_DEAL}\n{SEED_1}")
    batch = ["batch", *options.split(), "--boards", "boards", "--out", "o.run", "--json"]
    right, file, codes = cli(*batch, "--csv", "right").json, tmp_path / "o.run", Counter()
    for number, data in enumerate(damaged_copies(file.read_bytes(), random.Random(1), 300)):
        file.write_bytes(data)
        done = cli(*batch if number % 5 == 0 else ["stats", "o.run", "--json"], "--csv", "rows")
        codes[done.code] += 1
        if done.code:
            assert "o.run" in done.err
            assert file.read_bytes() == data
        else:
            assert done.json == right
            assert (tmp_path / "rows").read_text() == (tmp_path / "right").read_text()
    assert codes.keys() == {0, 2}


def reported(name, folder=OLD):
    """Those releases wrote large seeds as numbers."""

    def number(digits):
        return digits if int(digits) >= 2**53 else int(digits)

    return json.loads((folder / f"{name}.json").read_text(), parse_int=number) | {"version": None}


def format_of(file):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("name", OPTIONS)
def test_a_run_of_format_1_opens_whole_and_migrates(cli, refused, tmp_path, name):
    file = shutil.copy(OLD / f"{name}.sqlite", tmp_path / "old.run")
    assert cli("stats", "old.run", "--json").json | {"version": None} == reported(name)
    assert "another kind" in refused("batch", 1, "--player", "builder", "--out", "old.run")
    assert file.read_bytes() == (OLD / f"{name}.sqlite").read_bytes()
    resumed = cli("batch", 1, *OPTIONS[name], "--out", "old.run", "--json").json
    assert format_of(file) == 2
    assert resumed == cli("stats", "old.run", "--json").json
    assert resumed | {"version": None} == reported(name)


@pytest.mark.parametrize("name", OPTIONS)
def test_a_run_of_format_2_opens_whole_and_resumes(cli, tmp_path, name):
    folder = OLD.with_name("format-2")
    shutil.copy(folder / f"{name}.sqlite", tmp_path / "old.run")
    assert cli("stats", "old.run", "--json").json | {"version": None} == reported(name, folder)
    if name == "optimal":
        rows = cli("stats", "old.run", "--jsonl", "-").out.replace(f'"{2**64 - 1}"', str(2**64 - 1))
        assert rows == (folder / "optimal.jsonl").read_text()
    resumed = cli("batch", 1, "900-902", *OPTIONS[name], "--out", "old.run", "--json").json
    assert resumed == cli("stats", "old.run", "--json").json


def test_opening_format_1_says_that_it_has_no_checksum(cli, caplog):
    shutil.copy(OLD / "optimal.sqlite", "old.run")
    cli("batch", 1, "--optimal", "--out", "old.run")
    assert "no checksum" in caplog.text


def test_a_run_in_a_folder_whose_name_is_not_utf_8(cli, tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9 #1?")).mkdir()
    for command in (["batch", "1-9", "--out"], ["batch", "1-9", "--out"], ["stats"]):
        assert cli(*command, folder / "a.run", "--json").json["deals"] == 9


def test_windows_paths_as_sqlite_takes_them():
    share, drive = PureWindowsPath(r"\\server\share\a b.run"), PureWindowsPath(r"C:\a.run")
    assert database.uri_of(share) == "file:////server/share/a%20b.run"
    assert database.uri_of(drive) == "file:///C:/a.run"


def test_the_rows_of_format_1_are_kept(cli):
    assert (
        cli("stats", OLD / "optimal.sqlite", "--csv", "-").out == (OLD / "optimal.csv").read_text()
    )


def test_damage_to_format_1_is_never_a_crash_and_a_cut_is_always_seen(cli, tmp_path):
    whole = (OLD / "optimal.sqlite").read_bytes()
    for data in damaged_copies(whole, random.Random(2), 300):
        (tmp_path / "old.run").write_bytes(data)
        done = cli("stats", "old.run", "--csv", "rows")
        assert done.code in ((2,) if len(data) < len(whole) else (0, 2)), done.err
        assert (tmp_path / "old.run").read_bytes() == data


KILLED_MIDWAY = """
import os, signal
from yukon_solver.batch.store import run
from yukon_solver.cli import main

def die(self):
    self.query("PRAGMA cache_size = 1")
    self.query("CREATE TABLE spill AS SELECT zeroblob(3000000)")
    os.kill(os.getpid(), signal.SIGKILL)

run.Run.write_spans = die
main.run(["batch", "1", "--optimal", "--out", "old.run"])
"""


def test_a_migration_that_is_killed_loses_nothing(cli, tmp_path):
    file = shutil.copy(OLD / "optimal.sqlite", tmp_path / "old.run")
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY]).returncode == -9
    left = {it: it.read_bytes() for it in tmp_path.iterdir()}
    assert left[file] != (OLD / "optimal.sqlite").read_bytes()
    assert cli("stats", "old.run", "--json").json | {"version": None} == reported("optimal")
    assert {it: it.read_bytes() for it in tmp_path.iterdir()} == left
    resumed = cli("batch", 1, "--optimal", "--out", "old.run", "--json").json
    assert resumed | {"version": None} == reported("optimal")


def test_enolck_is_told_from_a_lock_that_is_taken(cli, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    cli("batch", 1, "--out", "a.run")
    with closing(sqlite3.connect("a.run")) as other:
        other.execute("BEGIN EXCLUSIVE")  # SQLite says "busy" to both
        assert "in use" in cli("stats", "a.run").err
        monkeypatch.setattr(fcntl, "lockf", no_locks)
        assert "no locks" in cli("stats", "a.run").err


def test_enosys_is_named_as_a_lack_of_locks(tmp_path):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode, error.sqlite_errorname = sqlite3.SQLITE_IOERR_LOCK, "SQLITE_IOERR_LOCK"
    assert "no locks" in str(database.explained(error, tmp_path / "a.run"))
