"""Calls into machine code, and the systems that it can be made for."""

import ctypes
import os
import re
import subprocess
import sys

import pytest

from tests.engine.kernels import measure
from tests.support import ROOT, need, run_json
from yukon_solver.engine.engine import KERNELS
from yukon_solver.engine.jit import loader
from yukon_solver.engine.jit.bits import count, first, last
from yukon_solver.engine.jit.records import integers
from yukon_solver.engine.par.position import Node
from yukon_solver.engine.transpositions import Entry, Table


@pytest.fixture(autouse=True)
def _loaded():
    loader.load([measure])


@pytest.mark.parametrize("word", [0, 1, 6, -1, -(2**63), 2**62 + 8])
def test_intrinsics_compile_to_what_their_python_says(word):
    measure(Node(), word, found := integers(3))
    assert found[:] == [count(word), first(word), last(word)]


def test_a_failed_assertion_is_an_error():
    with pytest.raises(AssertionError, match="measure"):
        measure(Node(budget=-1), 0, integers(3))


@pytest.mark.parametrize(
    "arguments",
    [
        (None, 0, integers(3)),
        (Entry(), 0, integers(3)),
        (Node(), 1.0, integers(3)),
        (Node(), 2**63, integers(3)),
        (Node(), 0, [0, 0, 0]),
        (Node(), 0, (ctypes.c_int32 * 3)()),
        (Node(), 0),
    ],
)
def test_an_argument_of_the_wrong_kind_never_reaches_machine_code(arguments):
    with pytest.raises((TypeError, ValueError)):
        measure(*arguments)


def test_a_record_cannot_hold_a_missing_or_wrong_reference():
    with pytest.raises(TypeError, match="cannot be made"):
        Table(cells=integers(1))
    with pytest.raises(TypeError, match="an array of Entry"):
        Table(start=Entry(), entries=integers(1), cells=integers(1))


@pytest.mark.slow
def test_a_generic_processor_gives_the_same_answer():
    found = run_json("--seed", 1, "--jobs", 1, env={"NUMBA_CPU_NAME": "generic"})
    assert found | {"seconds": 0} == run_json("--seed", 1, "--jobs", 1) | {"seconds": 0}


CROSS_COMPILE = """
import os; os.environ["NUMBA_OPT"] = "0"
import itertools, pathlib
from yukon_solver.engine.engine import KERNELS
from yukon_solver.engine.jit import compiler, llvm

for triple in "aarch64-unknown-linux-gnu", "arm64-apple-darwin", "x86_64-pc-windows-msvc":
    for it in itertools.chain(*KERNELS.values()):
        code = compiler.object_file(it, llvm.target(triple))
        pathlib.Path(f"{triple}.{it.function.__name__}.o").write_bytes(code)
"""
OUTSIDE_SYMBOLS = {"memset", "memcpy", "_memset", "_memcpy", "_bzero"}  # macOS adds the _


@pytest.mark.slow
def test_every_kernel_compiles_for_other_systems_and_needs_little_of_the_c_library(tmp_path):
    lister, env = need("llvm-nm"), os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.check_call([sys.executable, "-c", CROSS_COMPILE], cwd=tmp_path, env=env)
    files = list(tmp_path.glob("*.o"))
    assert len(files) == 3 * sum(map(len, KERNELS.values()))
    starts = {file.read_bytes()[:2].hex() for file in files}
    assert starts == {"7f45", "cffa", "6486"}  # of ELF, Mach-O and COFF files
    listed = subprocess.check_output([lister, "--undefined-only", *files], text=True)
    assert "memset" in listed
    assert set(re.findall(r" U (\S+)", listed)) <= OUTSIDE_SYMBOLS


def test_every_kernel_belongs_to_a_part():
    sources = "".join(file.read_text() for file in (ROOT / "yukon_solver").rglob("*.py"))
    listed = [it.function.__name__ for kernels in KERNELS.values() for it in kernels]
    assert sorted(re.findall(r"@kernel\ndef (\w+)", sources)) == sorted(listed)


CROWDED = """
import ctypes, mmap, llvmlite.binding
from yukon_solver import solve

def start_of(block):
    return ctypes.addressof(ctypes.c_char.from_buffer(block))

wall, fillers = mmap.mmap(-1, 3 << 30, flags=mmap.MAP_PRIVATE), []
while not fillers or start_of(fillers[-1]) > start_of(wall):
    fillers.append(mmap.mmap(-1, 5 * 4096))
print(solve(2).tableau_moves)
"""


def test_kernels_load_where_only_small_gaps_are_left_on_one_side_of_three_gigabytes():
    assert subprocess.check_output([sys.executable, "-c", CROWDED], cwd=ROOT) == b"6\n"
