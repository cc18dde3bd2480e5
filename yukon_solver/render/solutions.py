"""A solution for people. Each move also stands in brackets, which is what `verify` reads."""

from collections.abc import Iterator
from itertools import groupby

from click import style

from yukon_solver.deck import FOUNDATION, rank_name
from yukon_solver.game.board import Board, positions
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move, moved_rank
from yukon_solver.render.text import draw_board, draw_move, sections, wrapped
from yukon_solver.words import ONE_WAY, Remark, move_phrase, remarks, verdict_sentence, why_lost

PLAYS_PER_LINE = 6
NUMBER_WIDTH = 6
NOTE_MARGIN = 10


def solution_text(result: Result, *, quick: bool = False, steps: bool = False) -> str:
    moves = _with_boards(result) if steps else _compact(result)
    board = draw_board(result.board, result.stuck)
    return sections(
        heading(result, quick=quick), board, loss_text(result), "\n".join(moves).rstrip()
    )


def loss_text(result: Result, last: str = ONE_WAY) -> str:
    """Empty unless the position is unwinnable."""
    if result.verdict is not Verdict.UNWINNABLE:
        return ""
    legend = ["Cards marked ! can never reach a foundation."] if result.stuck else []
    return "\n".join(map(wrapped, filter(None, [*legend, why_lost(result), last])))


def heading(result: Result, *, quick: bool = False) -> str:
    seed = "" if result.seed is None else f"Seed {result.seed}: "
    return wrapped(seed + verdict_sentence(result, quick=quick), bold=True)


def _numbered(result: Result) -> Iterator[tuple[int, Board, Move]]:
    boards = positions(result.board, result.moves)
    return zip(range(1, len(result.moves) + 1), boards, result.moves, strict=False)


def _move_line(number: int, board: Board, move: Move, notes: dict[int, Remark]) -> str:
    line = f"{number:>{NUMBER_WIDTH}}. Move the {move_phrase(board, move)} [{move}]"
    lines = [wrapped(line, NUMBER_WIDTH + 2, bold=True)]
    if remark := notes.get(number):
        for text in (remark.purpose, *remark.left_down.values()):
            lines.append(wrapped(f"{' ' * NOTE_MARGIN}{text}", NOTE_MARGIN + 2))
    return "\n".join(lines)


def _compact(result: Result) -> Iterator[str]:
    """A line for each tableau move, and the foundation moves between them in dim rows."""
    notes = remarks(result)
    for home, group in groupby(_numbered(result), key=lambda step: step[2].target == FOUNDATION):
        run = list(group)
        if not home:
            yield from (_move_line(*step, notes) for step in run)
            continue
        for start in range(0, len(run), PLAYS_PER_LINE):
            row = run[start : start + PLAYS_PER_LINE]
            numbers = f"{row[0][0]}-{row[-1][0]}" if len(row) > 1 else str(row[0][0])
            plays = (f"{rank_name(moved_rank(b, move)):>2} [{move}]" for _, b, move in row)
            yield style(f"{numbers:>{NUMBER_WIDTH}}.   to foundations: {' '.join(plays)}", dim=True)


def _with_boards(result: Result) -> Iterator[str]:
    notes = remarks(result)
    for number, board, move in _numbered(result):
        yield f"{_move_line(number, board, move, notes)}\n{draw_move(board, move)}\n"
