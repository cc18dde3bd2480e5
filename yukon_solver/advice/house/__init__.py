"""Advice under house rules. Its kernels are loaded only when a game has need of them."""

from yukon_solver.advice.house.hints import face_down_hint
from yukon_solver.advice.house.rescues import rescue_of

__all__ = ["face_down_hint", "rescue_of"]
