"""What a batch is asked and what it answers, and how one task is done."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from yukon_solver.deck import FOUNDATION, MAX_SEED
from yukon_solver.engine.engine import (
    Engine,
    HelperThreads,
    Part,
    board_of,
    player_wins,
    prepare,
    stuck_deals,
)
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock, Limits, Stop
from yukon_solver.players import Player

Deal = int | str  # a seed, or a one-line board


class RunPlace(NamedTuple):
    """In the order of a run's deals: its seeds, and then its list of boards."""

    is_board: bool
    number: int


END = RunPlace(is_board=True, number=MAX_SEED + 1)


@dataclass(frozen=True)
class RunKind:
    """What a run measures. Only runs of one kind resume or merge."""

    optimal: bool = False
    players: tuple[Player, ...] = ()  # in the order of `Player`

    @classmethod
    def of(cls, optimal: bool, players: Container[str]) -> "RunKind":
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
    kind: RunKind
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


# Does one task, on a thread or on a cluster's worker.

TURN_SECONDS = 0.5  # after that, a task hands in what it has and leaves the rest to others


def perform(task: Task, stop: Stop | None = None, helpers: HelperThreads | None = None) -> Outcome:
    if not prepare(Part.SOLVING | Part.BULK, stop) or (stop and stop.is_set()):
        return Outcome(0)
    deals, limits, quick = task.deals, task.limits.shared_by(task.sharers), not task.kind.optimal
    answers: list[Answer] = []
    done, starved, turn = len(deals), False, Clock(TURN_SECONDS, stop)
    for index in stuck_deals(deals) if quick else range(len(deals)):
        if answers and turn.expired:
            done = index
            break
        engine = Engine(limits, stop, helpers=helpers)
        result = engine.solve(board_of(deals[index]), quick=quick)
        starved = task.sharers > 1 and bool(engine.watched and engine.watched.out_of_memory)
        if starved or engine.stop.is_set():
            done = index
            break
        answers.append(_answer(task, index, result))
    players = () if task.retry else task.kind.players
    wins = {player: sum(player_wins(deals[:done], player)) for player in players if done}
    return Outcome(done, answers, wins, next_needs_all_memory=starved)


def _answer(task: Task, index: int, result: Result) -> Answer:
    limits = task.limits
    answer = Answer(task.deals[index], result.verdict)._replace(
        time_limit=limits.seconds, megabytes=limits.megabytes, node_limit=limits.nodes
    )
    if not task.kind.optimal:
        return answer
    return answer._replace(
        tableau_moves=result.tableau_moves,
        lower_bound=result.lower_bound,
        nodes=result.nodes,
        seconds=result.seconds,
        moves=packed_moves(result.moves),
    )
