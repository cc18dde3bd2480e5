"""Finds the first seeds whose par and risk lie in given ranges."""

import csv
import json
import logging
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from yukon_solver.batch.export import HEADER, UNMEASURED, measured_cells, write_csv, write_json
from yukon_solver.deck import MAX_SEED
from yukon_solver.engine.engine import Engine, Part, player_wins, prepare, risk_of_deal
from yukon_solver.errors import InputError
from yukon_solver.game.board import deal
from yukon_solver.game.result import Document, Result, Verdict, json_seed
from yukon_solver.limits import MEGABYTE, Limits, Stop
from yukon_solver.outputs import Outputs
from yukon_solver.players import RISK_TAKER, TRIALS, risk_of
from yukon_solver.threads import in_order
from yukon_solver.tuning import CHEAP_PAR


@dataclass(frozen=True)
class Filter:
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
class SeedSearch:
    first: int
    wanted: int
    filters: Filter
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
            return _judge(seed, self.filters, Engine(each, ended))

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


def _judge(seed: int, filters: Filter, engine: Engine) -> Candidate:
    found, par_first = Candidate(seed), filters.par is not None and filters.par[1] <= CHEAP_PAR
    if par_first:
        _judge_par(found, filters.par, engine)
    if filters.risk and found.fits is not False:
        _judge_risk(found, filters.risk)
    if found.fits and not par_first and (filters.par or filters.solutions):
        _judge_par(found, filters.par, engine)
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


# The files of `find`. A search that starts after a file's first seed goes on in it, or is refused.
#
# So no find is lost, unless the search starts early enough to come upon it again.

COLUMNS = (*HEADER, "risk")
USUAL_START = 1
OUR_START = re.compile(r'\{?"?seed\b')  # of either kind of file, whatever its separator
LEADING_SEED = re.compile(r'(?:\{"seed": ?)?"?(\d{1,20})\b')

log = logging.getLogger(__name__)


class FindWriters:
    """Making it refuses what cannot be written or continued, and changes no file."""

    def __init__(
        self, search: SeedSearch, csv: str | None, jsonl: str | None, *, as_json: bool
    ) -> None:
        self._names = {"--csv": csv, "--jsonl": jsonl}
        self._last_rows = {
            name: row
            for option, name in self._names.items()
            if name and (row := _row_to_follow(name, search, is_csv=option == "--csv"))
        }
        self.outputs = Outputs(csv, jsonl, as_json=as_json, continued=self._last_rows)

    def open(self) -> None:
        names = {option: name for option, name in self._names.items() if name}
        self._files = {option: self.outputs.open(name) for option, name in names.items()}
        for option, name in names.items():
            if name in self._last_rows:
                log.warning(f"{name} holds earlier finds; going on in it")
                self._files[option].write("" if self._last_rows[name].endswith("\n") else "\n")
            elif option == "--csv":
                write_csv(self._files[option], [COLUMNS])

    def write(self, found: Candidate) -> None:
        result = found.result
        if "--csv" in self._files:
            measured = (result.verdict, *measured_cells(result)) if result else (None, *UNMEASURED)
            write_csv(self._files["--csv"], [(found.seed, deal(found.seed), *measured, found.risk)])
        if "--jsonl" in self._files and result:
            write_json(self._files["--jsonl"], result.to_dict() | {"risk": found.risk})

    def options_to_go_on(self) -> dict[str, str]:
        """They name the files that hold the finds, which are drafts if the search was cut short."""
        return {option: file.kept_as for option, file in self._files.items()}


def _row_to_follow(name: str, search: SeedSearch, *, is_csv: bool) -> str | None:
    """The last line of a file that is to be continued. None if the file starts afresh."""
    path = Path(name)
    if name == "-" or not path.is_file() or not path.stat().st_size:
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        head = file.readline(MEGABYTE)
        lines = [head, *file] if OUR_START.match(head) else []
    seeds = [int(found[1]) for found in map(LEADING_SEED.match, lines) if found]
    if search.first <= min(seeds, default=USUAL_START):
        return None
    try:
        _check_continuable(lines, search, is_csv=is_csv)
    except InputError as cause:
        raise InputError(f"cannot go on in {name}: {cause}. Name a new file") from None
    return lines[-1]


def _check_continuable(lines: list[str], search: SeedSearch, *, is_csv: bool) -> None:
    if not lines or (is_csv and tuple(next(csv.reader(lines[:1]))) != COLUMNS):
        form = f"CSV with just the columns {','.join(COLUMNS)}" if is_csv else "JSON lines"
        raise InputError(f"it is not as find writes it, which is {form}, in UTF-8")
    last = -1
    for number, seed, row in _rows(lines, is_csv=is_csv):
        if not _fits(row, search.filters):
            raise InputError(f"seed {seed}, in line {number}, was not found with these filters")
        last = max(last, seed)
    if last >= search.first:
        raise InputError(f"it has finds up to seed {last}, so --from must be {last + 1} or more")


def _rows(lines: list[str], *, is_csv: bool) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each with its line's number and its seed."""
    for number, line in enumerate(lines, 1):
        if not line.strip() or (is_csv and number == 1):
            continue
        try:
            row = _csv_row(line) if is_csv else json.loads(line, parse_float=Decimal)
            measures = {key: row[key] for key in ("lower_bound", "tableau_moves", "risk")}
            numbers = {key: Decimal(it) for key, it in measures.items() if it not in ("", None)}
            yield number, int(row["seed"]), numbers
        except (ValueError, ArithmeticError, LookupError, TypeError, RecursionError, csv.Error):
            raise InputError(f"line {number} is not a whole row; mend or delete it") from None


def _csv_row(line: str) -> dict[str, str]:
    """A line without its end may have been cut inside its last cell, so that one is checked."""
    row = dict(zip(COLUMNS, next(csv.reader([line])), strict=True))
    is_unsure = row["risk"] and not line.endswith("\n")
    if is_unsure and float(row["risk"]) != risk_of_deal(deal(int(row["seed"]))):
        raise ValueError
    return row


def _fits(row: dict[str, Decimal], filters: Filter) -> bool:
    """What was not measured does not fit."""
    risk = filters.risk
    if risk and not ("risk" in row and risk[0] <= 100 * row["risk"] <= risk[1]):
        return False
    if not filters.par:
        return True
    if "lower_bound" not in row or "tableau_moves" not in row:
        return False
    return filters.par[0] <= row["lower_bound"] and row["tableau_moves"] <= filters.par[1]
