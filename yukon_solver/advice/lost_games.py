"""What can be said of a lost game: how to rescue it, and which move lost it."""

from bisect import bisect_left
from dataclasses import dataclass

from yukon_solver.advice.face_down import way_to_a_card
from yukon_solver.advice.plans import by_preference, plan_of
from yukon_solver.engine.engine import Engine, Part, RescueSearch
from yukon_solver.game.board import Board, play_all, positions
from yukon_solver.game.game import Game
from yukon_solver.game.result import Document, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.tuning import RESCUE_SHARE
from yukon_solver.words import rescue_sentence


@dataclass(frozen=True, repr=False)
class Rescue:
    """Its moves lead to a position that is winnable as it is, or else they turn up a card."""

    lost: Board
    verdict: Verdict  # if cards may come back
    moves: tuple[Move, ...] = ()
    is_shortest: bool = False

    @property
    def board(self) -> Board | None:
        return play_all(self.lost, self.moves) if self.verdict is Verdict.WINNABLE else None

    @property
    def reason(self) -> str:
        return rescue_sentence(self.lost, self.verdict, self.moves)

    def __repr__(self) -> str:
        return f"<Rescue of {self.lost}: {self.verdict}, {len(self.moves)} moves>"

    def to_dict(self) -> Document:
        facts = {"verdict": self.verdict.value, "moves": [move.to_dict() for move in self.moves]}
        return facts | {"shortest": self.is_shortest, "reason": self.reason}


def rescue_of(lost: Board, engine: Engine) -> Rescue:
    """The search and the verdicts on what it finds have half of the memory each."""
    if not engine.prepare(Part.HOUSE_RULES) or engine.stop.is_set():
        return Rescue(lost, Verdict.UNKNOWN)
    if lost.hidden:
        moves, is_dead = way_to_a_card(lost, engine.limits.bytes, engine.clock, take_back=True)
        verdict = Verdict.UNWINNABLE if is_dead else Verdict.UNKNOWN
        return Rescue(lost, verdict, moves, is_shortest=bool(moves))
    half, clock, is_sure = engine.limits.shared_by(2), engine.clock.share(RESCUE_SHARE), True
    ways = RescueSearch(lost, half.bytes, take_back=True)
    for moves in ways.shortest_first(clock):
        board = play_all(lost, moves)
        found = Engine(half, clock=clock.share(2)).solve(board, quick=True)
        if found.verdict is Verdict.WINNABLE:
            return Rescue(lost, Verdict.WINNABLE, moves, is_shortest=is_sure)
        is_sure = is_sure and found.verdict is Verdict.UNWINNABLE
    return Rescue(lost, Verdict.UNWINNABLE if ways.are_exhausted and is_sure else Verdict.UNKNOWN)


# Where a lost game went wrong.


@dataclass(frozen=True)
class Blunder:
    number: int  # of the losing move, from 1
    move: Move
    undo: int  # the moves to take back, that one among them
    board: Board  # before it
    instead: Move  # as a hint there would say

    def to_dict(self) -> Document:
        return {"losing_move": self.number, "undo": self.undo, "instead": self.instead.to_dict()}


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
            if board.hidden or number > end:
                break
            survey = engine.survey(board, lambda _: False, by_preference)
            if survey.verdict is not Verdict.WINNABLE:
                break
            undo = len(moves) - number + 1
            return Blunder(number, moves[number - 1], undo, board, plan_of(survey, engine)[0])
        end = start - 1
    return None
