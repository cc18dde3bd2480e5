"""What a batch is asked, and what it answers."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from yukon_solver.deck import FOUNDATION, MAX_SEED
from yukon_solver.game.result import Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import Limits
from yukon_solver.players import Player

Deal = int | str  # a seed, or a one-line board


class Place(NamedTuple):
    """In the order of a run's deals: its seeds, and then its list of boards."""

    is_board: bool
    number: int


END = Place(is_board=True, number=MAX_SEED + 1)


@dataclass(frozen=True)
class Kind:
    """What a run measures. Only runs of one kind resume or merge."""

    optimal: bool = False
    players: tuple[Player, ...] = ()  # in the order of `Player`

    @classmethod
    def of(cls, optimal: bool, players: Container[str]) -> "Kind":
        return cls(optimal, tuple(player for player in Player if player in players))

    def __str__(self) -> str:
        options = ["--optimal"] * self.optimal + [f"--player {name}" for name in self.players]
        return " ".join(options) or "verdicts only"


class Answer(NamedTuple):
    """One deal's result. None stands for what was not measured."""

    deal: Deal
    verdict: Verdict
    tableau_moves: int | None = None
    lower_bound: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    time_limit: float | None = None  # the limits that it was last tried under
    megabytes: float | None = None
    node_limit: int | None = None
    moves: bytes | None = None  # as `packed_moves` gives them

    @property
    def optimal(self) -> bool:
        return self.tableau_moves is not None and self.tableau_moves == self.lower_bound

    def merged_with(self, later: "Answer") -> "Answer":
        """All that two answers for one deal prove together."""

        def doubt(answer: Answer) -> tuple[bool, int]:
            gap = (answer.tableau_moves or 0) - (answer.lower_bound or 0)
            return answer.verdict is Verdict.UNKNOWN, gap

        best = min(self, later, key=doubt)._replace(
            time_limit=later.time_limit, megabytes=later.megabytes, node_limit=later.node_limit
        )
        if self.tableau_moves is None or later.tableau_moves is None:
            return best
        shortest = min(self, later, key=lambda it: (it.tableau_moves, it.moves is None))
        return best._replace(
            tableau_moves=shortest.tableau_moves,
            moves=shortest.moves,
            lower_bound=max(self.lower_bound or 0, later.lower_bound or 0),
        )


def packed_moves(moves: Iterable[Move]) -> bytes:
    """A byte for a move's two columns, with 0 for a foundation, and another for any count."""
    packed = bytearray()
    for move in moves:
        if move.target == FOUNDATION:
            packed.append(8 * move.column)
        else:
            packed += bytes((8 * move.column + move.target, move.count))
    return bytes(packed)


def unpacked_moves(packed: bytes) -> tuple[Move, ...]:
    numbers = iter(packed)
    columns = (divmod(number, 8) for number in numbers)
    return tuple(
        Move(source, next(numbers), target) if target else Move(source, 1, FOUNDATION)
        for source, target in columns
    )


@dataclass(frozen=True)
class Outcome:
    """What a task got done. A deal that is done and has no answer here is winnable."""

    done: int  # how many of its deals, from the first on
    answers: list[Answer] = field(default_factory=list)
    player_wins: dict[Player, int] = field(default_factory=dict)
    next_needs_all_memory: bool = False


@dataclass(frozen=True)
class Task:
    """A chunk of deals for one thread."""

    numbers: Sequence[int]  # rising: seeds, or the places of `boards` in the run's list
    kind: Kind
    limits: Limits  # time and nodes are for each deal
    sharers: int = 1  # of the memory limit
    boards: Sequence[str] = ()
    retry: bool = False  # the deals are counted already, and only their answers may improve
    alone: bool = False  # no other task may run beside it
    mishaps: int = 0  # how often the cluster gave it up for lost workers

    @property
    def deals(self) -> Sequence[Deal]:
        return self.boards or self.numbers

    def leftovers(self, outcome: Outcome) -> list["Task"]:
        """What is still to do, in two parts, so that slow deals spread over the threads."""
        start, end = outcome.done, len(self.numbers)
        middle = start + 1 if outcome.next_needs_all_memory else (start + end + 1) // 2
        first, second = self._part(slice(start, middle)), self._part(slice(middle, end))
        if outcome.next_needs_all_memory:
            first = replace(first, sharers=1, alone=True)
        return [task for task in (first, second) if task.numbers]

    def _part(self, some: slice) -> "Task":
        fresh = replace(self, alone=self.alone and not self.mishaps, mishaps=0)
        return replace(fresh, numbers=self.numbers[some], boards=self.boards[some])

    def __str__(self) -> str:
        if self.boards:
            return f"the {len(self.boards):,} listed boards from {self.boards[0]} on"
        return f"seeds {self.numbers[0]}-{self.numbers[-1]}"
