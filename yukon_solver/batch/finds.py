"""The files of `find`. One that ends before the first seed to try is continued, not replaced."""

import logging
import os
import re
from itertools import chain
from pathlib import Path

from yukon_solver.batch.finding import Candidate
from yukon_solver.batch.sheets import HEADER, UNMEASURED, measured_cells, write_csv, write_json
from yukon_solver.game.deals import deal
from yukon_solver.outputs import Output, Outputs

COLUMNS = (*HEADER, "risk")
CSV_START = re.compile('"?' + '"?,"?'.join(COLUMNS) + r'"?\s*')
JSON_START = re.compile(r'\{"seed": .*"risk": [^,]*\}\s*')
SEED = re.compile(r'(?:\{"seed": )?"?(\d{1,20})"?,')  # at the start of a row of either kind
LONGEST_ROW = 1 << 20

log = logging.getLogger(__name__)


class FindSheets:
    def __init__(self, outputs: Outputs, csv: str | None, jsonl: str | None, first: int) -> None:
        self._csv = self._jsonl = None
        if csv:
            self._csv, is_new = _opened(outputs, csv, CSV_START, first)
        if jsonl:
            self._jsonl, _ = _opened(outputs, jsonl, JSON_START, first)
        if self._csv and is_new:
            write_csv(self._csv, [COLUMNS])

    def write(self, found: Candidate) -> None:
        result = found.result
        if self._csv:
            measured = (result.verdict, *measured_cells(result)) if result else (None, *UNMEASURED)
            write_csv(self._csv, [(found.seed, deal(found.seed), *measured, found.risk)])
        if self._jsonl and result:
            write_json(self._jsonl, result.to_dict() | {"risk": found.risk})


def _opened(outputs: Outputs, name: str, start: re.Pattern[str], first: int) -> tuple[Output, bool]:
    """The output, and whether it starts afresh."""
    last_row = _last_row(Path(name), start, first) if name != "-" else None
    output = outputs.open(name, append=last_row is not None)
    if last_row is not None:
        log.warning(f"{name} holds finds before seed {first}; going on in it")
        output.write("" if last_row.endswith("\n") else "\n")
    return output, last_row is None


def _last_row(path: Path, start: re.Pattern[str], first: int) -> str | None:
    """None unless the file is one of find's, and all its seeds are before the first."""
    if not path.is_file() or not os.access(path, os.R_OK):
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        head = file.readline(LONGEST_ROW)
        if not start.fullmatch(head):
            return None
        for row in chain([head], file):
            if (seed := SEED.match(row)) and int(seed[1]) >= first:
                return None
    return row
