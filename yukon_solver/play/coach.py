"""Shares the solver among the tabs. A tab's new question ends its own earlier one, and no other."""

import threading
from collections.abc import Callable, Iterator
from functools import partial

from yukon_solver.advice.hints import Hint, hint_for
from yukon_solver.advice.reviews import review_of
from yukon_solver.engine.engine import ALL_PARTS, Engine, is_prepared
from yukon_solver.game.game import Game, Replay
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.play.games import game_of, table_of
from yukon_solver.render.coaching import (
    cautions,
    explanation,
    grade_phrase,
    instruction,
    moves_to_make,
    outlook,
    traps,
)
from yukon_solver.render.reviewing import tally_sentences, why_better
from yukon_solver.render.web import Table
from yukon_solver.words import between, move_phrase, why_lost

MOST_QUESTIONS = 4  # at once
MEGABYTES = 128  # for each
REVIEW_SECONDS = 10
WAITING_SECONDS = 0.1  # for a turn; then the tab is told to ask again

Work = Callable[[Engine], Document]


class Coach:
    """Its kernels are to be loaded by whoever makes it. Until then it says so."""

    def __init__(self) -> None:
        self._turns = threading.Semaphore(MOST_QUESTIONS)
        self._stops: dict[str, threading.Event] = {}  # of each tab's latest question
        self._lock = threading.Lock()

    def advice(self, question: Document) -> Document:
        table = table_of(game := game_of(question), question)
        return self._answer(partial(advice, game, table), question, HINT_SECONDS)

    def review(self, question: Document) -> Document:
        return self._answer(partial(review, game_of(question)), question, REVIEW_SECONDS)

    def _answer(self, work: Work, question: Document, seconds: float) -> Document:
        tab, stop = question.get("tab", ""), threading.Event()
        if not is_prepared(ALL_PARTS):
            return {"wait": "compiling"}
        with self._lock:
            if tab in self._stops:
                self._stops[tab].set()
            self._stops[tab] = stop
        try:
            return self._in_turn(work, Engine(Limits(seconds, MEGABYTES), stop))
        finally:
            with self._lock:
                if self._stops.get(tab) is stop:
                    del self._stops[tab]

    def _in_turn(self, work: Work, engine: Engine) -> Document:
        if not self._turns.acquire(timeout=WAITING_SECONDS):
            return {"wait": "busy"}
        try:
            found = work(engine)
        finally:
            self._turns.release()
        return {"wait": "overtaken"} if engine.stop.is_set() else found


# Hints and reviews as the page shows them.


def advice(game: Game, table: Table, engine: Engine) -> Document:
    hint = hint_for(game, engine)
    found: Document = {"headline": _headline(hint), "par": _par(hint.position)}
    if moves := moves_to_make(hint):
        found |= _hint(hint, moves, table)
    if hint.verdict is Verdict.UNWINNABLE and hint.rescue:
        # The last move of a face-down rescue turns up a card, so the player makes that one.
        rescue = hint.rescue.moves[:-1] if game.board.hidden else hint.rescue.moves
        return found | {
            "loss": [why_lost(hint.position), hint.rescue.reason],
            "stuck": table.cards_at(hint.position.stuck),
            "last_winnable": hint.blunder and hint.blunder.number - 1,
            "rescue": list(map(str, rescue)),
        }
    return found | {"line": list(_line(table, hint.position)) or None}


def review(game: Game, engine: Engine) -> Document:
    found = review_of(Replay(game), engine)
    losing = [(n, found.moves[n - 1]) for n in filter(None, [found.losing_move])]
    costly = [
        {
            "number": number,
            "text": f"Move {number} {grade_phrase(it)}: "
            f"the {move_phrase(it.before.board, it.move)}",
            "better": it.better and {"move": str(it.better), "reason": why_better(it)},
        }
        for number, it in losing + found.mishaps() + found.costliest()
    ]
    return {"summary": list(tally_sentences(found)), "costly": costly, "par": _par(found.start)}


def _headline(hint: Hint) -> str:
    position = hint.position
    if position.board.hidden:
        return outlook(hint)
    if hint.verdict is Verdict.UNWINNABLE:
        if hint.move:
            return "Take a card back to save the game"
        lost_by = hint.blunder and f"Move {hint.blunder.number} lost the game"
        return lost_by or "This game cannot be won"
    if position.tableau_moves is None:
        return "No verdict within the time limit"
    if not position.tableau_moves:
        return "Every card can now go up"
    to_go = between(position.lower_bound or 0, position.tableau_moves)
    moves = "move" if to_go == "1" else "moves"
    return f"Winnable in {to_go} more tableau {moves}{_doubt(position)}"


def _hint(hint: Hint, moves: tuple[Move, ...], table: Table) -> Document:
    board, cards = hint.position.board, table.cards_at(hint.purpose.cards if hint.purpose else ())
    marks, is_run = table.marks(moves[0]), len(moves) > 1
    return {
        "hint": marks | {"marked": cards if is_run else marks["cards"]},
        "run": list(map(str, moves)) if is_run else None,
        "aim": [] if moves[0].is_play or hint.rescue else cards[:1],
        "instruction": instruction(hint),
        "reason": explanation(hint),
        "warnings": [*cautions(hint), *traps(hint)],
        "held": table.cards_at(board.top_of(hold.column) for hold in hint.holds),
    }


def _par(result: Result) -> Document | None:
    if result.tableau_moves is None:
        return None
    text = f"par {between(result.lower_bound or 0, result.tableau_moves)}{_doubt(result)}"
    return {"text": text, "proven": result.optimal}


def _doubt(result: Result) -> str:
    return "" if result.optimal else " (unproven)"


def _line(table: Table, position: Result) -> Iterator[Document]:
    """Each move of the best line, with the piles after it."""
    for move in position.moves:
        marks, table = table.marks(move), table.play(move)
        yield {**marks, "piles": table.piles}
