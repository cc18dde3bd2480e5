"""How a lost game can be saved, if cards may come back from the foundations."""

from dataclasses import dataclass

from yukon_solver.advice.face_down import way_to_a_card
from yukon_solver.engine.door import Engine, Part
from yukon_solver.engine.house.door import WaysOut
from yukon_solver.game.board import Board, play_all
from yukon_solver.game.result import Document, Verdict
from yukon_solver.game.rules import Move

TIME_SHARE = 1.25  # a fifth of the time is left for finding the move that lost


@dataclass(frozen=True)
class Rescue:
    verdict: Verdict  # if cards may come back
    moves: tuple[
        Move, ...
    ] = ()  # to a position that is winnable without that, or to a face-down card
    board: Board | None = None  # that position
    is_shortest: bool = False

    def to_dict(self) -> Document:
        moves = [move.to_dict() for move in self.moves]
        return {"verdict": self.verdict.value, "moves": moves, "shortest": self.is_shortest}


def rescue_of(lost: Board, engine: Engine) -> Rescue:
    """The search and the verdicts on what it finds have half of the memory each."""
    if not engine.prepare(Part.HOUSE_RULES) or engine.stop.is_set():
        return Rescue(Verdict.UNKNOWN)
    if lost.hidden:
        moves, is_dead = way_to_a_card(lost, engine.limits.bytes, engine.clock, take_back=True)
        verdict = Verdict.UNWINNABLE if is_dead else Verdict.UNKNOWN
        return Rescue(verdict, moves, is_shortest=bool(moves))
    half, clock, is_sure = engine.limits.shared_by(2), engine.clock.share(TIME_SHARE), True
    ways = WaysOut(lost, half.bytes, take_back=True)
    for moves in ways.shortest_first(clock):
        board = play_all(lost, moves)
        found = Engine(half, clock=clock.share(2)).solve(board, quick=True)
        if found.verdict is Verdict.WINNABLE:
            return Rescue(Verdict.WINNABLE, moves, board, is_shortest=is_sure)
        is_sure = is_sure and found.verdict is Verdict.UNWINNABLE
    return Rescue(Verdict.UNWINNABLE if ways.are_exhausted and is_sure else Verdict.UNKNOWN)
