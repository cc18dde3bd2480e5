"""One move to play, what it is for, and what to avoid."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, Literal

from yukon_solver.advice.face_down import Guess, best_guess, way_to_a_card
from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.advice.lost_games import Blunder, Rescue, blunder_in, rescue_of
from yukon_solver.advice.plans import win_to_follow
from yukon_solver.deck import FOUNDATION
from yukon_solver.engine.engine import Bounds, Engine, Part, check_found_win
from yukon_solver.errors import InputError
from yukon_solver.game.board import Board
from yukon_solver.game.game import Game
from yukon_solver.game.lines import Line, Need, eager
from yukon_solver.game.purposes import Purpose, purpose_of, purpose_of_loss, purpose_unseen
from yukon_solver.game.result import Document, Result, Verdict, position_keys
from yukon_solver.game.rules import Move, is_safe_play
from yukon_solver.limits import DEFAULT_MEGABYTES, HINT_SECONDS, Limits
from yukon_solver.tuning import SAMPLES
from yukon_solver.words import (
    card_at,
    counted,
    need_sentence,
    purpose_sentences,
    reason_unseen,
    why_lost,
)

LOSES: Final = "loses"


@dataclass(frozen=True)
class Hold:
    column: int
    cost: int | Literal["loses"]  # the least tableau moves that playing its top card wastes
    is_exact: bool
    need: Need | None  # of the line that the hint follows

    def sentences(self, board: Board) -> str:
        if self.cost == LOSES:
            harm = "loses the game"
        else:
            harm = f"wastes {'' if self.is_exact else 'at least '}{counted(self.cost, 'move')}"
        card = card_at(board, board.top_of(self.column))
        why = f" {need_sentence(board, self.need)}" if self.need else ""
        return f"Hold back {card}: playing it to a foundation {harm}.{why}"

    def to_dict(self) -> Document:
        document = {"column": self.column, "cost": self.cost, "exact": self.is_exact}
        if not self.need:
            return document | {"use": None, "used_by": None}
        use = "landing" if self.need.is_landing else "slot"
        return document | {"use": use, "used_by": self.need.by._asdict()}


def holds_among(plays: Iterable[GradedMove], line: Line) -> tuple[Hold, ...]:
    needs, holds = {need.card.column: need for need in line.needs()}, []
    for play in plays:
        column, (least, most) = play.move.column, play.waste or (0, 0)
        if play.grade is Grade.LOSES:
            holds.append(Hold(column, LOSES, True, needs.get(column)))
        elif least:
            holds.append(Hold(column, least, least == most, needs.get(column)))
    return tuple(holds)


@dataclass(frozen=True)
class Hint:
    """While cards are face down, there is no win to give, and the proofs are empty."""

    position: Result  # its win starts with `move`, and no move is better if that is `optimal`
    move: Move | None = (
        None  # proven to keep the win, unless it starts a rescue or cards are hidden
    )
    purpose: Purpose | None = None
    estimate: float | None = None  # of the chance of winning, while cards are face down
    holds: tuple[Hold, ...] = ()
    doubtful: tuple[int, ...] = ()  # columns whose play keeps the win, at a cost left open
    traps: tuple[Move, ...] = ()  # the legal moves that are proven to lose
    undecided: tuple[Move, ...] = ()  # those whose verdict a limit left open
    blunder: Blunder | None = None
    rescue: Rescue | None = None  # of a lost game
    may_take_back: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.position.verdict

    @property
    def win_chance(self) -> float | None:
        """Like `verdict`, it does not count on a card coming back."""
        return {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0}.get(self.verdict, self.estimate)

    @property
    def seed(self) -> int | None:
        return self.position.seed

    @property
    def reason(self) -> str | None:
        """What the move is for, or why the game is lost."""
        if self.position.board.hidden and self.purpose:
            return reason_unseen(self.position.board, self.move, self.purpose)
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
            "slip": self.blunder.to_dict() if self.blunder else None,
            "rescue": self.rescue.to_dict() if self.rescue else None,
            "win_chance": self.win_chance,
        }


def hint(
    board: Game | Board | int,
    *,
    take_back: bool = False,
    face_down: bool = False,
    time_limit: float = HINT_SECONDS,
    memory: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    node_limit: int | None = None,
) -> Hint:
    """A move that keeps the win, and the moves that lose, for a game, a board or a seed.

    A game has its own rules. Otherwise, with `take_back`, a lost game's `move` starts its rescue,
    and `face_down` deals a seed that way.

    >>> advice = hint(Board.parse("KJQ/K/////"))
    >>> print(advice.move, *advice.traps)
    1-2x1 2-f
    """
    if not isinstance(board, Game):
        board = Game(board, take_back=take_back, face_down=face_down)
    elif take_back > board.take_back or face_down > board.face_down:
        raise InputError("a game has its own rules; give take_back and face_down to Game")
    return hint_for(board, Engine(Limits(time_limit, memory, jobs, node_limit)))


def hint_for(game: Game, engine: Engine) -> Hint:
    board = game.board
    if board.hidden:
        found = _face_down_hint(board, game.board_seed, engine)
    else:
        survey = engine.survey(board, graded=lambda move: _may_cost(board, move))
        found = hint_from(survey, engine, game.board_seed)
    found = replace(found, may_take_back=game.take_back)
    if found.verdict is not Verdict.UNWINNABLE:
        return found
    rescue, blunder = rescue_of(board, engine), None if board.hidden else blunder_in(game, engine)
    moves = rescue.moves if game.take_back else ()
    purpose = purpose_unseen(board, moves) if board.hidden else found.purpose
    return replace(
        found, move=next(iter(moves), None), purpose=purpose, rescue=rescue, blunder=blunder
    )


def _face_down_hint(board: Board, seed: int | None, engine: Engine) -> Hint:
    position = Result(board=board, seed=seed, lower_bound=None)
    if not engine.prepare(Part.HOUSE_RULES) or engine.stop.is_set():
        return Hint(position)
    if not (guess := best_guess(board, engine.clock)):
        moves, is_dead = way_to_a_card(board, engine.limits.bytes, engine.clock, take_back=False)
        if not moves:
            return Hint(replace(position, verdict=Verdict.UNWINNABLE) if is_dead else position)
        guess = Guess(moves, SAMPLES)
    return Hint(position, guess.moves[0], purpose_unseen(board, guess.moves), guess.chance)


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
        move=line.moves[0],
        purpose=purpose_of(line, board),
        holds=holds_among(plays, line),
        doubtful=tuple(move.column for move in unsure if move != line.moves[0]),
    )


def _may_cost(board: Board, move: Move) -> bool:
    """Whether it is a play, and not of the lowest rank left, which is always safe."""
    return move.is_play and not is_safe_play(board, move)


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
