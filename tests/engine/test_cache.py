"""The kernel cache, tried on a copy of the package with a kernel that compiles quickly."""

import json
import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support import ROOT, finish, start
from yukon_solver import tuning
from yukon_solver.engine.jit import cache
from yukon_solver.engine.jit.records import Byte, Record

pytestmark = pytest.mark.slow
PROBE = """
from yukon_solver.engine.jit.bits import below
from yukon_solver.engine.jit.kernels import kernel

@kernel
def probe(place: int) -> int:
    return below(place)
"""
SCRIPT = """
import logging
logging.getLogger("yukon_solver").addHandler(logging.StreamHandler())
logging.getLogger("yukon_solver").setLevel("INFO")
from yukon_solver.engine.probe import probe
from yukon_solver.engine.jit import loader
loader.load([probe])
print(probe(3))
"""
COMPILED, LOADED = (7, True), (7, False)


@pytest.fixture
def launch(tmp_path):
    shutil.copytree(ROOT / "yukon_solver", tmp_path / "yukon_solver")
    (tmp_path / "yukon_solver" / "engine" / "probe.py").write_text(PROBE)
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def launch(script=SCRIPT, *flags, name="script.py", **more):
        if not (tmp_path / name).exists() or (tmp_path / name).read_text() != script:
            (tmp_path / name).write_text(script)
        command = [sys.executable, *flags, name]
        return subprocess.Popen(command, cwd=tmp_path, env=env | more, **pipes)

    return launch


def outcome(process):
    done = finish(process)
    return int(done.stdout), "compiling" in done.stderr


def test_two_first_runs_at_once_and_then_an_edited_callee(launch, tmp_path):
    assert [answer for answer, _ in map(outcome, [launch(), launch()])] == [7, 7]
    assert outcome(launch()) == LOADED
    callee = tmp_path / "yukon_solver" / "engine" / "jit" / "bits.py"
    callee.write_text(callee.read_text().replace("~(EVERYTHING << place)", "place + 100"))
    assert outcome(launch()) == (103, True)


def test_a_damaged_cache_is_replaced(launch, tmp_path):
    assert outcome(launch()) == COMPILED
    for damage in (lambda data: data[:20], lambda data: data[:-1] + bytes([data[-1] ^ 1])):
        (file,) = (tmp_path / "cache").rglob("*.kernel")
        file.write_bytes(damage(file.read_bytes()))
        assert outcome(launch()) == COMPILED
    assert outcome(launch()) == LOADED


def test_a_cache_that_cannot_be_saved_is_named_as_the_cause(launch, tmp_path):
    (tmp_path / "cache").write_text("a file, so that not even root can make a folder here")
    done = finish(launch())
    assert (done.stdout, "NUMBA_CACHE_DIR" in done.stderr) == ("7\n", True)
    assert "at once" not in done.stderr


def test_no_setting_of_python_or_numba_recompiles_except_the_processor(launch, tmp_path):
    (tmp_path / ".numba_config.yaml").write_text("disable_jit: 1")
    settings = {"NUMBA_NUM_THREADS": "1", "NUMBA_DISABLE_JIT": "1"}
    assert outcome(launch(SCRIPT, "-OO", **settings)) == COMPILED
    assert outcome(launch()) == LOADED
    assert outcome(launch(NUMBA_CPU_NAME="generic")) == COMPILED


def test_the_compiler_runs_none_of_the_users_code(launch, tmp_path):
    spy = f"import sys; print(*sys.argv[:1], file=open({str(tmp_path / 'ran')!r}, 'a'))\n"
    for name in ("calendar", "yaml", "scipy", "numpy", "sitecustomize"):
        (tmp_path / f"{name}.py").write_text(spy)
    assert outcome(launch(spy + SCRIPT, name="timeit.py", PYTHONPATH=str(tmp_path))) == COMPILED
    assert (tmp_path / "ran").read_text() == "timeit.py\n" * 2  # as the script, and as it starts


