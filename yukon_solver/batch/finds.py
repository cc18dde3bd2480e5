"""The files of `find`. A search that starts after a file's first seed goes on in it, or is refused.

So no find is lost, unless the search starts early enough to come upon it again.
"""

import csv
import json
import logging
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from yukon_solver.batch.finding import Candidate, Hunt, Wish
from yukon_solver.batch.sheets import HEADER, UNMEASURED, measured_cells, write_csv, write_json
from yukon_solver.engine.bulk.chunks import risk
from yukon_solver.errors import InputError
from yukon_solver.game.board import deal
from yukon_solver.limits import MEGABYTE
from yukon_solver.outputs import Outputs

COLUMNS = (*HEADER, "risk")
USUAL_START = 1
OUR_START = re.compile(r'\{?"?seed\b')  # of either kind of file, whatever its separator
LEADING_SEED = re.compile(r'(?:\{"seed": ?)?"?(\d{1,20})\b')

log = logging.getLogger(__name__)


class FindSheets:
    """Making it refuses what cannot be written or continued, and changes no file."""

    def __init__(self, hunt: Hunt, csv: str | None, jsonl: str | None, *, as_json: bool) -> None:
        self._names = {"--csv": csv, "--jsonl": jsonl}
        self._last_rows = {
            name: row
            for option, name in self._names.items()
            if name and (row := _row_to_follow(name, hunt, is_csv=option == "--csv"))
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


def _row_to_follow(name: str, hunt: Hunt, *, is_csv: bool) -> str | None:
    """The last line of a file that is to be continued. None if the file starts afresh."""
    path = Path(name)
    if name == "-" or not path.is_file() or not path.stat().st_size:
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        head = file.readline(MEGABYTE)
        lines = [head, *file] if OUR_START.match(head) else []
    seeds = [int(found[1]) for found in map(LEADING_SEED.match, lines) if found]
    if hunt.first <= min(seeds, default=USUAL_START):
        return None
    try:
        _check_continuable(lines, hunt, is_csv=is_csv)
    except InputError as cause:
        raise InputError(f"cannot go on in {name}: {cause}. Name a new file") from None
    return lines[-1]


def _check_continuable(lines: list[str], hunt: Hunt, *, is_csv: bool) -> None:
    if not lines or (is_csv and tuple(next(csv.reader(lines[:1]))) != COLUMNS):
        form = f"CSV with just the columns {','.join(COLUMNS)}" if is_csv else "JSON lines"
        raise InputError(f"it is not as find writes it, which is {form}, in UTF-8")
    last = -1
    for number, seed, row in _rows(lines, is_csv=is_csv):
        if not _fits(row, hunt.wish):
            raise InputError(f"seed {seed}, in line {number}, was not found with these filters")
        last = max(last, seed)
    if last >= hunt.first:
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
    if is_unsure and float(row["risk"]) != risk(deal(int(row["seed"]))):
        raise ValueError
    return row


def _fits(row: dict[str, Decimal], wish: Wish) -> bool:
    """What was not measured does not fit."""
    if wish.risk and not ("risk" in row and wish.risk[0] <= 100 * row["risk"] <= wish.risk[1]):
        return False
    if not wish.par:
        return True
    if "lower_bound" not in row or "tableau_moves" not in row:
        return False
    return wish.par[0] <= row["lower_bound"] and row["tableau_moves"] <= wish.par[1]
