"""The two files that deals can go to: CSV, and a line of JSON for each deal."""

import csv
import io
import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from yukon_solver.batch.model import Answer, Kind, unpacked_moves
from yukon_solver.batch.rows import Row
from yukon_solver.deck import from_one_line
from yukon_solver.engine.bounds import check_found_win
from yukon_solver.engine.bulk.chunks import dives
from yukon_solver.engine.door import Engine
from yukon_solver.engine.parallel import in_order
from yukon_solver.game.board import Board
from yukon_solver.game.result import Document, Result, Verdict, position_keys
from yukon_solver.game.rules import Move
from yukon_solver.limits import Limits, Stop
from yukon_solver.outputs import Output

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
    """Its `moves` may be `Move`s, whose JSON is far quicker to look up than to make."""
    if not isinstance(moves := document.get("moves"), tuple):
        output.write(json.dumps(document) + "\n")
        return
    head, _, tail = json.dumps(document | {"moves": []}).partition('"moves": []')
    output.write(f'{head}"moves": [{", ".join([move.json for move in moves])}]{tail}\n')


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
    """With limits, it works out the moves that the run does not hold."""

    def __init__(self, output: Output, kind: Kind, limits: Limits | None, stop: Stop) -> None:
        self._output, self._kind, self._limits, self._stop = output, kind, limits, stop

    def write(self, rows: Sequence[Row]) -> bool:
        is_work = self._limits is not None and any(map(_lacks_moves, rows))
        for row, document in zip(rows, self._documents(rows, is_work), strict=False):
            if is_work and self._stop.is_set():
                return False
            wins = {player.value: won for player, won in row.player_wins.items()}
            write_json(self._output, document | {"players": wins} if wins else document)
        return True

    def _documents(self, rows: Sequence[Row], is_work: bool) -> Iterator[Document]:
        if not is_work or not self._limits:
            if any(map(_lacks_moves, rows)):
                why = (
                    "was stored in format 1" if self._kind.optimal else "was made without --optimal"
                )
                log.warning(f"some moves are null, since a run {why}; batch --jsonl works them out")
            return map(_stored, rows)
        if self._kind.optimal:
            limits = self._limits.shared_by(self._limits.threads)
            return in_order(partial(self._solved, limits), rows, self._limits.threads, self._stop)
        return map(partial(self._dived, self._limits), rows, dives([row.board for row in rows]))

    def _dived(self, limits: Limits, row: Row, moves: tuple[Move, ...] | None) -> Document:
        if moves is None:
            return self._solved(limits, row, self._stop)
        check_found_win(board := _board(row), moves)
        result = Result(board=board, seed=row.seed, verdict=Verdict.WINNABLE, moves=moves)
        return position_keys(result) | {"moves": moves, "nodes": 0, "seconds": 0.0}

    def _solved(self, limits: Limits, row: Row, stop: Stop) -> Document:
        if not _lacks_moves(row):
            return _stored(row)
        result = Engine(limits, stop).solve(_board(row), quick=not self._kind.optimal)
        if result.verdict is not Verdict.WINNABLE:
            log.warning("some moves are null, since a limit ran out before they were found again")
            return _stored(row)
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
