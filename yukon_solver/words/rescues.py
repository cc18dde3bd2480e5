"""What taking cards back can do for a lost game, in words."""

from collections.abc import Sequence

from yukon_solver.game.result import Verdict
from yukon_solver.game.rules import Move
from yukon_solver.words.moves import typed


def rescue_sentence(verdict: Verdict, moves: Sequence[Move], *, is_allowed: bool) -> str:
    """Unless the verdict is a win, any moves only turn up a face-down card."""
    if verdict is Verdict.UNWINNABLE:
        return "It is lost even if cards may come back from the foundations."
    if not moves:
        return "The limits left open whether taking cards back from the foundations would save it."
    gain = "make it winnable again" if verdict is Verdict.WINNABLE else "turn up another card"
    if is_allowed:
        return f"Rescue: take back from the foundations to {gain}: {typed(moves)}"
    return f"If your game lets cards come back from the foundations, you can {gain}: {typed(moves)}"
