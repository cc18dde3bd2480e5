"""The two files that deals can go to: CSV, and a line of JSON for each deal."""

import csv
import io
import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from yukon_solver.batch.model import Answer, Kind, unpacked_moves
from yukon_solver.batch.rows import Row
from yukon_solver.board import Board
from yukon_solver.deck import from_one_line
from yukon_solver.limits import Stop
from yukon_solver.outputs import Output
from yukon_solver.result import Document, Result, Verdict
from yukon_solver.search.bounds import check_found_win
from yukon_solver.search.job import Job
from yukon_solver.search.parallel import in_order
from yukon_solver.solver import solve_job

HEADER = ("seed", "board", "verdict", "tableau_moves", "lower_bound", "optimal", "nodes", "seconds")
UNMEASURED = (None,) * 5

log = logging.getLogger(__name__)


def measured_cells(found: Answer | Result) -> tuple[object, ...]:
    """The cells after the verdict."""
    lengths = (found.tableau_moves, found.lower_bound, json.dumps(found.optimal))
    return (*lengths, found.nodes, f"{found.seconds:.4f}")


def write_csv(output: Output, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    output.write(text.getvalue())


def write_json(output: Output, document: Document) -> None:
    output.write(json.dumps(document) + "\n")


class CsvSheet:
    def __init__(self, output: Output, kind: Kind) -> None:
        self._output, self._kind = output, kind
        write_csv(output, [(*HEADER, *kind.players)])

    def write(self, rows: Sequence[Row]) -> bool:
        write_csv(self._output, map(self._cells, rows))
        return True

    def _cells(self, row: Row) -> tuple[object, ...]:
        seed, board, answer, wins = row
        verdict = answer.verdict if answer else Verdict.WINNABLE
        measured = measured_cells(answer) if answer and self._kind.optimal else UNMEASURED
        return seed, board, verdict, *measured, *map(json.dumps, wins.values())


class JsonSheet:
    """With a job's limits, it works out the moves that the run does not hold."""

    def __init__(self, output: Output, kind: Kind, job: Job | None) -> None:
        self._output, self._kind, self._job = output, kind, job

    def write(self, rows: Sequence[Row]) -> bool:
        job, documents = self._job, map(self._document, rows)
        stop = job.stop if job and any(map(_lacks_moves, rows)) else None
        if job and stop and self._kind.optimal:
            return self._print(in_order(self._document, rows, job.limits.threads, stop), stop)
        return self._print(documents, stop)

    def _print(self, documents: Iterable[Document], stop: Stop | None) -> bool:
        for document in documents:
            if stop and stop.is_set():
                return False
            write_json(self._output, document)
        return True

    def _document(self, row: Row, stop: Stop | None = None) -> Document:
        document = self._worked_out(row, stop) if _lacks_moves(row) else None
        document = document or _stored(row)
        wins = {player.value: won for player, won in row.player_wins.items()}
        return document | ({"players": wins} if wins else {})

    def _worked_out(self, row: Row, stop: Stop | None) -> Document | None:
        if not self._job:
            why = "was stored in format 1" if self._kind.optimal else "was made without --optimal"
            log.warning(f"some moves are null, since a run {why}; batch --jsonl works them out")
            return None
        limits = self._job.limits.shared_by(self._job.limits.threads if self._kind.optimal else 1)
        job = Job(limits, stop or self._job.stop)
        result = solve_job(_board(row), job, quick=not self._kind.optimal)
        if result.verdict is not Verdict.WINNABLE:
            log.warning("some moves are null, since a limit ran out before they were found again")
            return None
        bound = max(result.lower_bound or 0, (row.answer and row.answer.lower_bound) or 0)
        return replace(result, seed=row.seed, lower_bound=bound).to_dict()


def _lacks_moves(row: Row) -> bool:
    return not row.answer or (row.answer.verdict is Verdict.WINNABLE and row.answer.moves is None)


def _board(row: Row) -> Board:
    return Board(from_one_line(row.board))


def _stored(row: Row) -> Document:
    answer, board = row.answer or Answer(row.board, Verdict.WINNABLE), _board(row)
    moves = unpacked_moves(answer.moves or b"")
    if answer.verdict is Verdict.WINNABLE and not _lacks_moves(row):
        check_found_win(board, moves)
    document = Result(board=board, seed=row.seed, verdict=answer.verdict, moves=moves).to_dict()
    stored = ("tableau_moves", "lower_bound", "optimal", "nodes", "seconds")
    document |= {key: getattr(answer, key) for key in stored}
    return document | ({"moves": None} if _lacks_moves(row) else {})
