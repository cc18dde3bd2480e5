"""Work that any commit can do. Contenders take turns, so that a noisy machine treats them alike."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.contenders import Contender
from benchmarks.measuring import RISING_BUDGET, ROOT, ROUNDS, Finding, Setup, agree, solve, timed
from yukon_solver import deal
from yukon_solver.engine.playouts import one_line_deals

LONG_PARS = (3008, 3013, 3046, 3116, 3524, 3741)  # after seed 3,000, the first two of each par
MID_GAME = 10  # moves of a shortest win
NO_LIMIT = ("--time-limit", "inf", "--jobs", 1)

Work = Callable[[Contender, Any], tuple[Any, ...]]


def _race(setup: Setup, label: str, items: Iterable[Any], work: Work) -> Iterator[Finding]:
    """The work gives an answer, on which all must agree, its seconds, and perhaps its nodes."""
    seconds: dict[str, list[float]] = {contender.name: [] for contender in setup.contenders}
    nodes = dict.fromkeys(seconds, 0)
    for item in items:
        answers = [work(contender, item) for contender in setup.contenders]
        for name, (answer, taken, *counted) in zip(seconds, answers, strict=True):
            agree(answers[0][0], answer, item)
            seconds[name].append(taken)
            nodes[name] += sum(counted)
    ours = next(iter(seconds.values()))
    for name, times in seconds.items():
        line = "{work}, {tree}: {seconds:.2f} s, median {median:.4f} s, most {most:.2f} s"
        figures = {"seconds": sum(times), "median": median(times), "most": max(times)}
        if nodes[name]:
            line, figures["nodes"] = line + ", {nodes:,} nodes", nodes[name]
        if times is not ours:
            line += "; this tree is {ratio:.2f}x in total, {median_ratio:.2f}x by medians"
            figures.update(ratio=sum(times) / sum(ours), median_ratio=median(times) / median(ours))
        yield Finding(line, work=label, tree=name, **figures)


def _par(contender: Contender, board: object, most: float = math.inf) -> tuple[Any, ...]:
    (answer, nodes), seconds = contender.ask("par", str(board), most)
    return answer, seconds, nodes


def par(setup: Setup) -> Iterator[Finding]:
    """Proven par, on one thread"""
    label = f"seeds {setup.seeds[0]}-{setup.seeds[-1]}"
    yield from _race(setup, label, map(deal, setup.seeds), _par)


def hard(setup: Setup) -> Iterator[Finding]:
    """Proven par of bred deals, on one thread"""
    yield from _race(setup, "par 13 to 15", setup.cases("hard_par"), _par)


def rising(setup: Setup) -> Iterator[Finding]:
    """Deals whose columns rise, on one thread"""
    work = partial(_par, most=RISING_BUDGET)
    yield from _race(setup, f"ruling out {RISING_BUDGET}", setup.cases("open_par"), work)


def small(setup: Setup) -> Iterator[Finding]:
    """Par of positions with 10 to 30 cards"""
    yield from _race(setup, "positions", setup.cases("positions") + setup.cases("tricky"), _par)


def analyze(setup: Setup) -> Iterator[Finding]:
    """Every move proven, in deals of par 9 to 11, on one thread"""

    def work(contender: Contender, seed: int) -> tuple[Any, float]:
        found, seconds = contender.ask("command", "analyze", "--seed", seed, *NO_LIMIT)
        keys = ("from", "count", "to", "tableau_moves", "optimal")
        return {tuple(move[key] for key in keys) for move in found["moves"]}, seconds

    yield from _race(setup, "deals", LONG_PARS[: setup.some(len(LONG_PARS))], work)


def verdicts(setup: Setup) -> Iterator[Finding]:
    """Verdicts in a batch, dealing included"""
    deals = setup.some(10**7)
    for jobs in sorted({1, setup.threads}):

        def work(contender: Contender, jobs: int) -> tuple[Any, float]:
            found, seconds = contender.ask("command", "batch", f"1-{deals}", "--jobs", jobs)
            return found["winnable"], seconds

        label = f"{ROUNDS} rounds of {deals:,} deals, with --jobs {jobs}"
        yield from _race(setup, label, [jobs] * ROUNDS, work)


def lists(setup: Setup) -> Iterator[Finding]:
    """Verdicts for a list of boards: the whole command"""

    def work(contender: Contender, file: Path) -> tuple[Any, float]:
        found, seconds = contender.run("batch", "--boards", file)
        return found["winnable"], seconds

    with TemporaryDirectory() as folder:
        file, boards = Path(folder, "boards"), one_line_deals(range(setup.some(100_000)))
        file.write_text("\n".join(boards))
        yield from _race(setup, f"3 rounds of {len(boards):,} boards", [file] * 3, work)


def wins(setup: Setup) -> Iterator[Finding]:
    """A batch that writes every win with --jsonl, on one thread"""
    deals = setup.some(5000)

    def work(contender: Contender, file: Path) -> tuple[Any, float]:
        found, seconds = contender.ask(
            "command", "batch", f"1-{deals}", "--jsonl", file, "--jobs=1"
        )
        return found["winnable"], seconds

    with TemporaryDirectory() as folder:
        yield from _race(setup, f"3 rounds of {deals:,} deals", [f"{folder}/wins.jsonl"] * 3, work)


def start(setup: Setup) -> Iterator[Finding]:
    """Whole commands, with their start-up"""

    def work(contender: Contender, command: str) -> tuple[Any, float]:
        found, seconds = contender.run(*command.split())
        return found["tableau_moves"], seconds

    for command in ("--seed 7", "hint --seed 7"):
        yield from _race(setup, command, [command] * setup.some(3 * ROUNDS), work)


def ask(setup: Setup) -> Iterator[Finding]:
    """A mid-game hint, there and back through `ask`, against a whole `hint` command"""
    command = [sys.executable, "-m", "yukon_solver", "ask"]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1, cwd=ROOT) as solver:

        def hint(seed: int, after: str) -> Any:
            print(json.dumps({"command": "hint", "seed": seed, "after": after}), file=solver.stdin)
            return json.loads(solver.stdout.readline())

        hint(7, "")
        ours, theirs = [], {contender.name: [] for contender in setup.contenders}
        for seed in setup.seeds[: setup.some(3 * ROUNDS)]:
            after = " ".join(map(str, solve(deal(seed))[0].moves[:MID_GAME]))
            answer, seconds = timed(hint, seed, after)
            ours.append(seconds)
            for contender in setup.contenders:
                found, seconds = contender.run("hint", "--seed", seed, "--after", after)
                agree(answer["tableau_moves"], found["tableau_moves"], seed)
                theirs[contender.name].append(seconds)
    yield Finding(
        "ask: median {median:.4f} s, most {most:.3f} s", median=median(ours), most=max(ours)
    )
    for name, times in theirs.items():
        total, middle = sum(times) / sum(ours), median(times) / median(ours)
        line = "the command of {tree}: ask is {ratio:.0f}x in total, {median_ratio:.0f}x by medians"
        yield Finding(line, tree=name, ratio=total, median_ratio=middle)


def rules(setup: Setup) -> Iterator[Finding]:
    """Random games by Board.legal_moves and Board.play"""
    seeds = range(setup.some(300))
    yield from _race(setup, "games", seeds, lambda it, seed: it.ask("wander", seed))


SECTIONS = (par, hard, rising, small, analyze, verdicts, lists, wins, start, ask, rules)
