"""One trial of the soak: a position is solved in many ways, and all of them must agree.

A false cut changes par only if it rules out every shortest win. So a trial stays with a position
for as long as all the wins that it finds lift the same cards, which is a sign that there are few.
"""

import math
import random
from collections import Counter
from dataclasses import dataclass

from benchmarks import judge
from yukon_solver import Board, Move, deal, tuning
from yukon_solver.engine.bounds import Bounds
from yukon_solver.engine.codes import ALL_TECHNIQUES, HOME, Technique, card_of, onto_of
from yukon_solver.engine.engine import Engine
from yukon_solver.engine.helper_threads import HelperThreads
from yukon_solver.engine.par.deepening import Knowledge
from yukon_solver.engine.par.failures import RELAXED_GAME, has_failed, key_of
from yukon_solver.engine.par.position import links_of, make_step, steps_of
from yukon_solver.engine.par.prover import ParSearch
from yukon_solver.game import rules
from yukon_solver.limits import Clock, Limits

FEWEST_ROUNDS, MOST_ROUNDS = 3, 8
NODES = 400_000  # for one search, after which it is held only to its bounds
SHORTEST_SLICE = 20
CHILDREN_SHARE = 0.25  # of the trials, which also solve each position a move away

Win = tuple[Move, ...]


class DisagreementError(Exception):
    """The message has the board and the settings."""


@dataclass(frozen=True)
class Settings:
    order: tuple[int, ...] = tuple(range(7))  # of the columns
    without: Technique = Technique(0)  # noqa: RUF009
    megabytes: int = 512
    workers: int = 1  # which take turns on one thread,
    turns: int = 0  # in the order that this seeds

    @staticmethod
    def drawn(rng: random.Random) -> "Settings":
        without = Technique(sum(rng.sample(list(Technique), rng.choice((0, 1, 1, 2)))))
        order, megabytes = tuple(rng.sample(range(7), 7)), rng.choice((1, 2, 512, 512))
        return Settings(order, without, megabytes, rng.choice((1, 1, 2, 3)), rng.randrange(1000))

    def arrange(self, board: Board) -> Board:
        return Board([board.columns[number] for number in self.order])


@dataclass
class Run:
    settings: Settings
    bounds: Bounds
    knowledge: Knowledge

    def __str__(self) -> str:
        return f"{self.bounds.lower} to {self.bounds.upper} moves with {self.settings}"

    def win_in(self, order: tuple[int, ...]) -> Win:
        """Its win, for the columns in another order."""
        column = {new: order.index(old) + 1 for new, old in enumerate(self.settings.order, 1)}
        return tuple(
            Move(column[it.source], it.count, column.get(it.target, it.target))
            for it in self.bounds.win
        )


def try_position(number: int) -> Counter[str]:
    """What trial `number` checked, or a DisagreementError. It is the same on every machine."""
    rng = random.Random(number)
    board, checked = _position(rng), Counter(positions=1)
    try:
        if _check_verdict(board, rng):
            runs = _check_par(board, rng, checked)
            if rng.random() < CHILDREN_SHARE and not runs[0].bounds.is_open:
                checked["children"] += _check_children(runs[0])
    except (AssertionError, DisagreementError) as error:
        raise DisagreementError(f"trial {number}, {board}: {error}") from error
    return checked


def solve(board: Board, settings: Settings, most: float = math.inf) -> Run:
    board, rng = settings.arrange(board), random.Random(settings.turns)
    bounds, clock = Bounds(board), Clock(math.inf, nodes=NODES)
    bounds.offer(_first_win(board, ALL_TECHNIQUES))
    limits = Limits(megabytes=settings.megabytes, jobs=1)
    search = ParSearch(board, limits, ~settings.without, HelperThreads(0, 0))
    target = search.target(bounds)
    try:
        if settings.workers == 1:
            search.prove(target, clock, most=most)
        else:
            workers = [search.new_worker() for _ in range(settings.workers)]
            while bounds.is_open and not clock.expired:
                worker, effort = rng.choice(workers), rng.randint(SHORTEST_SLICE, tuning.GLANCE)
                worker.search.has_company = True
                search.advance(worker, target, clock, effort)
        bounds.result(0)  # which replays the win
    except AssertionError as error:
        raise DisagreementError(f"{error}, with {settings}") from error
    return Run(settings, bounds, search.knowledge)


