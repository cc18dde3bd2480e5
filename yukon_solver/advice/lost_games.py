"""What can be said of a lost game: how to rescue it, and which move lost it."""

from bisect import bisect_left
from dataclasses import dataclass

from yukon_solver.advice.face_down import way_to_a_card
from yukon_solver.engine.engine import Engine, Part, RescueSearch
from yukon_solver.game.board import Board, play_all, positions
from yukon_solver.game.game import Game
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.tuning import RESCUE_SHARE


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
    half, clock, is_sure = engine.limits.shared_by(2), engine.clock.share(RESCUE_SHARE), True
    ways = RescueSearch(lost, half.bytes, take_back=True)
    for moves in ways.shortest_first(clock):
        board = play_all(lost, moves)
        found = Engine(half, clock=clock.share(2)).solve(board, quick=True)
        if found.verdict is Verdict.WINNABLE:
            return Rescue(Verdict.WINNABLE, moves, board, is_shortest=is_sure)
        is_sure = is_sure and found.verdict is Verdict.UNWINNABLE
    return Rescue(Verdict.UNWINNABLE if ways.are_exhausted and is_sure else Verdict.UNKNOWN)


# Where a lost game went wrong.


@dataclass(frozen=True)
class Blunder:
    number: int  # of the losing move, from 1
    move: Move
    undo: int  # the moves to take back, that one among them
    before: Result  # its win starts with what to play instead

    def to_dict(self) -> Document:
        instead = self.before.moves[0].to_dict()
        return {"losing_move": self.number, "undo": self.undo, "instead": instead}


def blunder_in(game: Game, engine: Engine) -> Blunder | None:
    """For a game that ends in a lost position. None if it began in one, or a limit runs out.

    It looks no further back than to where the last card turned up, which would be hindsight.
    """
    boards, moves = list(positions(game.first, game.moves)), game.moves

    def is_lost(index: int) -> bool:
        board = boards[index]
        return not board.hidden and engine.solve(board, quick=True).verdict is Verdict.UNWINNABLE

    # Once lost, a game stays lost, unless a card comes back.
    end = len(moves)
    for start in reversed([0, *(n for n, it in enumerate(moves, 1) if it.is_take_back)]):
        number = bisect_left(range(end + 1), True, start, key=is_lost)
        if number > start:
            board = boards[number - 1]
            if not board.hidden and number <= end and (before := engine.solve(board)).moves:
                return Blunder(number, moves[number - 1], len(moves) - number + 1, before)
            break
        end = start - 1
    return None
