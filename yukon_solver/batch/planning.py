"""Cuts what a run still lacks into tasks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from yukon_solver.batch import spans
from yukon_solver.batch.model import Kind, Task
from yukon_solver.batch.spans import Span
from yukon_solver.batch.store.run import Run
from yukon_solver.limits import Limits

# Each takes a few tenths of a second, which is how long Ctrl-C may have to wait.
PLAIN_CHUNK = 1 << 19
PLAYER_CHUNK = 1 << 12
ROWS_CHUNK = 1 << 14
BOARD_CHUNK = 1 << 10
SHORT_SHARE = 64  # a chunk under this fraction of one of boards is not worth a task


class Plan:
    """The work for the seeds and boards of one command."""

    def __init__(self, run: Run, seeds: list[Span], boards: list[str], limits: Limits) -> None:
        self._run, self._limits = run, limits
        wanted = set(boards)
        self._seeds = spans.subtract(seeds, run.finished)
        self._boards = spans.subtract(run.positions_of(wanted), run.finished_boards)
        self._retries = [
            deal
            for deal in run.worth_retrying(limits)
            if deal in wanted or (isinstance(deal, int) and spans.contains(seeds, deal))
        ]
        self.size = spans.size(self._seeds) + spans.size(self._boards) + len(self._retries)

    def tasks(self, length: int, sharers: int) -> Iterator[Task]:
        """Retries come first, and then the seeds in rising order."""
        blank = Task(range(1), self._run.kind, self._limits, sharers)
        for deal in self._retries:
            if isinstance(deal, int):
                yield replace(blank, numbers=range(deal, deal + 1), retry=True)
            else:
                yield replace(blank, boards=[deal], retry=True)
        for seeds in _gathered(spans.chunks(self._seeds, length), min(length, BOARD_CHUNK)):
            yield replace(blank, numbers=seeds)
        for some in spans.chunks(self._boards, min(length, BOARD_CHUNK)):
            yield replace(blank, numbers=some, boards=self._run.listed[some.start : some.stop])


def _gathered(chunks: Iterable[range], length: int) -> Iterator[Sequence[int]]:
    """Joins very short chunks, such as lone seeds, into lists of about a length."""
    gathered: list[int] = []
    for seeds in chunks:
        is_short = len(seeds) * SHORT_SHARE <= length
        if gathered and (len(gathered) >= length or not is_short):
            yield gathered
            gathered = []
        if is_short:
            gathered += seeds
        else:
            yield seeds
    if gathered:
        yield gathered


def chunk_length(kind: Kind, factor: int, *, writing_rows: bool) -> int:
    if kind.optimal:
        return 1
    return factor * (PLAYER_CHUNK if kind.players else ROWS_CHUNK if writing_rows else PLAIN_CHUNK)
