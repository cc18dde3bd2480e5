"""Par of the positions one move away."""

from collections.abc import Iterable

from yukon_solver.engine import tuning
from yukon_solver.engine.par.search import ParSearch, Target
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock


def prove_children(search: ParSearch, root: Target, moves: Iterable[Move], clock: Clock) -> None:
    """Give each a good win, finish the board's proof, and then prove the most promising first."""
    position = root.bounds
    children = {move: search.target(position.children[move], move) for move in moves}
    for child in children.values():
        if child.bounds.upper > position.upper + 1:
            search.shorten(child, tuning.GLANCE, clock)
        child.bounds.spread()
    search.prove(root, clock)
    position.spread()

    def promise(move: Move) -> tuple[int, int]:
        return children[move].bounds.lower + move.cost, children[move].bounds.upper + move.cost

    while not clock.expired and (
        unsettled := [it for it in children if children[it].bounds.is_open]
    ):
        child = children[min(unsettled, key=promise)]
        search.prove(child, clock, most=child.bounds.lower)
