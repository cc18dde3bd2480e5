"""The kernels of the tests. They stand apart, since a compiler cannot import pytest."""

from yukon_solver.engine.jit.bits import count, first, last
from yukon_solver.engine.jit.kernels import kernel
from yukon_solver.engine.jit.records import Array
from yukon_solver.engine.par.failures import Cell, Key, has_failed, note_failure
from yukon_solver.engine.par.position import Node


@kernel
def measure(node: Node, word: int, found: Array[int]) -> None:
    if node.budget < 0:
        raise AssertionError("a budget is negative")
    found[0], found[1], found[2] = count(word), first(word), last(word)


@kernel
def quarrel(cells: Array[Cell], own: int, other: int, rounds: int) -> int:
    """Two threads write one cell. Gives how often this one saw the other's key, or -1 for a mix."""
    seen = 0
    for _ in range(rounds):
        note_failure(cells, Key(own, own, own), 1)
        if has_failed(cells, Key(own, other, other), 1) or has_failed(
            cells, Key(other, own, own), 1
        ):
            return -1
        seen += has_failed(cells, Key(other, other, other), 1)
    return seen
