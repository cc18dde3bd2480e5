"""The solver's part in a game. It works on one question at a time: the latest."""

import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator

from yukon_solver.advice.hints import Hint, hint_for
from yukon_solver.advice.reviews import review_of
from yukon_solver.engine.door import Engine
from yukon_solver.engine.runtime import loading
from yukon_solver.game import rules
from yukon_solver.game.result import Document, Verdict
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.play.games import Game
from yukon_solver.render.grades import grade_words
from yukon_solver.render.reviews import tally_sentences
from yukon_solver.render.tables import Table
from yukon_solver.words.losses import ONE_WAY
from yukon_solver.words.phrases import between

MEGABYTES = 256
REVIEW_SECONDS = 10
VERDICT_SECONDS = 0.2  # for each step of the way back to a winnable position


class Coach:
    """Its kernels are to be loaded by whoever makes it. Until then it reports the progress."""

    def __init__(self) -> None:
        self._turn, self._latest = threading.Lock(), threading.Event()
        self._arrival = threading.Lock()

    def advice(self, question: Document) -> Document:
        return self._answer(_advice, Game.of(question), HINT_SECONDS)

    def review(self, question: Document) -> Document:
        return self._answer(_review, Game.of(question), REVIEW_SECONDS)

    def _answer(
        self, work: Callable[[Game, Engine], Document], game: Game, seconds: float
    ) -> Document:
        if not loading.is_loaded():
            return {"compiling": 0.5}
        with self._arrival:
            self._latest.set()
            self._latest = stop = threading.Event()
        with self._turn:
            found = {} if stop.is_set() else work(game, Engine(Limits(seconds, MEGABYTES), stop))
        return {"overtaken": True} if stop.is_set() else found


def _advice(game: Game, engine: Engine) -> Document:
    hint = hint_for(game.table.board, engine)
    position, length = hint.position, hint.position.tableau_moves
    advice = {
        "verdict": position.verdict,
        "proven": position.optimal,
        "to_go": None if length is None else between(position.lower_bound or 0, length),
        "reason": " ".join([hint.reason or "", *hint.held_back]),
        "line": list(_line(game.table, hint)),
        "traps": [game.table.marks(move)["text"] for move in hint.traps],
        "undecided": len(hint.undecided),
    }
    if position.verdict is Verdict.UNWINNABLE:
        stuck, back = game.table.cards_at(position.stuck), _last_winnable(game, engine)
        advice |= {"stuck": stuck, "last_winnable": back, "reason": f"{hint.reason} {ONE_WAY}"}
    return advice


def _line(table: Table, hint: Hint) -> Iterator[Document]:
    """Each move of the best line, with the piles after it."""
    for move in hint.position.moves:
        marks, table = table.marks(move), table.play(move)
        yield {**marks, "piles": table.piles}


def _last_winnable(game: Game, engine: Engine) -> int | None:
    """After how many moves the game is last known to be winnable. Once lost, it stays lost."""
    boards = list(rules.positions(game.played.start, game.played.moves))

    def is_past_winning(index: int) -> bool:
        brief = Engine(Limits(VERDICT_SECONDS, MEGABYTES), engine.stop)
        return brief.solve(boards[index], quick=True).verdict is not Verdict.WINNABLE

    first_lost = bisect_left(range(len(boards)), True, key=is_past_winning)
    return first_lost - 1 if first_lost else None


def _review(game: Game, engine: Engine) -> Document:
    review = review_of(game.played, engine)
    losing = [(n, review.moves[n - 1]) for n in filter(None, [review.losing_move])]
    costly = [
        {"number": number, "grade": grade_words(graded), "better": str(graded.better)}
        for number, graded in losing + review.costliest()
    ]
    return {"summary": list(tally_sentences(review)), "costly": costly}
