"""Finds the first seeds whose par and risk lie in given ranges."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from yukon_solver.deck import MAX_SEED
from yukon_solver.engine.bulk.chunks import player_wins
from yukon_solver.engine.door import Engine, Part, prepare
from yukon_solver.engine.parallel import in_order
from yukon_solver.engine.tuning import CHEAP_PAR
from yukon_solver.game.board import deal
from yukon_solver.game.result import Document, Result, Verdict, json_seed
from yukon_solver.limits import Limits, Stop
from yukon_solver.players import RISK_TAKER, TRIALS, risk_of


@dataclass(frozen=True)
class Wish:
    par: tuple[int, int] | None
    risk: tuple[Decimal, Decimal] | None  # in percent
    solutions: bool  # whether a deal that fits is solved even if its par does not matter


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


@dataclass
class Hunt:
    first: int
    wanted: int
    wish: Wish
    tried: int = 0
    deals: list[Candidate] = field(default_factory=list)
    undecided: list[int] = field(default_factory=list)

    @property
    def next_seed(self) -> int | None:
        return self.first + self.tried if self.first + self.tried <= MAX_SEED else None

    def candidates(self, limits: Limits, stop: Stop) -> Iterator[Candidate]:
        """Every seed in turn, judged and counted, until there are enough or `stop` is set."""
        each, seeds = limits.shared_by(limits.threads), iter(range(self.first, MAX_SEED + 1))

        def judge(seed: int, ended: Stop) -> Candidate:
            return _judge(seed, self.wish, Engine(each, ended))

        if not prepare(Part.SOLVING | Part.BULK, stop):
            return
        for found in in_order(judge, seeds, limits.threads, stop):
            if stop.is_set():
                return
            self.tried += 1
            self.undecided += [found.seed] if found.fits is None else []
            self.deals += [found] if found.fits else []
            yield found
            if len(self.deals) == self.wanted:
                return

    def to_dict(self) -> Document:
        """What `yukon-solve find --json` prints."""
        return {
            "deals": [found.to_dict() for found in self.deals],
            "undecided": list(map(json_seed, self.undecided)),
            "tried": self.tried,
            "next_seed": json_seed(self.next_seed),
        }


def _judge(seed: int, wish: Wish, engine: Engine) -> Candidate:
    found, par_first = Candidate(seed), wish.par is not None and wish.par[1] <= CHEAP_PAR
    if par_first:
        _judge_par(found, wish.par, engine)
    if wish.risk and found.fits is not False:
        _judge_risk(found, wish.risk)
    if found.fits and not par_first and (wish.par or wish.solutions):
        _judge_par(found, wish.par, engine)
    return found


def _judge_risk(found: Candidate, percent: tuple[Decimal, Decimal]) -> None:
    (wins,) = player_wins([found.seed], RISK_TAKER, TRIALS)
    found.risk = risk_of(wins)
    if not percent[0] <= Decimal(100 * (TRIALS - wins)) / TRIALS <= percent[1]:
        found.fits = False


def _judge_par(found: Candidate, par: tuple[int, int] | None, engine: Engine) -> None:
    least, most = par or (0, math.inf)
    found.result = result = engine.solve(found.seed, least=least, most=most)
    lower, upper = result.lower_bound or 0, result.tableau_moves or 0
    if not par:
        return
    if result.verdict is Verdict.UNKNOWN:
        found.fits = None
    elif result.verdict is Verdict.UNWINNABLE or lower > most or upper < least:
        found.fits = False
    elif lower < least or upper > most:
        found.fits = None
