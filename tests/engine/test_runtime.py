"""Calls into machine code, and the systems that it can be made for."""

import ctypes
import subprocess
import sys

import pytest

from tests.support import ROOT, run_json
from yukon_solver.engine.par.links import Node
from yukon_solver.engine.runtime import loading
from yukon_solver.engine.runtime.intrinsics import count, first, last
from yukon_solver.engine.runtime.jit import kernel
from yukon_solver.engine.runtime.records import Array, integers
from yukon_solver.engine.verdict.table import Entry, Table


@kernel
def measure(node: Node, word: int, found: Array[int]) -> None:
    if node.budget < 0:
        raise AssertionError("a budget is negative")
    found[0], found[1], found[2] = count(word), first(word), last(word)


@pytest.fixture(autouse=True)
def _loaded():
    loading.load()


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
import yukon_solver.engine.bulk.chunks, yukon_solver.engine.door
from yukon_solver.engine.runtime import compiler, jit, machine

for triple in "aarch64-unknown-linux-gnu", "arm64-apple-darwin", "x86_64-pc-windows-msvc":
    print(*{compiler.object_file(it, machine.target(triple))[:2].hex() for it in jit.kernels})
"""


@pytest.mark.slow
def test_every_kernel_compiles_for_other_systems():
    printed = subprocess.check_output([sys.executable, "-c", CROSS_COMPILE], cwd=ROOT, text=True)
    assert printed.split() == ["7f45", "cffa", "6486"]  # how ELF, Mach-O and COFF files start
