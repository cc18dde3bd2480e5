"""Finds the first seeds whose par and risk lie in given ranges."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from yukon_solver.deals import deal, json_seed
from yukon_solver.deck import MAX_SEED
from yukon_solver.limits import Clock, Limits, Stop
from yukon_solver.players import RISK_TAKER, TRIALS, risk_of
from yukon_solver.result import Document, Result, Verdict
from yukon_solver.search.bounds import Bounds
from yukon_solver.search.job import Need
from yukon_solver.search.parallel import in_order

CHEAP_PAR = 5  # ruling out a par up to this takes less time than playing a deal's trials


@dataclass(frozen=True)
class Wish:
    par: tuple[int, int] | None
    risk: tuple[Decimal, Decimal] | None  # in percent
    solutions: bool  # whether a deal that fits is solved even if its par does not matter

    @property
    def need(self) -> Need:
        solving = Need.PAR if self.par or self.solutions else Need(0)
        return solving | Need.PLAYERS if self.risk else solving


@dataclass
class Candidate:
    seed: int
    fits: bool | None = True  # None if a limit left that open
    result: Result | None = None
    risk: float | None = None

    def to_dict(self) -> Document:
        result = self.result
        return {
            "seed": json_seed(self.seed),
            "board": str(deal(self.seed)),
            "tableau_moves": result.tableau_moves if result else None,
            "optimal": result.optimal if result else None,
            "risk": self.risk,
        }


def candidates(first: int, wish: Wish, limits: Limits, stop: Stop) -> Iterator[Candidate]:
    """Every seed from the first on, judged, until `stop` is set."""
    each = limits.shared_by(limits.threads)
    seeds = iter(range(first, MAX_SEED + 1))
    for found in in_order(
        lambda seed, it: _judge(seed, wish, each, it), seeds, limits.threads, stop
    ):
        if stop.is_set():
            return
        yield found


def _judge(seed: int, wish: Wish, limits: Limits, stop: Stop) -> Candidate:
    found, par_first = Candidate(seed), wish.par is not None and wish.par[1] <= CHEAP_PAR
    if par_first:
        _judge_par(found, wish.par, limits, stop)
    if wish.risk and found.fits is not False:
        _judge_risk(found, wish.risk)
    if found.fits and not par_first and (wish.par or wish.solutions):
        _judge_par(found, wish.par, limits, stop)
    return found


def _judge_risk(found: Candidate, percent: tuple[Decimal, Decimal]) -> None:
    from yukon_solver.search.bulk import player_wins

    (wins,) = player_wins(range(found.seed, found.seed + 1), RISK_TAKER, TRIALS)
    found.risk = risk_of(wins)
    if not percent[0] <= Decimal(100 * (TRIALS - wins)) / TRIALS <= percent[1]:
        found.fits = False


def _judge_par(found: Candidate, par: tuple[int, int] | None, limits: Limits, stop: Stop) -> None:
    from yukon_solver.search.position import settle

    bounds, clock = Bounds(deal(found.seed)), Clock.of(limits, stop)
    least, most = par or (0, math.inf)
    settle(bounds, limits, clock, least=least, most=most)
    found.result = bounds.result(clock.elapsed, found.seed)
    if not par:
        return
    if bounds.verdict is Verdict.UNKNOWN:
        found.fits = None
    elif bounds.verdict is Verdict.UNWINNABLE or bounds.lower > most or bounds.upper < least:
        found.fits = False
    elif bounds.lower < least or bounds.upper > most:
        found.fits = None
