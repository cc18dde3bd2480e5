"""The transposition table of the search for par: positions that cannot be won within a budget.

All threads share it, and its keys are exact. A cell is guarded by a sequence lock: its stamp is odd
during a write and changes with each one, and a reader that sees either takes the cell as a miss.
"""

from typing import Annotated, Final, NamedTuple

from yukon_solver.engine.jit.bits import atomic_load, atomic_store, compare_and_swap, fold
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Record
from yukon_solver.engine.par.position import Node, Root

HIGH, MIDDLE, LOW, STAMP = range(4)  # the words of a cell

# A stamp, from its low bits up: whether a write is under way, the budget, and the writes so far.
WRITING: Final = 1
BUDGET_SHIFT: Final = 1
BUDGET_MASK: Final = 0xFFFF
WRITES_SHIFT: Final = 17

# A position that fails in the real game may yet be won in the relaxed one, so the two games keep
# their failures apart, by a bit of the key that names no card.
RELAXED_GAME: Final = 0
REAL_GAME: Final = 1 << 62


class Cell(Record):
    words: Annotated[Array[int], 4]


class Key(NamedTuple):
    """Three bits a card: played (000), unmoved (001), or moved and on which copy (1xx).

    An unmoved card that has just been chosen as the goal of a chain is 011.
    Which base a King went to is left out, since bases are interchangeable.
    """

    high: int
    middle: int
    low: int


@inlined
def key_of(root: Root, node: Node, game: int) -> Key:
    moved, unmoved = node.left & node.moved, node.left & ~node.moved
    on_cards = moved & ~root.kings
    middle, low = (node.on_copy_1 & on_cards) | node.chain, (node.on_copy_0 & on_cards) | unmoved
    return Key(moved | game, middle, low)


@inlined
def key_hash(key: Key) -> int:
    return fold(fold(fold(0, key.low), key.high), key.middle)


@inlined
def has_failed(cells: Array[Cell], key: Key, budget: int) -> bool:
    """Whether a position is known to fail with at least this budget."""
    words = cells[key_hash(key) & (len(cells) - 1)].words
    stamp = atomic_load(words, STAMP)
    if _key_in(words) != key or _budget_in(stamp) < budget:
        return False
    return atomic_load(words, STAMP) == stamp and not stamp & WRITING


@inlined
def note_failure(cells: Array[Cell], key: Key, budget: int) -> None:
    """Remember a failure, unless its cell holds one that took more work."""
    words = cells[key_hash(key) & (len(cells) - 1)].words
    stamp = atomic_load(words, STAMP)
    if stamp & WRITING or _budget_in(stamp) > budget:
        return
    if compare_and_swap(words, STAMP, stamp, stamp | WRITING) == stamp:
        atomic_store(words, HIGH, key.high)
        atomic_store(words, MIDDLE, key.middle)
        atomic_store(words, LOW, key.low)
        writes = (stamp >> WRITES_SHIFT) + 1
        atomic_store(words, STAMP, (writes << WRITES_SHIFT) | (budget << BUDGET_SHIFT))


@kernel
def copy_failures(source: Array[Cell], start: int, end: int, target: Array[Cell]) -> None:
    """Carry some cells over to a larger table. Other threads may go on using `source`."""
    for index in range(start, min(end, len(source))):
        words = source[index].words
        key, budget = _key_in(words), _budget_in(atomic_load(words, STAMP))
        if budget and has_failed(source, key, budget):
            note_failure(target, key, budget)


@inlined
def _key_in(words: Array[int]) -> Key:
    return Key(atomic_load(words, HIGH), atomic_load(words, MIDDLE), atomic_load(words, LOW))


@inlined
def _budget_in(stamp: int) -> int:
    return (stamp >> BUDGET_SHIFT) & BUDGET_MASK
