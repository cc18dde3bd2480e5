"""Numbers that cross between the kernels and the Python that drives them.

Kernels use the plain constants. Python switches techniques with the flags made from them.
"""

from enum import IntFlag, auto
from typing import Final

from yukon_solver.engine.jit.kernels import inlined

# How a slice of a search ends.
PAUSED: Final = 0
WON: Final = 1
LOST: Final = 2
FULL: Final = 3

MOVE_ORDERING: Final = 1
TRANSPOSITIONS: Final = 2
SAFE_PLAYS: Final = 4
BOTTOM_KINGS_STAY: Final = 8
COLUMN_SYMMETRY: Final = 16
SLEEP_SETS: Final = 32
CORES: Final = 64
DEADLOCKS: Final = 128
SIFTING: Final = 256
RING_CORES: Final = 512


class Technique(IntFlag):
    """What tests and benchmarks can switch off. None of it changes an answer."""

    MOVE_ORDERING = MOVE_ORDERING
    TRANSPOSITIONS = TRANSPOSITIONS
    SAFE_PLAYS = SAFE_PLAYS
    BOTTOM_KINGS_STAY = BOTTOM_KINGS_STAY
    COLUMN_SYMMETRY = COLUMN_SYMMETRY
    SLEEP_SETS = SLEEP_SETS
    CORES = CORES
    DEADLOCKS = DEADLOCKS
    SIFTING = SIFTING
    RING_CORES = RING_CORES
    DISJOINT_CORES = auto()
    NEAR_MISSES = auto()
    SHORTENING = auto()
    BREADTH_FIRST = auto()


ALL_TECHNIQUES: Final = ~Technique(0)

# A step takes the card at one place onto another place, or onto this one, which no card has.
HOME: Final = 63
NO_STEP: Final = -1


@inlined
def step_of(card: int, onto: int) -> int:
    return (card << 6) | onto


@inlined
def card_of(step: int) -> int:
    return step >> 6


@inlined
def onto_of(step: int) -> int:
    return step & 63