KILL = "import os; os.kill(os.getpid(), 9)"
FORBID_EXECUTABLE_MEMORY = """
import llvmlite.binding
def refuse(): raise PermissionError
llvmlite.binding.check_jit_execution = refuse
"""
EDIT_SOURCES = """
import yukon_solver.engine.probe as edited
with open(edited.__file__, "a") as file: file.write("# an upgrade")
"""


@pytest.mark.parametrize(
    ("before", "compiler_does", "cause"),
    [
        ("import sys; sys.frozen = True", "", "frozen or embedded"),
        ("import sys; sys.executable = '/usr/bin/uwsgi'", "", "frozen or embedded"),
        (FORBID_EXECUTABLE_MEMORY, "", "forbids executable memory"),
        (EDIT_SOURCES, "", "sources have changed"),
        ("", KILL, "killed by signal 9"),
        ("", "UNUSED_PASSES.add('Renamed')", "no pass named Renamed"),
    ],
)
def test_a_failure_to_compile_names_its_cause(launch, tmp_path, before, compiler_does, cause):
    compiler = tmp_path / "yukon_solver" / "engine" / "jit" / "compiler.py"
    compiler.write_text(
        compiler.read_text().replace("if __name__", f"{compiler_does}\nif __name__")
    )
    last_line = launch(before + SCRIPT).communicate()[1].strip().splitlines()[-1]
    assert "RunError" in last_line
    assert cause in last_line


IMPORT_DURING_FORK = """
import multiprocessing, threading, time, yukon_solver
from importlib.machinery import SourceFileLoader

midway, run_module = threading.Event(), SourceFileLoader.exec_module

def run_slowly(loader, module):
    if module.__name__ == "yukon_solver.deck" and not midway.is_set():
        midway.set()
        time.sleep(0.3)
    run_module(loader, module)

def work():
    print(yukon_solver.deal(1).cards_left)

SourceFileLoader.exec_module = run_slowly
threading.Thread(target=lambda: yukon_solver.deal).start()
midway.wait()
child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
child.start()
child.join(30)
"""


def test_a_child_that_is_forked_during_a_first_import_does_not_hang(launch):
    assert finish(launch(IMPORT_DURING_FORK)).stdout == "52\n"


FORK = """
import multiprocessing, threading, time
from yukon_solver.engine.probe import probe
from yukon_solver.engine.jit import loader

def work():
    loader.load([probe])
    print(probe(3))

threading.Thread(target=loader.load, args=[[probe]]).start()
while not loader._turn.locked():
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

        return name_of(probe)

    assert name_with(int) == name_with(int) != name_with(Byte)


def name_of(function):
    return cache.name_for(SimpleNamespace(function=function), ("generic", ""))


def test_constants_are_part_of_the_name_however_they_are_reached(monkeypatch):
    def names_with(number):
        monkeypatch.setattr(tuning, "AHEAD", number)
        monkeypatch.setitem(globals(), "LOADED", number)

        def by_default(place: int = number) -> int:
            return place

        def by_module() -> int:
            return tuning.AHEAD

        def by_name() -> int:
            return LOADED

        return {name_of(it) for it in (by_default, by_module, by_name)}

    assert names_with(1) == names_with(1)
    assert names_with(1).isdisjoint(names_with(2))


def test_code_that_another_user_could_have_put_there_is_not_read(tmp_path, monkeypatch):
    file = tmp_path / "cache" / "a.kernel"
    cache.write(file, b"code")
    for path in (file, file.parent):
        path.chmod(0o775)
        assert cache.read(file) is None
        path.chmod(0o755)
    assert cache.read(file) == b"code"
    assert cache.read(shutil.copy(file, file.with_name("b.kernel"))) is None
    owner = file.stat().st_uid
    monkeypatch.setattr(os, "geteuid", lambda: 54321)
    if owner == 0:
        assert cache.read(file) == b"code"  # as in an image
        os.chown(file, 12345, -1)
    assert cache.read(file) is None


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
    assert cache.read(tmp_path / "a.kernel") == b"code"
