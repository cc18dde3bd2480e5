"""How a lost game can be saved, if cards may come back from the foundations."""

from dataclasses import dataclass

from yukon_solver.engine.door import Engine
from yukon_solver.engine.house.door import WaysOut
from yukon_solver.game.board import Board, Move
from yukon_solver.game.house import rules
from yukon_solver.game.result import Document, Verdict

TIME_SHARE = 1.25  # a fifth of the time is left for finding the move that lost


@dataclass(frozen=True)
class Rescue:
    verdict: Verdict  # if cards may come back
    moves: tuple[Move, ...] = ()  # to a position that is winnable without that
    board: Board | None = None  # that position
    is_shortest: bool = False

    def to_dict(self) -> Document:
        moves = [move.to_dict() for move in self.moves]
        return {"verdict": self.verdict.value, "moves": moves, "shortest": self.is_shortest}


def rescue_of(lost: Board, engine: Engine) -> Rescue:
    """The search and the verdicts on what it finds have half of the memory each."""
    if engine.stop.is_set():
        return Rescue(Verdict.UNKNOWN)
    half, clock, is_sure = engine.limits.shared_by(2), engine.clock.share(TIME_SHARE), True
    ways = WaysOut(lost, half.bytes, take_back=True)
    for moves in ways.shortest_first(clock):
        *_, last = rules.positions(lost, moves)
        board = rules.face_up(last)
        found = Engine(half, clock=clock.share(2)).solve(board, quick=True)
        if found.verdict is Verdict.WINNABLE:
            return Rescue(Verdict.WINNABLE, moves, board, is_shortest=is_sure)
        is_sure = is_sure and found.verdict is Verdict.UNWINNABLE
    return Rescue(Verdict.UNWINNABLE if ways.are_exhausted and is_sure else Verdict.UNKNOWN)
