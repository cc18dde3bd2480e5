"""Which position the verdict search looks at next."""

from typing import Final

from yukon_solver.deck import DECK_SIZE
from yukon_solver.engine.runtime.intrinsics import count
from yukon_solver.engine.runtime.jit import helper
from yukon_solver.engine.tape.planes import Tape, cards, strays
from yukon_solver.engine.tuning import STRAY_WEIGHT

WORST_DISORDER: Final = (STRAY_WEIGHT + 1) * DECK_SIZE


@helper
def disorder(tape: Tape) -> int:
    """Lower is tried first: placing a stray, then a foundation move, then a sideways move."""
    return STRAY_WEIGHT * count(strays(tape)) + count(cards(tape))
