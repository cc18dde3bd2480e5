"""This tree against itself, plain Python and a SAT solver."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from benchmarks import cadical
from benchmarks.baselines import breadth_first, depth_first
from benchmarks.measuring import RISING_BUDGET, ROUNDS, Finding, Setup, agree, solve, timed
from yukon_solver import Board, Result, deal
from yukon_solver.engine.codes import Technique
from yukon_solver.engine.playouts import stuck_deals

HARD_SEEDS = (984, 600, 1951, 1454, 644, 1092, 1946, 3524)
SAT_SEEDS = 20
SECONDS_WITHOUT = 4  # for each deal, with a technique switched off


def plain(setup: Setup) -> Iterator[Finding]:
    """Against unpruned searches over the plain rules"""
    seeds, many = range(setup.some(50)), range(setup.some(1 << 22))
    slowly = sum(timed(depth_first, deal(seed))[1] for seed in seeds) / len(seeds)
    quickly = timed(stuck_deals, many)[1] / len(many)
    yield Finding("a verdict: the playout is {ratio:,.0f}x", ratio=slowly / quickly)
    ours = theirs = 0.0
    for board in (board for board in setup.cases("positions") if 14 <= board.cards_left <= 16):
        (result, seconds), (answer, plain_seconds) = solve(board), timed(breadth_first, board)
        agree(result.tableau_moves, answer, board)
        ours, theirs = ours + seconds, theirs + plain_seconds
    if ours:
        yield Finding("par of 14 to 16 cards: the engine is {ratio:,.0f}x", ratio=theirs / ours)


def sat(setup: Setup) -> Iterator[Finding]:
    """Par against CaDiCaL, which is told the answer, on one thread"""
    if not cadical.is_installed():
        yield Finding("cadical is not installed")
        return
    seeds, ours, theirs = setup.seeds[: int(SAT_SEEDS * setup.size)], [], []
    for board in map(deal, seeds):
        result, seconds = solve(board)
        ours.append(seconds)
        theirs.append(sum(cadical.confirm(board, result.tableau_moves)))
    if seeds:
        yield Finding(
            "{deals} deals: {seconds:.2f} s against {theirs:.0f} s with CaDiCaL {version}; "
            "{ratio:,.0f}x in total, {median_ratio:,.0f}x by medians",
            deals=len(seeds),
            seconds=sum(ours),
            theirs=sum(theirs),
            version=cadical.version(),
            ratio=sum(theirs) / sum(ours),
            median_ratio=median(theirs) / median(ours),
        )


def losses(setup: Setup) -> Iterator[Finding]:
    """Hard verdicts, on one thread"""
    for name in ("unwinnable", "hard_losses", "hard_wins"):
        boards = setup.cases(name)
        results = [solve(board, quick=True) for board in boards]
        ours = sum(seconds for _, seconds in results)
        nodes = sum(result.nodes for result, _ in results)
        line = "{deals} deals of {work}.tsv: {seconds:.3f} s, {nodes:,} nodes"
        yield Finding(line, deals=len(boards), work=name, seconds=ours, nodes=nodes)


def threads(setup: Setup) -> Iterator[Finding]:
    """All threads against one"""
    one = many = 0.0
    for seed in HARD_SEEDS[: setup.some(len(HARD_SEEDS))] * 3:
        (result, alone), (shared, together) = solve(deal(seed)), solve(deal(seed), setup.threads)
        agree(result.tableau_moves, shared.tableau_moves, seed)
        one, many = one + alone, many + together
    line = "slow pars: {one:.1f} s on 1 thread, {many:.1f} s on {threads}, {ratio:.2f}x"
    yield Finding(line, one=one, many=many, threads=setup.threads, ratio=one / many)
    chunk, ratios = range(setup.some(1 << 22)), []
    with ThreadPoolExecutor(setup.threads) as pool:
        for _ in range(ROUNDS):
            _, alone = timed(stuck_deals, chunk)
            _, together = timed(lambda: list(pool.map(stuck_deals, [chunk] * setup.threads)))
            ratios.append(setup.threads * alone / together)
    yield Finding(
        "the bare playout, whose threads share nothing: {ratio:.2f}x", ratio=median(ratios)
    )


def techniques(setup: Setup) -> Iterator[Finding]:
    """Time and nodes with one technique off, as multiples of those with all on"""
    deals, hard_losses = list(map(deal, setup.seeds[: setup.some(100)])), setup.cases("hard_losses")
    long_pars = [*map(deal, HARD_SEEDS[: setup.some(8)]), *setup.cases("hard_par")[:3]]
    par = partial(solve, seconds=SECONDS_WITHOUT)
    ruling_out, verdict = partial(par, most=RISING_BUDGET), partial(par, quick=True)
    verdict_cuts = "DEADLOCKS COLUMN_SYMMETRY SAFE_PLAYS BOTTOM_KINGS_STAY"
    workloads = (
        ("par", par, deals, "CORES SLEEP_SETS"),
        ("long par", par, long_pars, "SIFTING TRANSPOSITIONS NEAR_MISSES"),
        ("rising par", ruling_out, setup.cases("open_par"), "DISJOINT_CORES RING_CORES"),
        ("cramped par", par, setup.cases("tricky"), "BREADTH_FIRST"),
        ("loss", verdict, setup.cases("unwinnable"), "DEADLOCKS"),
        ("hard loss", verdict, hard_losses, verdict_cuts),
        ("narrow win", verdict, setup.cases("narrow"), "MOVE_ORDERING"),
    )
    for work, search, boards, names in workloads:
        for name in names.split():
            yield _cost_without(name, work, search, boards)


def _cost_without(
    name: str, work: str, search: Callable[..., tuple[Result, float]], boards: list[Board]
) -> Finding:
    on, off = [], []
    for board in boards:
        on.append(search(board))
        off.append(search(board, techniques=~Technique[name]))
    slowdown = sum(seconds for _, seconds in off) / sum(seconds for _, seconds in on)
    growth = sum(result.nodes for result, _ in off) / sum(result.nodes for result, _ in on)
    cut = any(seconds >= SECONDS_WITHOUT for _, seconds in off)
    line = "{work} without {technique}: {time:,.1f}x time, {nodes:,.1f}x nodes" + " or more" * cut
    return Finding(line, work=work, technique=name.lower(), time=slowdown, nodes=growth, cut=cut)


SECTIONS = (plain, sat, losses, threads, techniques)
