"""The kernel cache, tried on a copy of the package with a kernel that compiles quickly."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import ROOT, finish, start
from yukon_solver.engine.runtime import cache
from yukon_solver.engine.runtime.records import Byte, Record

pytestmark = pytest.mark.slow
PROBE = """
from yukon_solver.engine.runtime.bits import below
from yukon_solver.engine.runtime.jit import kernel

@kernel
def probe(place: int) -> int:
    return below(place)
"""
SCRIPT = """
import logging
logging.getLogger("yukon_solver").addHandler(logging.StreamHandler())
logging.getLogger("yukon_solver").setLevel("INFO")
from yukon_solver.engine.probe import probe
from yukon_solver.engine.runtime import loading
loading.load()
print(probe(3))
"""
COMPILED, LOADED = (7, True), (7, False)


@pytest.fixture
def launch(tmp_path):
    shutil.copytree(ROOT / "yukon_solver", tmp_path / "yukon_solver")
    (tmp_path / "yukon_solver" / "engine" / "probe.py").write_text(PROBE)
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def launch(script=SCRIPT, **more):
        command = [sys.executable, "-c", script]
        return subprocess.Popen(command, cwd=tmp_path, env=env | more, **pipes)

    return launch


def outcome(process):
    done = finish(process)
    return int(done.stdout), "compiling" in done.stderr


def test_two_first_runs_at_once_and_then_an_edited_callee(launch, tmp_path):
    assert [answer for answer, _ in map(outcome, [launch(), launch()])] == [7, 7]
    assert outcome(launch()) == LOADED
    callee = tmp_path / "yukon_solver" / "engine" / "runtime" / "bits.py"
    callee.write_text(callee.read_text().replace("~(EVERYTHING << place)", "place + 100"))
    assert outcome(launch()) == (103, True)


def test_a_damaged_cache_is_replaced(launch, tmp_path):
    assert outcome(launch()) == COMPILED
    for damage in (lambda data: data[:20], lambda data: data[:-1] + bytes([data[-1] ^ 1])):
        (file,) = (tmp_path / "cache").rglob("*.kernel")
        file.write_bytes(damage(file.read_bytes()))
        assert outcome(launch()) == COMPILED
    assert outcome(launch()) == LOADED


def test_nowhere_to_write(launch, tmp_path):
    (tmp_path / "cache").write_text("a file, so that not even root can make a folder here")
    assert outcome(launch()) == COMPILED
    assert outcome(launch()) == COMPILED


def test_only_what_changes_the_code_recompiles(launch, tmp_path):
    assert outcome(launch()) == COMPILED
    callee = tmp_path / "yukon_solver" / "engine" / "runtime" / "bits.py"
    callee.write_text(
        callee.read_text().replace("All places before", "Those\\nbefore") + "# A note"
    )
    (tmp_path / ".numba_config.yaml").write_text("disable_jit: 1")
    settings = {"NUMBA_NUM_THREADS": "1", "NUMBA_DISABLE_JIT": "1"}
    assert outcome(launch(**settings)) == LOADED
    assert outcome(launch(**settings, NUMBA_CPU_NAME="generic")) == COMPILED
    callee.write_text(callee.read_text().replace("EVERYTHING = -1", "EVERYTHING = -2"))
    assert outcome(launch()) == (15, True)


FORK = """
import multiprocessing, threading, time
from yukon_solver.engine.probe import probe
from yukon_solver.engine.runtime import loading

def work():
    loading.load()
    print(probe(3))

threading.Thread(target=loading.load).start()
while not loading._turn.locked():
    time.sleep(0.001)
multiprocessing.get_context("fork").Process(target=work).start()
"""


def test_a_child_that_is_forked_while_kernels_load_does_not_hang(launch):
    assert finish(launch(FORK)).stdout == "7\n"


def test_the_first_run_says_that_it_compiles_and_can_be_interrupted(tmp_path):
    process = start("--seed", 1, "--json", env={"NUMBA_CACHE_DIR": str(tmp_path)})
    assert "compiling" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    done = finish(process)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (130, "unknown")


def test_the_layout_of_a_record_is_part_of_the_name():
    def name_with(field):
        record = type(Record)("Some", (Record,), {"__annotations__": {"field": field}})

        def probe(some: record) -> int:
            return some.field

        return cache.file_for(SimpleNamespace(function=probe), ("generic", ""))

    assert name_with(int) == name_with(int) != name_with(Byte)


def test_only_our_own_old_kernels_are_deleted(tmp_path):
    ours, name = tmp_path / f"old-{'0' * 20}.kernel", f"mine-{'0' * 20}.kernel"
    cache.write(ours, b"code")
    theirs = [tmp_path / it for it in ("my-runs/a.run", ".git/HEAD", "draft-thesis/1.tex", name)]
    for file in theirs:
        file.parent.mkdir(exist_ok=True)
        file.write_text("my work")
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    cache.write(tmp_path / f"new-{'0' * 20}.kernel", b"code")
    assert all(file.exists() for file in theirs)
    assert not ours.exists()


def test_a_cache_that_cannot_be_written_is_used_as_it_is(tmp_path, monkeypatch):
    def read_only(*_, **__):
        raise PermissionError

    cache.write(tmp_path / "a.kernel", b"code")
    monkeypatch.setattr(os, "utime", read_only)
    monkeypatch.setattr(Path, "write_bytes", read_only)
    cache.write(tmp_path / "a.kernel", b"other")
    assert cache.read(tmp_path / "a.kernel") == b"code"
