"""Shares the solver among the tabs. A tab's new question ends its own earlier one, and no other."""

import threading
from collections.abc import Callable

from yukon_solver.engine.door import ALL_PARTS, Engine, is_prepared
from yukon_solver.game.game import Game
from yukon_solver.game.result import Document
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.play import advice
from yukon_solver.play.games import game_of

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
        return self._answer(advice.advice, question, HINT_SECONDS)

    def review(self, question: Document) -> Document:
        return self._answer(advice.review, question, REVIEW_SECONDS)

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
