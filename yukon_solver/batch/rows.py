"""Follows a growing run, and writes each finished deal: the seeds in order, then the boards."""

import logging
import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from yukon_solver.batch import spans
from yukon_solver.batch.model import END, Answer, Place
from yukon_solver.batch.store.run import Run
from yukon_solver.engine.bulk.chunks import one_line_deals, player_wins
from yukon_solver.limits import Clock
from yukon_solver.players import Player

BLOCK = 1 << 12
SECONDS_AFTER_STOP = 0.7

log = logging.getLogger(__name__)


class Row(NamedTuple):
    seed: int | None
    board: str
    answer: Answer | None  # None if it is winnable, and nothing more is stored
    player_wins: dict[Player, bool]


class Sheet(Protocol):
    def write(self, rows: Sequence[Row]) -> bool:
        """False if it was stopped before the last row."""


class RowWriter:
    """A row is written once no earlier row can still turn up."""

    def __init__(self, run: Run, sheets: Sequence[Sheet], stop: threading.Event) -> None:
        self._run, self._sheets, self._stop = run, list(sheets), stop
        self._written = Place(is_board=False, number=0)
        self._grace: Clock | None = None

    def write(self, before: Place = END) -> None:
        if not self._sheets:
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
                self._written = Place(is_board, numbers.stop)

    def _seed_rows(self, seeds: range) -> list[Row]:
        answers = map(self._run.seed_answers(seeds).get, seeds)
        return list(map(Row, seeds, one_line_deals(seeds), answers, self._wins(seeds)))

    def _board_rows(self, positions: range) -> list[Row]:
        boards = self._run.listed[positions.start : positions.stop]
        answers = map(self._run.answer, boards)
        return list(map(Row, [None] * len(boards), boards, answers, self._wins(boards)))

    def _write(self, rows: list[Row]) -> None:
        for sheet in list(self._sheets):
            if not sheet.write(rows):
                self._give_up(sheet)

    def _may_go_on(self) -> bool:
        if self._stop.is_set():
            self._grace = self._grace or Clock(SECONDS_AFTER_STOP)
            for sheet in list(self._sheets) if self._grace.expired else ():
                self._give_up(sheet)
        return bool(self._sheets)

    def _give_up(self, sheet: Sheet) -> None:
        log.warning("the rows are cut short; repeat the command to write them all")
        self._sheets.remove(sheet)

    def _wins(self, deals: range | list[str]) -> Iterator[dict[Player, bool]]:
        """A run keeps only totals, but a player's draws follow from the deal."""
        players = self._run.kind.players
        if not players:
            return ({} for _ in deals)
        games = zip(*(player_wins(deals, player) for player in players), strict=True)
        return (dict(zip(players, map(bool, wins), strict=True)) for wins in games)
