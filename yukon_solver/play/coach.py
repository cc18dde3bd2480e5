"""Shares the solver among the tabs. A tab's new question ends its own earlier one, and no other."""

import threading
from collections.abc import Callable, Iterator

from yukon_solver.advice.hints import Hint, hint_for
from yukon_solver.advice.reviews import review_of
from yukon_solver.engine.engine import ALL_PARTS, Engine, is_prepared
from yukon_solver.game.game import Game, Replay
from yukon_solver.game.purposes import PurposeKind
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.play.games import game_of, table_of
from yukon_solver.render.coaching import (
    cautions,
    explanation,
    folded,
    grade_phrase,
    outlook,
    rescue_words,
)
from yukon_solver.render.reviewing import tally_sentences
from yukon_solver.render.web import Table
from yukon_solver.words import between, counted, move_phrase

MOST_QUESTIONS = 4  # at once
MEGABYTES = 128  # for each
REVIEW_SECONDS = 10
WAITING_SECONDS = 0.1  # for a turn; then the tab is told to ask again

Work = Callable[[Game, Engine], Document]


class Coach:
    """Its kernels are to be loaded by whoever makes it. Until then it says so."""

    def __init__(self) -> None:
        self._turns = threading.Semaphore(MOST_QUESTIONS)
        self._stops: dict[str, threading.Event] = {}  # of each tab's latest question
        self._lock = threading.Lock()

    def advice(self, question: Document) -> Document:
        return self._answer(advice, question, HINT_SECONDS)

    def review(self, question: Document) -> Document:
        return self._answer(review, question, REVIEW_SECONDS)

    def _answer(self, work: Work, question: Document, seconds: float) -> Document:
        game, tab, stop = game_of(question), question.get("tab", ""), threading.Event()
        if not is_prepared(ALL_PARTS):
            return {"wait": "compiling"}
        with self._lock:
            if tab in self._stops:
                self._stops[tab].set()
            self._stops[tab] = stop
        try:
            return self._in_turn(work, game, Engine(Limits(seconds, MEGABYTES), stop))
        finally:
            with self._lock:
                if self._stops.get(tab) is stop:
                    del self._stops[tab]

    def _in_turn(self, work: Work, game: Game, engine: Engine) -> Document:
        if not self._turns.acquire(timeout=WAITING_SECONDS):
            return {"wait": "busy"}
        try:
            found = work(game, engine)
        finally:
            self._turns.release()
        return {"wait": "overtaken"} if engine.stop.is_set() else found


# Hints and reviews as the page shows them. It adds no words of its own to them.


def advice(game: Game, engine: Engine) -> Document:
    hint, table = hint_for(game, engine), table_of(game)
    found = _face_down(hint) if game.board.hidden else _face_up(hint, table)
    if hint.verdict is Verdict.UNWINNABLE:
        found["loss"] = f"{hint.reason} {rescue_words(hint)}"
    elif hint.purpose and hint.purpose.kind is not PurposeKind.FINISH:
        found["aim"] = table.cards_at(hint.purpose.cards[:1])
    return {"verdict": hint.verdict, "hint": hint.move and table.marks(hint.move), **found}


def review(game: Game, engine: Engine) -> Document:
    found = review_of(Replay(game), engine)
    losing = [(n, found.moves[n - 1]) for n in filter(None, [found.losing_move])]
    costly = [
        {
            "number": number,
            "text": f"Move {number} {grade_phrase(it)}: "
            f"the {move_phrase(it.before.board, it.move)}",
            "better": it.better and str(it.better),
        }
        for number, it in losing + found.mishaps() + found.costliest()
    ]
    return {"summary": list(tally_sentences(found)), "costly": costly, "par": _par(found.start)}


def _face_up(hint: Hint, table: Table) -> Document:
    position, board = hint.position, hint.position.board
    if hint.verdict is Verdict.UNWINNABLE:
        blunder = hint.blunder
        return {
            "headline": f"Move {blunder.number} lost the game"
            if blunder
            else "This game cannot be won",
            "stuck": table.cards_at(position.stuck),
            "last_winnable": blunder and blunder.number - 1,
            "rescue": list(map(str, hint.rescue.moves if hint.rescue else ())),
            "reason": "That starts the rescue.",
        }
    if position.tableau_moves is None:
        return {"headline": "No verdict within the time limit"}
    to_go = between(position.lower_bound or 0, position.tableau_moves)
    moves = "move" if to_go == "1" else "moves"
    repair = ", unless cards are taken back" if hint.may_take_back else ""
    warnings = [
        *cautions(hint),
        *(
            f"Do not move the {it}: that loses{repair}."
            for it in folded(board, hint.traps).values()
        ),
    ]
    if hint.undecided:
        warnings.append(f"The time ran out on {counted(len(hint.undecided), 'other move')}.")
    return {
        "headline": f"Winnable in {to_go} more tableau {moves}{_doubt(position)}",
        "par": _par(position),
        "reason": explanation(hint),
        "warnings": warnings,
        "held": table.cards_at(board.top_of(hold.column) for hold in hint.holds),
        "line": list(_line(table, position)),
    }


def _face_down(hint: Hint) -> Document:
    """The last move of a rescue turns up a card, so the player makes that one."""
    rescue = list(map(str, hint.rescue.moves[:-1] if hint.rescue else ()))
    return {"headline": outlook(hint), "reason": hint.reason, "rescue": rescue}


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
