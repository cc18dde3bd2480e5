"""One move to play, what it is for, and what to avoid."""

from dataclasses import dataclass, replace
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, overload

from yukon_solver.advice.grading import GradedMove
from yukon_solver.advice.headway import win_to_follow
from yukon_solver.advice.holds import Hold, holds_among
from yukon_solver.advice.slips import Slip, slip_in
from yukon_solver.deck import FOUNDATION
from yukon_solver.engine.bounds import Bounds, check_found_win
from yukon_solver.engine.door import Engine, Part
from yukon_solver.forks import no_fork
from yukon_solver.game.board import Board, Move, moved_rank
from yukon_solver.game.house.face_down import FaceDownBoard
from yukon_solver.game.house.games import Game
from yukon_solver.game.house.rules import House
from yukon_solver.game.lines import Line, eager
from yukon_solver.game.purposes import Purpose, purpose_of, purpose_of_loss
from yukon_solver.game.result import Document, Result, Verdict, position_keys
from yukon_solver.limits import DEFAULT_MEGABYTES, HINT_SECONDS, Limits
from yukon_solver.words.losses import why_lost
from yukon_solver.words.purposes import purpose_sentences

if TYPE_CHECKING:
    from yukon_solver.advice.house.hints import FaceDownHint
    from yukon_solver.advice.house.rescues import Rescue


@dataclass(frozen=True)
class Hint:
    position: Result  # its win starts with `move`, and no move is better if that is `optimal`
    purpose: Purpose | None = None
    holds: tuple[Hold, ...] = ()
    doubtful: tuple[int, ...] = ()  # columns whose play keeps the win, at a cost left open
    traps: tuple[Move, ...] = ()  # the legal moves that are proven to lose
    undecided: tuple[Move, ...] = ()  # those whose verdict a limit left open
    slip: Slip | None = None
    rescue: "Rescue | None" = None  # of a lost game
    may_take_back: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.position.verdict

    @property
    def win_chance(self) -> float | None:
        """With every card up, there is no chance in it."""
        return {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0}.get(self.verdict)

    @property
    def seed(self) -> int | None:
        return self.position.seed

    @property
    def move(self) -> Move | None:
        """A move that is proven to keep the win, or where cards may come back to save it."""
        moves = self.rescue.moves if self.rescue and self.may_take_back else self.position.moves
        return next(iter(moves), None)

    @property
    def reason(self) -> str | None:
        """What the move is for, or why the game is lost."""
        if self.position.verdict is Verdict.UNWINNABLE:
            return why_lost(self.position)
        return purpose_sentences(self.position.board, self.purpose) if self.purpose else None

    @property
    def held_back(self) -> tuple[str, ...]:
        """`holds` in words."""
        return tuple(hold.sentences(self.position.board) for hold in self.holds)

    def to_dict(self) -> Document:
        """What `yukon-solve hint --json` prints."""
        return {
            **position_keys(self.position),
            "move": self.move.to_dict() if self.move else None,
            "reason": self.reason,
            "purpose": self.purpose.to_dict() if self.purpose else None,
            "held_back": list(self.held_back),
            "holds": [hold.to_dict() for hold in self.holds],
            "doubtful": list(self.doubtful),
            "traps": [move.to_dict() for move in self.traps],
            "undecided": [move.to_dict() for move in self.undecided],
            "slip": self.slip.to_dict() if self.slip else None,
            "rescue": self.rescue.to_dict() if self.rescue else None,
            "win_chance": self.win_chance,
        }


@overload
def hint(board: Board | int, *, face_down: Literal[False] = False, **options: Any) -> Hint: ...
@overload
def hint(board: Board | FaceDownBoard | int, **options: Any) -> "Hint | FaceDownHint": ...
def hint(  # type: ignore[misc]
    board: Board | FaceDownBoard | int,
    *,
    take_back: bool = False,
    face_down: bool = False,
    time_limit: float = HINT_SECONDS,
    memory: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    node_limit: int | None = None,
) -> "Hint | FaceDownHint":
    """A move that keeps the win, and the moves that lose, for a board or a seed.

    With `take_back`, a lost game's `move` starts its rescue. `face_down` deals a seed that way.

    >>> advice = hint(Board.parse("KJQ/K/////"))
    >>> print(advice.move, *advice.traps)
    1-2x1 2-f
    """
    game = Game.begun(board, House(take_back, face_down))
    return hint_for(game, Engine(Limits(time_limit, memory, jobs, node_limit)))


def hint_for(game: Game, engine: Engine) -> "Hint | FaceDownHint":
    board, take_back = game.board, game.house.take_back
    if isinstance(board, FaceDownBoard):
        guess: FaceDownHint = _house(engine).face_down_hint(
            board, game.seed, engine, take_back=take_back
        )
        return guess
    survey = engine.survey(board, graded=lambda move: _may_cost(board, move))
    found = replace(hint_from(survey, engine, game.seed), may_take_back=take_back)
    if found.verdict is not Verdict.UNWINNABLE:
        return found
    rescue = _house(engine).rescue_of(board, engine)
    return replace(found, rescue=rescue, slip=slip_in(game, engine))


def _house(engine: Engine) -> ModuleType:
    with no_fork:
        from yukon_solver.advice import house

    engine.prepare(Part.HOUSE_RULES)
    return house


def hint_from(survey: Bounds, engine: Engine, seed: int | None) -> Hint:
    board, position = survey.board, survey.result(engine.clock.elapsed, seed)

    def moves_to(verdict: Verdict) -> tuple[Move, ...]:
        return tuple(move for move in board.legal_moves() if survey.after(move).verdict is verdict)

    found = Hint(position, traps=moves_to(Verdict.UNWINNABLE), undecided=moves_to(Verdict.UNKNOWN))
    if position.verdict is Verdict.UNWINNABLE:
        return replace(found, purpose=purpose_of_loss(board))
    if not position.moves:
        return found
    moves = (move for move in survey.children if _may_cost(board, move))
    plays = [GradedMove(move, position, survey.after(move).result(0)) for move in moves]
    line = Line(board, _line_to_show(position, plays, survey, engine))
    unsure = (it.move for it in plays if it.waste and it.waste[0] == 0 < it.waste[1])
    return replace(
        found,
        position=replace(position, moves=line.moves),
        purpose=purpose_of(line, board),
        holds=holds_among(plays, line),
        doubtful=tuple(move.source for move in unsure if move != line.moves[0]),
    )


def _may_cost(board: Board, move: Move) -> bool:
    """Whether it is a play, and not of the lowest rank left, which is always safe."""
    return move.target == FOUNDATION and board.left[moved_rank(board, move) - 1] > 0


def _line_to_show(
    position: Result, plays: list[GradedMove], survey: Bounds, engine: Engine
) -> tuple[Move, ...]:
    """It starts with a play if one is as good, so that a card left down is one to hold back."""
    board, win = position.board, eager(position.board, position.moves)
    as_good = [it for it in plays if it.after.tableau_moves == position.tableau_moves]
    if as_good and win[0].target != FOUNDATION:
        win = (as_good[0].move, *as_good[0].after.moves)
    children = survey.children.items()
    others = [(move, *it.win) for move, it in children if it.verdict is Verdict.WINNABLE]
    win = eager(board, win_to_follow(replace(position, moves=win), others, engine))
    check_found_win(board, win)
    return win