def judge_cores(run: Run) -> Counter[str]:
    court, judged = judge.Judge(run.bounds.board), Counter[str]()
    for links in court.cores_in(run.knowledge.log):
        verdict = court.verdict(links)
        if verdict == judge.FALSE:
            raise DisagreementError(f"the links {links} are no core, with {run.settings}")
        judged["cores"] += 1
        judged["undecided cores"] += verdict == judge.UNDECIDED
    return judged


def _position(rng: random.Random) -> Board:
    """Mostly a deal. Otherwise a deal with some rising columns, or a game under way."""
    board, kind = deal(rng.getrandbits(64)), rng.random()
    if kind < 0.1:
        return Board([sorted(it) if rng.random() < 0.5 else it for it in board.columns])
    for _ in range(rng.randint(1, 50) if kind < 0.4 else 0):
        if moves := board.legal_moves():
            board = board.play(rng.choice([it for it in moves if not it.cost] or moves))
    return board


def _first_win(board: Board, techniques: Technique) -> Win:
    return Engine(Limits(math.inf, jobs=1), techniques=techniques).solve(board, quick=True).moves


def _check_verdict(board: Board, rng: random.Random) -> bool:
    """Whether there is a win. If not, the search must find none with a cut switched off."""
    if _first_win(board, ALL_TECHNIQUES):
        return True
    without = Technique.DEADLOCKS | rng.choice(list(Technique))
    engine = Engine(Limits(math.inf, jobs=1, nodes=NODES), techniques=~without)
    if engine.solve(board, quick=True).moves:
        raise DisagreementError(f"it is called unwinnable, but is won without {without!r}")
    return False


def _check_par(board: Board, rng: random.Random, checked: Counter[str]) -> list[Run]:
    runs = [solve(board, Settings())]
    checked += judge_cores(runs[0])
    while len(runs) < FEWEST_ROUNDS or (len(runs) < MOST_ROUNDS and _lift_alike(board, runs)):
        runs.append(solve(board, Settings.drawn(rng)))
    if runs[-1].settings.workers > 1:
        checked += judge_cores(runs[-1])
    best = min(runs, key=lambda run: run.bounds.upper)
    for run in runs:
        if run.bounds.lower > best.bounds.upper:
            raise DisagreementError(f"{run}, but {best}")
        _check_failures(run, rng.choice(runs))
    checked["searches"] += len(runs)
    return runs


def _lift_alike(board: Board, runs: list[Run]) -> bool:
    lines = (steps_of(board, it.win_in(Settings.order)) for it in runs if not it.bounds.is_open)
    return len({frozenset(card_of(s) for s in it if onto_of(s) != HOME) for it in lines}) == 1


def _check_failures(run: Run, other: Run) -> None:
    """No position on the way to another run's win may be stored as a failure."""
    board = run.bounds.board
    root, node = links_of(board)
    node.budget = other.bounds.upper
    for step in steps_of(board, other.win_in(run.settings.order)):
        if has_failed(run.knowledge.failures, key_of(root, node, RELAXED_GAME), node.budget):
            raise DisagreementError(f"{run} ruled out the win of {other}")
        make_step(root, node, step)


def _check_children(run: Run) -> int:
    """No move may lead to a win shorter than par, and the win's own move must keep par."""
    board, par = run.bounds.board, run.bounds.upper
    moves = [it for it in rules.distinct_moves(board) if _first_win(board.play(it), ALL_TECHNIQUES)]
    for move in moves:
        left = par - move.cost
        keeps_par = move == rules.representative(board, run.bounds.win[0])
        child = solve(board.play(move), Settings(), most=left if keeps_par else left - 1).bounds
        if child.upper < left or (keeps_par and child.lower > left):
            raise DisagreementError(f"{run}, but {child.lower} to {child.upper} after {move}")
    return len(moves)
