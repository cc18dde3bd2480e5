"""Self-contained web pages. Whatever reaches a template is escaped unless it says otherwise."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count, zip_longest
from typing import Any

from yukon_solver.advice.reviews import Review
from yukon_solver.deck import COLUMNS, DECK_SIZE, FOUNDATION, HIDDEN, KING, RANKS
from yukon_solver.game.board import Board, Place
from yukon_solver.game.game import Replay
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.game.rules import Move, moved_rank
from yukon_solver.render.coaching import grade_phrase
from yukon_solver.render.reviewing import outcome_sentence, why_better
from yukon_solver.words import ONE_WAY, move_phrase, remarks, verdict_sentence, why_lost


@dataclass(frozen=True)
class Table:
    """A board in which each card keeps one number, so that it can be seen to move.

    Card n has rank n % 13 + 1, and numbers from 52 on are backs. Piles 0 to 6 are the columns, and
    7 to 10 the foundations.
    """

    board: Board
    piles: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, board: Board) -> "Table":
        numbers = {rank: count(rank - 1, KING) for rank in RANKS} | {HIDDEN: count(DECK_SIZE)}
        piles = (*board.columns, *(RANKS[:top] for top in board.foundations))
        return cls(board, tuple(tuple(next(numbers[rank]) for rank in pile) for pile in piles))

    def play(self, move: Move, pile: int | None = None) -> "Table":
        """A take-back comes from `pile`, if that is one of the foundations that show its card."""
        board, piles, source = self.board.after(move), list(self.piles), self._source(move)
        if move.is_take_back and pile and len(piles[pile]) == len(piles[source]):
            source = pile
        piles[self._landing(move)] += piles[source][-move.count :]
        piles[source] = piles[source][: -move.count]
        if move.turns_up:
            unused = set(range(move.turns_up - 1, DECK_SIZE, KING)).difference(chain(*piles))
            piles[source] = (*piles[source][:-1], min(unused))
        return Table(board, tuple(piles))

    def marks(self, move: Move) -> Document:
        """What a page needs to show a legal move, or to recognise it."""
        return {
            "move": str(move),
            "source": self._source(move),
            "cards": self.piles[self._source(move)][-move.count :],
            "landing": self._landing(move),
            "phrase": move_phrase(self.board, move),
        }

    def cards_at(self, places: Iterable[Place]) -> list[int]:
        return [self.piles[column - 1][place - 1] for column, place in places]

    def _source(self, move: Move) -> int:
        if move.is_take_back:
            return self._foundation_showing(moved_rank(self.board, move))
        return move.column - 1

    def _landing(self, move: Move) -> int:
        if move.target == FOUNDATION:
            return self._foundation_showing(moved_rank(self.board, move) - 1)
        return move.target - 1

    def _foundation_showing(self, rank: int) -> int:
        return [len(pile) for pile in self.piles].index(rank, COLUMNS)


def tables_of(start: Board, moves: Iterable[Move]) -> Iterator[Table]:
    return accumulate(moves, Table.play, initial=Table.of(start))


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
            better = move_phrase(graded.before.board, graded.better)
            frame["better"] = f"; better: the {better}. {why_better(graded)}"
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
