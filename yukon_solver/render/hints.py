"""Hints for people."""

from collections.abc import Iterator, Sequence

from yukon_solver.advice.hints import Hint
from yukon_solver.game import rules
from yukon_solver.game.board import Board, Move
from yukon_solver.game.result import Result, Verdict
from yukon_solver.render.boards import draw_board
from yukon_solver.render.paragraphs import sections, wrapped
from yukon_solver.render.solutions import heading, loss_text
from yukon_solver.words.moves import move_phrase


def hint_text(hint: Hint) -> str:
    position = hint.position
    board = f"{heading(position)}\n{draw_board(position.board, position.stuck)}"
    if position.verdict is Verdict.UNWINNABLE:
        return sections(board, loss_text(position))
    return sections(board, "\n".join([advice_text(hint), *_warnings(hint)]))


def advice_text(hint: Hint) -> str:
    position = hint.position
    if not hint.move:
        return wrapped(_why_no_hint(position), bold=True)
    phrase = move_phrase(position.board, hint.move)
    proof = "It is proven best." if position.optimal else "It wins, but is not proven best."
    lines = [wrapped(f"Hint: move the {phrase} [{hint.move}]", bold=True)]
    return "\n".join([*lines, wrapped(f"{hint.reason} {proof}"), *map(wrapped, hint.held_back)])


def _why_no_hint(position: Result) -> str:
    if position.verdict is Verdict.WINNABLE:
        return "No hint: the game is won."
    if position.verdict is Verdict.UNKNOWN:
        return "No hint: no win has been found."
    return "No hint: the game is already lost."


def _warnings(hint: Hint) -> Iterator[str]:
    board = hint.position.board
    if hint.traps:
        yield "Traps, each of which loses the game:"
        yield from _listed(board, hint.traps)
    if hint.undecided:
        moves = ", ".join(map(str, hint.undecided))
        yield wrapped(f"Undecided within the limits, so these may lose: {moves}.", 2)
    elif hint.move and not hint.traps:
        yield "No traps: every legal move keeps the win."


def _listed(board: Board, moves: Sequence[Move]) -> Iterator[str]:
    for move, phrase in folded(board, moves).items():
        yield wrapped(f"  {move!s:<7} the {phrase}", 10)


def folded(board: Board, moves: Sequence[Move]) -> dict[Move, str]:
    """Phrases for the moves, with one for those that differ only in the empty column chosen."""
    groups: dict[Move | None, list[Move]] = {}
    for move in moves:
        idle = rules.changes_nothing(board, move)
        groups.setdefault(None if idle else rules.representative(board, move), []).append(move)
    phrases = {}
    for key, (first, *others) in groups.items():
        phrases[first] = move_phrase(board, first, any_column=bool(others))
        if not key:
            phrases[first] = "bottom King to an empty column, to no effect"
    return phrases
