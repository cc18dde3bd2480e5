"""What a search found out about a position."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from yukon_solver.game.board import Board, Place
from yukon_solver.game.deadlock import Deadlock
from yukon_solver.game.rules import Move

Document = dict[str, Any]
EXACT_IN_A_FLOAT = 2**53 - 1


class Verdict(StrEnum):
    """Whether a position can be won. `UNKNOWN` means that a limit ran out first."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


def json_seed(seed: int | str | None) -> int | str | None:
    """JavaScript would round a larger number into another deal, so that is written as text."""
    return str(seed) if isinstance(seed, int) and seed > EXACT_IN_A_FLOAT else seed


def count_tableau_moves(moves: Iterable[Move]) -> int:
    return sum([move.cost for move in moves])


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """A verdict, the best win found, and how few tableau moves any win is proven to need."""

    seed: int | None = None
    board: Board
    verdict: Verdict = Verdict.UNKNOWN
    tableau_moves: int | None = field(init=False)  # how many of `moves`; None without a win
    lower_bound: int | None = 0
    optimal: bool = field(init=False)  # whether `moves` is a win that is proven shortest
    moves: tuple[Move, ...] = ()
    nodes: int = 0
    seconds: float = 0.0

    def __post_init__(self) -> None:
        length = count_tableau_moves(self.moves) if self.verdict is Verdict.WINNABLE else None
        is_optimal = length is not None and length == self.lower_bound
        self.__dict__.update(tableau_moves=length, optimal=is_optimal)

    @property
    def in_brief(self) -> str:
        """What matters, for the `repr` of this and of other results."""
        start = self.board if self.seed is None else f"seed {self.seed}"
        if self.tableau_moves is None:
            return f"{start}: {self.verdict}"
        par = self.tableau_moves if self.optimal else f"{self.lower_bound} to {self.tableau_moves}"
        return f"{start}: {self.verdict}, par {par}"

    def __repr__(self) -> str:
        return f"<Result for {self.in_brief}>"

    @cached_property
    def stuck(self) -> tuple[Place, ...]:
        """On an unwinnable board, cards that are proven never to reach a foundation."""
        is_known_loss = self.verdict is Verdict.UNWINNABLE and not self.board.hidden
        return Deadlock(self.board).stuck if is_known_loss else ()

    def to_dict(self) -> Document:
        """What `yukon-solve --json` prints."""
        return {
            **position_keys(self),
            "moves": [move.to_dict() for move in self.moves],
            "nodes": self.nodes,
            "seconds": self.seconds,
        }


def finding_keys(result: Result) -> Document:
    return {
        "verdict": result.verdict.value,
        "tableau_moves": result.tableau_moves,
        "lower_bound": result.lower_bound,
        "optimal": result.optimal,
    }


def position_keys(result: Result) -> Document:
    """How every command's JSON describes the position that it was asked about."""
    stuck = [place._asdict() for place in result.stuck]
    return {
        "seed": json_seed(result.seed),
        "board": str(result.board),
        **finding_keys(result),
        "stuck": stuck,
    }
