"""Writes each finished deal of a growing run to CSV and JSON lines: the seeds, then the boards."""

import csv
import io
import json
import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from yukon_solver.batch import spans
from yukon_solver.batch.store.run import Run
from yukon_solver.batch.tasks import END, Answer, RunKind, RunPlace, unpacked_moves
from yukon_solver.deck import from_one_line
from yukon_solver.engine.engine import (
    Engine,
    check_found_win,
    greedy_wins,
    one_line_deals,
    player_wins,
)
from yukon_solver.game.board import Board
from yukon_solver.game.result import Document, Result, Verdict, position_keys
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock, Limits, Stop
from yukon_solver.outputs import Output
from yukon_solver.players import Player
from yukon_solver.threads import in_order

BLOCK = 1 << 12
SECONDS_AFTER_STOP = 0.7

log = logging.getLogger(__name__)


class Row(NamedTuple):
    seed: int | None
    board: str
    answer: Answer | None  # None if it is winnable, and nothing more is stored
    player_wins: dict[Player, bool]


class Writer(Protocol):
    def write(self, rows: Sequence[Row]) -> bool:
        """False if it was stopped before the last row."""


class RowExport:
    """A row is written once no earlier row can still turn up."""

    def __init__(self, run: Run, writers: Sequence[Writer], stop: threading.Event) -> None:
        self._run, self._writers, self._stop = run, list(writers), stop
        self._written = RunPlace(is_board=False, number=0)
        self._grace: Clock | None = None

    def write(self, before: RunPlace = END) -> None:
        if not self._writers:
            return
        for is_board, finished in ((False, self._run.finished), (True, self._run.finished_boards)):
            if not self._written.is_board <= is_board <= before.is_board:
                continue
            first = self._written.number if self._written.is_board == is_board else 0
            end = before.number if before.is_board == is_board else END.number
            wanted = [(first, end - 1)] if first < end else []
            for numbers in spans.chunks(spans.intersect(wanted, finished), BLOCK):
                if not self._may_go_on():
                    return
                self._write(self._board_rows(numbers) if is_board else self._seed_rows(numbers))
                self._written = RunPlace(is_board, numbers.stop)

    def _seed_rows(self, seeds: range) -> list[Row]:
        answers = map(self._run.seed_answers(seeds).get, seeds)
        return list(map(Row, seeds, one_line_deals(seeds), answers, self._wins(seeds)))

    def _board_rows(self, positions: range) -> list[Row]:
        boards = self._run.listed[positions.start : positions.stop]
        answers = map(self._run.answer, boards)
        return list(map(Row, [None] * len(boards), boards, answers, self._wins(boards)))

    def _write(self, rows: list[Row]) -> None:
        for writer in list(self._writers):
            if not writer.write(rows):
                self._give_up(writer)

    def _may_go_on(self) -> bool:
        if self._stop.is_set():
            self._grace = self._grace or Clock(SECONDS_AFTER_STOP)
            for writer in list(self._writers) if self._grace.expired else ():
                self._give_up(writer)
        return bool(self._writers)

    def _give_up(self, writer: Writer) -> None:
        log.warning("the rows are cut short; repeat the command to write them all")
        self._writers.remove(writer)

    def _wins(self, deals: range | list[str]) -> Iterator[dict[Player, bool]]:
        """A run keeps only totals, but a player's draws follow from the deal."""
        players = self._run.kind.players
        if not players:
            return ({} for _ in deals)
        games = zip(*(player_wins(deals, player) for player in players), strict=True)
        return (dict(zip(players, map(bool, wins), strict=True)) for wins in games)


# The two files that deals can go to: CSV, and a line of JSON for each deal.

HEADER = ("seed", "board", "verdict", "tableau_moves", "lower_bound", "optimal", "nodes", "seconds")
UNMEASURED = (None,) * 5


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


class CsvWriter:
    def __init__(self, output: Output, kind: RunKind) -> None:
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


class JsonWriter:
    """With limits, it works out the moves that the run does not hold."""

    def __init__(self, output: Output, kind: RunKind, limits: Limits | None, stop: Stop) -> None:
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
        wins = greedy_wins([row.board for row in rows])
        return map(partial(self._played_out, self._limits), rows, wins)

    def _played_out(self, limits: Limits, row: Row, moves: tuple[Move, ...] | None) -> Document:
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
