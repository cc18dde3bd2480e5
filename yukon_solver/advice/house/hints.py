"""A hint for a board with face-down cards."""

from dataclasses import dataclass

from yukon_solver.advice.house import guesses
from yukon_solver.advice.house.rescues import Rescue
from yukon_solver.engine.door import Engine
from yukon_solver.game.board import Move
from yukon_solver.game.deals import json_seed
from yukon_solver.game.house.face_down import FaceDownBoard
from yukon_solver.game.house.purposes import purpose_unseen
from yukon_solver.game.purposes import Purpose
from yukon_solver.game.result import Document, Verdict
from yukon_solver.words.face_down import reason_unseen


@dataclass(frozen=True)
class FaceDownHint:
    """Like `verdict`, `win_chance` does not count on a card coming back."""

    board: FaceDownBoard
    seed: int | None
    verdict: Verdict = Verdict.UNKNOWN
    move: Move | None = None
    purpose: Purpose | None = None
    win_chance: float | None = None  # an estimate
    rescue: Rescue | None = None  # its moves only turn up a card

    holds = held_back = traps = ()  # these are proofs, which need every card

    @property
    def reason(self) -> str | None:
        return reason_unseen(self.board, self.move, self.purpose) if self.purpose else None

    def to_dict(self) -> Document:
        """What `yukon-solve hint --face-down --json` prints."""
        unknown = dict.fromkeys(("tableau_moves", "lower_bound", "slip"))
        empty = ("stuck", "held_back", "holds", "doubtful", "traps", "undecided")
        return {
            "seed": json_seed(self.seed),
            "board": str(self.board),
            "verdict": self.verdict.value,
            "optimal": False,
            "move": self.move.to_dict() if self.move else None,
            "reason": self.reason,
            "purpose": self.purpose.to_dict() if self.purpose else None,
            "win_chance": self.win_chance,
            "rescue": self.rescue.to_dict() if self.rescue else None,
            **unknown,
            **{key: [] for key in empty},
        }


def face_down_hint(
    board: FaceDownBoard, seed: int | None, engine: Engine, *, take_back: bool
) -> FaceDownHint:
    clock, size = engine.clock, engine.limits.bytes

    def hint(
        verdict: Verdict, moves: guesses.Moves, chance: float, rescue: Rescue | None = None
    ) -> FaceDownHint:
        purpose = purpose_unseen(board, moves)
        return FaceDownHint(board, seed, verdict, next(iter(moves), None), purpose, chance, rescue)

    if engine.stop.is_set():
        return FaceDownHint(board, seed)
    if guess := guesses.best_guess(board, clock):
        return hint(Verdict.UNKNOWN, guess.moves, guess.chance)
    moves, is_dead = guesses.way_to_a_card(board, size, clock, take_back=False)
    if moves:
        return hint(Verdict.UNKNOWN, moves, guesses.Guess(moves, guesses.SAMPLES).chance)
    if not is_dead:
        return FaceDownHint(board, seed)
    moves, is_dead = guesses.way_to_a_card(board, size, clock, take_back=True)
    rescue = Rescue(
        Verdict.UNWINNABLE if is_dead else Verdict.UNKNOWN, moves, is_shortest=bool(moves)
    )
    return hint(Verdict.UNWINNABLE, moves if take_back else (), 0.0, rescue)
