"""Near misses: the tidiest positions that a budget reached, to be tried first with one move more.

They only ever supply wins. A search from one is an ordinary search, so its failures are true ones
and spare the full search that work. All threads share the misses without a lock. A miss may thus
be torn, so each of its choices is checked as it is made again.
"""

from typing import Annotated, Final

from yukon_solver.deck import DECK_SIZE
from yukon_solver.engine.jit.bits import atomic_load, bit, compare_and_swap, count, fold
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Byte, Record, Short
from yukon_solver.engine.par.chains import choices, choose, forget_search
from yukon_solver.engine.par.position import Node, Root
from yukon_solver.tuning import BLOCKER_WEIGHT, NOTED_BUDGETS, RETRIED_BUDGETS

LONGEST: Final = 60  # choices
TIDIEST: Final = (BLOCKER_WEIGHT + 1) * DECK_SIZE


class Miss(Record):
    tidiness: Short  # 0 in an empty cell
    spent: Byte  # tableau moves
    depth: Byte
    choices: Annotated[Array[Byte], LONGEST]


class Misses(Record):
    budget: int  # that the queue is for
    cells: int  # of `noted`, for each number of moves left
    noted: Array[Miss]  # the best for each set of moved cards, as far as those do not clash
    queue: Array[Miss]
    queued: int
    taken: Annotated[Array[int], 1]
    place_for_tidiness: Annotated[Array[Short], TIDIEST + 1]


@inlined
def note_miss(root: Root, misses: Misses, path: Array[Node], depth: int) -> None:
    node, cells = path[depth], misses.cells
    if depth > LONGEST or not cells:
        return
    cell = ((fold(0, node.moved) & 0xFFFFFF) * cells) >> 24  # a hash, scaled to the cells
    miss = misses.noted[min(node.budget, NOTED_BUDGETS - 1) * cells + cell]
    blockers = count(node.left & ~node.moved & root.blockers)
    tidiness = TIDIEST - count(node.left) - BLOCKER_WEIGHT * blockers
    if tidiness > miss.tidiness:
        miss.tidiness, miss.spent, miss.depth = tidiness, path[0].budget - node.budget, depth
        for index in range(depth):
            miss.choices[index] = path[index].choice


@kernel
def queue_misses(earlier: Misses, misses: Misses) -> None:
    """Line up the tidiest that an earlier budget noted, those with the fewest moves left first."""
    for moves_left in range(RETRIED_BUDGETS if earlier.cells else 0):
        _queue_tidiest(earlier.noted, moves_left * earlier.cells, earlier.cells, misses)


@inlined
def _queue_tidiest(noted: Array[Miss], start: int, cells: int, misses: Misses) -> None:
    """A counting sort of some cells, cut short at their share of the queue."""
    places, queued = misses.place_for_tidiness, misses.queued
    end = queued + len(misses.queue) // RETRIED_BUDGETS
    for tidiness in range(TIDIEST + 1):
        places[tidiness] = 0
    for cell in range(start, start + cells):
        places[noted[cell].tidiness] += 1
    for tidiness in range(TIDIEST, 0, -1):
        places[tidiness], queued = queued, queued + places[tidiness]
    for cell in range(start, start + cells):
        tidiness = noted[cell].tidiness
        if tidiness and places[tidiness] < end:
            misses.queue[places[tidiness]] = noted[cell]
            places[tidiness] += 1
    misses.queued = min(queued, end)


@inlined
def take_miss(root: Root, misses: Misses, path: Array[Node], techniques: int) -> int:
    """Make the next miss of the queue from path[0], and return its depth; 0 if there is none."""
    taken = atomic_load(misses.taken, 0)
    while taken < misses.queued and misses.budget == path[0].budget:
        if compare_and_swap(misses.taken, 0, taken, taken + 1) == taken:
            return remake(root, misses.queue[taken], path, techniques)
        taken = atomic_load(misses.taken, 0)
    return 0


@inlined
def remake(root: Root, miss: Miss, path: Array[Node], techniques: int) -> int:
    """Make a miss's choices from path[0], up to its last whole chain. Returns the depth."""
    reached = 0
    for depth in range(miss.depth):
        choice = miss.choices[depth]
        if not choices(root, path[depth], techniques) & bit(choice):
            break
        path[depth].choice = choice
        path[depth + 1] = path[depth]
        choose(root, path[depth + 1], choice)
        reached = reached if path[depth + 1].chain else depth + 1
    forget_search(path[reached])
    return reached
