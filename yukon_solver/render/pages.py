"""Self-contained web pages. Whatever reaches a template is escaped unless it says otherwise."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from yukon_solver.advice.replay import Replay
from yukon_solver.advice.reviews import Review
from yukon_solver.game.board import Board, Move
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.render.grades import grade_words
from yukon_solver.render.reviews import outcome_sentence
from yukon_solver.render.tables import Table, tables_of
from yukon_solver.words.losses import ONE_WAY, why_lost
from yukon_solver.words.moves import move_phrase, verdict_sentence


def solution_page(result: Result, title: str, *, quick: bool = False) -> str:
    frames, verdict = _frames(result.board, result.moves), verdict_sentence(result, quick=quick)
    if result.verdict is Verdict.UNWINNABLE:
        frames[0]["stuck"] = Table.of(result.board).cards_at(result.stuck)
        verdict += f" {why_lost(result)} {ONE_WAY}"
    return rendered("replay.html", title=title, verdict=verdict, frames=frames)


def game_page(played: Replay, review: Review | None, title: str) -> str:
    frames, verdict = _frames(played.start, played.moves), outcome_sentence(played)
    for frame, graded in zip(frames, review.moves if review else (), strict=False):
        frame |= {"grade": grade_words(graded), "is_costly": bool(graded.better)}
        if graded.better:
            frame["better"] = f"; better: the {move_phrase(graded.before.board, graded.better)}"
    if review and (losing := review.losing_move):
        lost = review.moves[losing - 1].after
        *_, table = tables_of(played.start, played.moves[:losing])
        frames[losing] |= {"stuck": table.cards_at(lost.stuck), "loss": why_lost(lost)}
        verdict = f"Move {losing} lost the game. {verdict}"
    return rendered("replay.html", title=title, verdict=verdict, frames=frames)


def _frames(start: Board, moves: Sequence[Move]) -> list[Document]:
    """Each position of a game, with the move that is made on it."""
    tables = zip_longest(tables_of(start, moves), moves)
    return [{"piles": it.piles, "next": it.marks(move) if move else None} for it, move in tables]


def rendered(template: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import

    loader = PackageLoader("yukon_solver.render")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return environment.get_template(template).render(values)
