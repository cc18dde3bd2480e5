"""Work that any commit can do. Contenders take turns, so that a noisy machine treats them alike."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.contenders import Contender
from benchmarks.measuring import ROOT, ROUNDS, Setup, agree, solve, timed
from yukon_solver import deal
from yukon_solver.engine.bulk.chunks import one_line_deals

LONG_PARS = (3008, 3013, 3046, 3116, 3524, 3741)  # after seed 3,000, the first two of each par
MID_GAME = 10  # moves of a shortest win
NO_LIMIT = ("--time-limit", "inf", "--jobs", 1)

Work = Callable[[Contender, Any], tuple[Any, float]]


def _race(setup: Setup, items: Iterable[Any], work: Work) -> Iterator[str]:
    seconds: dict[str, list[float]] = {contender.name: [] for contender in setup.contenders}
    for item in items:
        answers = [work(contender, item) for contender in setup.contenders]
        for times, (answer, taken) in zip(seconds.values(), answers, strict=True):
            agree(answers[0][0], answer, item)
            times.append(taken)
    ours = next(iter(seconds.values()))
    for name, times in seconds.items():
        line = f"{name}: {sum(times):.2f} s, median {median(times):.4f} s, most {max(times):.2f} s"
        total, middle = sum(times) / sum(ours), median(times) / median(ours)
        ratios = f"{total:.2f}x in total, {middle:.2f}x by medians"
        yield line if times is ours else f"{line}; this tree is {ratios}"


def _par(contender: Contender, board: object) -> tuple[Any, float]:
    return contender.ask("par", str(board))


def par(setup: Setup) -> Iterator[str]:
    """Proven par, on one thread"""
    yield f"seeds {setup.seeds[0]}-{setup.seeds[-1]}"
    yield from _race(setup, map(deal, setup.seeds), _par)


def hard(setup: Setup) -> Iterator[str]:
    """Par of deals of par 13 to 15, on one thread"""
    yield from _race(setup, setup.cases("hard_par"), _par)


def small(setup: Setup) -> Iterator[str]:
    """Par of positions with 10 to 30 cards"""
    yield from _race(setup, setup.cases("positions") + setup.cases("tricky"), _par)


def analyze(setup: Setup) -> Iterator[str]:
    """Every move proven, in deals of par 9 to 11, on one thread"""

    def work(contender: Contender, seed: int) -> tuple[Any, float]:
        found, seconds = contender.ask("command", "analyze", "--seed", seed, *NO_LIMIT)
        keys = ("from", "count", "to", "tableau_moves", "optimal")
        return {tuple(move[key] for key in keys) for move in found["moves"]}, seconds

    yield from _race(setup, LONG_PARS[: setup.some(len(LONG_PARS))], work)


def verdicts(setup: Setup) -> Iterator[str]:
    """Verdicts in a batch, dealing included"""
    deals = setup.some(10**7)
    for jobs in sorted({1, setup.threads}):

        def work(contender: Contender, jobs: int) -> tuple[Any, float]:
            found, seconds = contender.ask("command", "batch", f"1-{deals}", "--jobs", jobs)
            return found["winnable"], seconds

        yield f"{ROUNDS} rounds of {deals:,} deals, with --jobs {jobs}"
        yield from _race(setup, [jobs] * ROUNDS, work)


def lists(setup: Setup) -> Iterator[str]:
    """Verdicts for a list of boards: the whole command"""

    def work(contender: Contender, file: Path) -> tuple[Any, float]:
        found, seconds = contender.run("batch", "--boards", file)
        return found["winnable"], seconds

    with TemporaryDirectory() as folder:
        file, boards = Path(folder, "boards"), one_line_deals(range(setup.some(100_000)))
        file.write_text("\n".join(boards))
        yield f"3 rounds of {len(boards):,} boards"
        yield from _race(setup, [file] * 3, work)


def wins(setup: Setup) -> Iterator[str]:
    """A batch that writes every win with --jsonl, on one thread"""
    deals = setup.some(5000)

    def work(contender: Contender, file: Path) -> tuple[Any, float]:
        found, seconds = contender.ask(
            "command", "batch", f"1-{deals}", "--jsonl", file, "--jobs=1"
        )
        return found["winnable"], seconds

    with TemporaryDirectory() as folder:
        yield f"3 rounds of {deals:,} deals"
        yield from _race(setup, [f"{folder}/wins.jsonl"] * 3, work)


def start(setup: Setup) -> Iterator[str]:
    """Whole commands, with their start-up"""

    def work(contender: Contender, command: str) -> tuple[Any, float]:
        found, seconds = contender.run(*command.split())
        return found["tableau_moves"], seconds

    for command in ("--seed 7", "hint --seed 7"):
        yield command
        yield from _race(setup, [command] * setup.some(3 * ROUNDS), work)


def ask(setup: Setup) -> Iterator[str]:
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
    yield f"ask: median {median(ours):.4f} s, most {max(ours):.3f} s"
    for name, times in theirs.items():
        total, middle = sum(times) / sum(ours), median(times) / median(ours)
        yield f"the command of {name}: ask is {total:.0f}x in total, {middle:.0f}x by medians"


def rules(setup: Setup) -> Iterator[str]:
    """Random games by Board.legal_moves and Board.play"""
    yield from _race(setup, range(setup.some(300)), lambda it, seed: it.ask("wander", seed))


SECTIONS = (par, hard, small, analyze, verdicts, lists, wins, start, ask, rules)
