"""The library's ways to solve."""

from collections.abc import Iterable, Iterator

from yukon_solver.engine.engine import Engine
from yukon_solver.game.board import Board
from yukon_solver.game.result import Result
from yukon_solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits, Stop
from yukon_solver.threads import in_order


def solve(
    board: Board | int,
    *,
    quick: bool = False,
    time_limit: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    node_limit: int | None = None,
) -> Result:
    """Find the verdict and the shortest win of a board or a seed; with `quick`, the first win.

    `time_limit` is in seconds, without compiling, and `memory` in megabytes. `jobs` is the number
    of threads: by default one for each processor. When a limit runs out, the result says how far
    the search got: see `Result.verdict` and `Result.optimal`.

    >>> solve(7).tableau_moves
    5
    """
    return Engine(Limits(time_limit, memory, jobs, node_limit)).solve(board, quick=quick)


def solve_many(
    boards: Iterable[Board | int],
    *,
    quick: bool = False,
    time_limit: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    node_limit: int | None = None,
) -> Iterator[Result]:
    """The results of boards or seeds, in their order, worked out side by side as they are needed.

    The time and node limits are for each board, and the threads share the memory.

    >>> [result.tableau_moves for result in solve_many([1, 2])]
    [8, 6]
    """
    limits = Limits(time_limit, memory, jobs, node_limit)
    each = limits.shared_by(limits.threads)

    def solve_one(board: Board | int, stop: Stop) -> Result:
        return Engine(each, stop).solve(board, quick=quick)

    return in_order(solve_one, boards, limits.threads)
