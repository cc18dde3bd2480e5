"""Proven-optimal solutions for Yukon One Suit solitaire. The names below are the public ones."""

from importlib import import_module
from typing import TYPE_CHECKING

from yukon_solver.errors import InputError
from yukon_solver.forks import no_fork
from yukon_solver.version import __version__

if TYPE_CHECKING:
    from yukon_solver.advice.analysis import analyze, risk
    from yukon_solver.advice.hints import hint
    from yukon_solver.advice.reviews import review
    from yukon_solver.game.board import Board, FaceDownBoard, deal
    from yukon_solver.game.game import Game
    from yukon_solver.game.result import Result, Verdict
    from yukon_solver.game.rules import Move
    from yukon_solver.solver import solve, solve_many

__all__ = [
    "Board",
    "FaceDownBoard",
    "Game",
    "InputError",
    "Move",
    "Result",
    "Verdict",
    "__version__",
    "analyze",
    "deal",
    "hint",
    "review",
    "risk",
    "solve",
    "solve_many",
]
_MODULES = {
    "Board": "game.board",
    "FaceDownBoard": "game.board",
    "Game": "game.game",
    "Move": "game.rules",
    "Result": "game.result",
    "Verdict": "game.result",
    "analyze": "advice.analysis",
    "deal": "game.board",
    "hint": "advice.hints",
    "review": "advice.reviews",
    "risk": "advice.analysis",
    "solve": "solver",
    "solve_many": "solver",
}


def __getattr__(name: str) -> object:
    """A name is imported when it is first used, so that a program pays only for what it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with no_fork:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
