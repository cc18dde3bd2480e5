"""Self-contained web pages. Whatever reaches a template is escaped unless it says otherwise."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from yukon_solver.advice.reviews import Review
from yukon_solver.deck import COLUMNS
from yukon_solver.game.game import Replay
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.render.grades import grade_phrase
from yukon_solver.render.reviews import outcome_sentence
from yukon_solver.render.tables import Table, tables_of
from yukon_solver.words.losses import ONE_WAY, why_lost
from yukon_solver.words.moves import move_phrase, verdict_sentence
from yukon_solver.words.solutions import remarks


def solution_page(result: Result, title: str, *, quick: bool = False) -> str:
    tables = list(tables_of(result.board, result.moves))
    frames, verdict = _frames(tables, result.moves), verdict_sentence(result, quick=quick)
    for number, remark in remarks(result).items():
        notes = [remark.purpose, *remark.left_down.values()]
        frames[number - 1] |= {
            "notes": notes,
            "held": tables[number - 1].cards_at(remark.left_down),
        }
    loss = _mark_loss(frames, tables, 0, result)
    return rendered(
        "replay.html", title=title, verdict=verdict, frames=frames, loss=loss, losing=None
    )


def game_page(played: Replay, review: Review | None, title: str) -> str:
    tables = list(tables_of(played.game.first, played.game.moves))
    frames, verdict = _frames(tables, played.game.moves), outcome_sentence(played)
    for frame, graded in zip(frames, review.moves if review else (), strict=False):
        frame |= {"grade": grade_phrase(graded), "is_costly": bool(graded.better)}
        if graded.better:
            frame["better"] = f"; better: the {move_phrase(graded.before.board, graded.better)}"
    losing, loss = review and review.losing_move, ""
    if review and losing:
        frames[losing]["is_just_lost"] = True
        loss = _mark_loss(frames, tables, losing, review.moves[losing - 1].after)
    elif review and review.end.verdict is Verdict.UNWINNABLE:
        verdict = f"At the start: {verdict_sentence(review.start)} {verdict}"
        loss = _mark_loss(frames, tables, 0, review.start)
    return rendered(
        "replay.html", title=title, verdict=verdict, frames=frames, loss=loss, losing=losing
    )


def _frames(tables: Sequence[Table], moves: Sequence[Move]) -> list[Document]:
    """Each position of a game, with the move that is made on it."""
    pairs = zip_longest(tables, moves)
    return [{"piles": it.piles, "next": it.marks(move) if move else None} for it, move in pairs]


def _mark_loss(frames: list[Document], tables: Sequence[Table], made: int, result: Result) -> str:
    """Why a position is lost, if it is. Its stuck cards stay marked until a card comes back."""
    if result.verdict is not Verdict.UNWINNABLE:
        return ""
    stuck = tables[made].cards_at(result.stuck)
    for frame in frames[made:]:
        frame["stuck"] = stuck
        if frame["next"] and frame["next"]["source"] >= COLUMNS:
            break
    return f"{why_lost(result)} {ONE_WAY}"


def rendered(template: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import

    loader = PackageLoader("yukon_solver.render")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return environment.get_template(template).render(values)
