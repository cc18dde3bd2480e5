"""One move to play, what it is for, and what to avoid."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, Literal

from yukon_solver.advice.face_down import choose, losses_of_next_best, plan_from
from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.advice.lost_games import Blunder, Rescue, blunder_in, rescue_of
from yukon_solver.advice.plans import by_preference, plan_of
from yukon_solver.engine.engine import Bounds, Engine, Part
from yukon_solver.errors import InputError
from yukon_solver.game.board import Board
from yukon_solver.game.game import Game
from yukon_solver.game.lines import Line, Need
from yukon_solver.game.purposes import Purpose, purpose_of, purpose_of_loss, purpose_unseen
from yukon_solver.game.result import Document, Result, Verdict, position_keys
from yukon_solver.game.rules import Move, is_safe_play, turns_up
from yukon_solver.limits import DEFAULT_MEGABYTES, HINT_SECONDS, Limits
from yukon_solver.words import (
    card_at,
    counted,
    need_phrase,
    purpose_sentences,
    rescue_purpose,
    sampling_sentence,
    why_lost,
)

LOSES: Final = "loses"


@dataclass(frozen=True)
class Hold:
    column: int
    cost: int | Literal["loses"]  # the least tableau moves that playing its top card wastes
    is_exact: bool
    need: Need | None  # of the line that the hint follows

    def sentences(self, board: Board, *, may_take_back: bool) -> str:
        if self.cost == LOSES:
            harm = "loses the game" + (", unless you take cards back" if may_take_back else "")
        else:
            harm = f"wastes {'' if self.is_exact else 'at least '}{counted(self.cost, 'move')}"
        card = card_at(board, board.top_of(self.column))
        why = f" In the plan, {need_phrase(board, self.need)}." if self.need else ""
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


@dataclass(frozen=True, repr=False)
class Hint:
    """While cards are face down, there is no win to give, and the proofs are empty."""

    position: Result  # its win starts with `move`, and no move is better if that is `optimal`
    move: Move | None = None  # in a winnable position, it is proven to keep the win
    purpose: Purpose | None = None
    estimate: float | None = None  # of the chance of winning, while cards are face down
    sampling: str = ""  # what that found, in words, for a move with no plainer purpose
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
        board = self.position.board
        if not self.purpose:
            return None
        if self.move and self.rescue and not board.hidden:
            return rescue_purpose(board, self.rescue.moves)
        if self.move:
            return f"{purpose_sentences(board, self.purpose)} {self.sampling}".strip()
        return why_lost(self.position)

    @property
    def held_back(self) -> tuple[str, ...]:
        """`holds` in words."""
        board = self.position.board
        return tuple(it.sentences(board, may_take_back=self.may_take_back) for it in self.holds)

    def __repr__(self) -> str:
        return f"<Hint {self.move or 'of no move'} for {self.position.in_brief}>"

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
        found = _face_down_hint(game, engine)
    else:
        survey = engine.survey(board, lambda move: _may_cost(board, move), by_preference)
        found = hint_from(survey, engine, game.board_seed)
    found = replace(found, may_take_back=game.take_back)
    if found.verdict is not Verdict.UNWINNABLE:
        return found
    rescue = rescue_of(board, engine)
    if board.hidden:
        return replace(found, rescue=rescue)
    move = rescue.moves[0] if game.take_back and rescue.moves else None
    return replace(found, move=move, rescue=rescue, blunder=blunder_in(game, engine))


def _face_down_hint(game: Game, engine: Engine) -> Hint:
    board, position = game.board, Result(board=game.board, seed=game.board_seed, lower_bound=None)
    if not engine.prepare(Part.HOUSE_RULES) or engine.stop.is_set():
        return Hint(position)
    guess, is_dead = choose(board, engine, take_back=game.take_back)
    position = replace(position, verdict=Verdict.UNWINNABLE) if is_dead else position
    if not guess:
        return Hint(position, purpose=purpose_unseen(board, ()) if is_dead else None)
    move, sampling = guess.moves[0], ""
    is_plain = is_safe_play(board, move)
    plan = (move,) if is_plain else plan_from(board, move, engine, take_back=game.take_back)
    purpose = purpose_unseen(board, plan)
    if not (is_plain or is_dead or purpose.moves or turns_up(board, move)):
        sampling = sampling_sentence(guess.losses, losses_of_next_best(board, move, engine.clock))
    return Hint(position, move, purpose, guess.chance, sampling)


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
    line = Line(board, plan_of(survey, engine))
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
