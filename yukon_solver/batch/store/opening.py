"""Opens a run: to resume it, or to read it merged with others, each deal counting once."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from yukon_solver.batch import spans
from yukon_solver.batch.model import Answer, Kind
from yukon_solver.batch.store.database import opened
from yukon_solver.batch.store.run import Run
from yukon_solver.errors import InputError
from yukon_solver.game.result import Verdict


@contextmanager
def run_to_write(path: Path | None, kind: Kind) -> Iterator[Run]:
    """A new run, or the stored one to resume. Only what was committed outlasts the block."""
    with opened(path, writing=True) as tables:
        if not tables.query("SELECT * FROM kind").fetchall():
            tables.insert("kind", kind.optimal)
            for player in kind.players:
                tables.insert("players", player, 0)
        run = Run(tables)
        _check_kind(run, kind, path)
        yield run


@contextmanager
def merged(paths: Sequence[Path]) -> Iterator[Run]:
    """A temporary run that holds them all."""
    first, *others = {path.resolve(): path for path in paths}.values()
    with ExitStack() as stack:
        with opened(first, writing=False) as tables:
            run = Run(tables)
            total = stack.enter_context(run_to_write(None, run.kind))
            _absorb(total, run)
        for path in others:
            with opened(path, writing=False) as tables:
                run = Run(tables)
                _check_kind(run, total.kind, path)
                if run.kind.players and _overlap(total, run):
                    raise InputError(
                        f"{path} shares deals with another of the runs; runs with --player keep "
                        "only totals, so they merge only if they do not overlap"
                    )
                _absorb(total, run)
        yield total


def _check_kind(run: Run, kind: Kind, path: Path | None) -> None:
    if run.kind != kind:
        raise InputError(f"{path} is a run of another kind: {run.kind}, not {kind}")


def _overlap(total: Run, run: Run) -> bool:
    boards = set(run.boards_done()).intersection(total.boards_done())
    return bool(boards or spans.intersect(total.finished, run.finished))


def _absorb(total: Run, run: Run) -> None:
    settled = [*_won_elsewhere(total, run), *_won_elsewhere(run, total)]
    total.request(run.requested, run.listed)
    total.finish(run.finished, total.positions_of(run.boards_done()))
    total.add(run.answers())
    total.add(settled)
    total.add_wins(run.player_wins())


def _won_elsewhere(run: Run, other: Run) -> Iterator[Answer]:
    """Deals that are unknown in one run, and that the other has finished without remark."""
    unknown = [answer.deal for answer in run.answers("verdict = 'unknown'")]
    boards = set(other.boards_done() if unknown else ())
    for deal in unknown:
        finished = spans.contains(other.finished, deal) if isinstance(deal, int) else deal in boards
        if finished and not other.answer(deal):
            yield Answer(deal, Verdict.WINNABLE)
