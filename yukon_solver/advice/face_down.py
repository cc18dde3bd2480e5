"""Which move to make when some cards are face down. It has only the board, so it cannot peek.

Every candidate ends with a move that cannot be undone, and is scored by the position that it leads
to. A sideways move before that costs extra, so once it is made, the rest is a better candidate than
the whole was: hints cannot go round in circles. If no candidate ever wins, the hint follows the
shortest way to turn up a card, and takes cards back only if there is no other.

A plan is the next few hints, each chosen just as it will be when its turn comes.
"""

from collections.abc import Iterator
from typing import NamedTuple

from yukon_solver.deck import HIDDEN
from yukon_solver.engine.engine import Engine, RescueSearch, sampled_losses
from yukon_solver.game.board import Board
from yukon_solver.game.rules import (
    Move,
    changes_nothing,
    is_safe_play,
    is_sideways,
    representative,
    turns_up,
)
from yukon_solver.limits import Clock
from yukon_solver.tuning import HINTS_LOSE, LONGEST_GUESSED_PLAN, SAMPLES, SIDEWAYS_COST

Moves = tuple[Move, ...]


class Guess(NamedTuple):
    moves: Moves
    losses: int  # of the samples

    @property
    def chance(self) -> float:
        """Half a sample on either side keeps an estimate from being certain."""
        wins, losses = SAMPLES - self.losses + 0.5, HINTS_LOSE * (self.losses + 0.5)
        return wins / (wins + losses)


def choose(board: Board, engine: Engine, *, take_back: bool) -> tuple[Guess | None, bool]:
    """The hint's moves, and whether it is proven that no card turns up without a take-back."""
    clock, size = engine.clock, engine.limits.bytes
    if guess := _best_guess(_candidates(board), clock):
        return guess, False
    moves, is_dead = way_to_a_card(board, size, clock, take_back=False)
    if is_dead and take_back:
        moves, _ = way_to_a_card(board, size, clock, take_back=True)
    return Guess(moves, SAMPLES) if moves else None, is_dead


def plan_from(board: Board, first: Move, engine: Engine, *, take_back: bool) -> Moves:
    plan = [first]
    while len(plan) < LONGEST_GUESSED_PLAN and not turns_up(board, plan[-1]):
        board = board.after(plan[-1])
        guess = None if engine.clock.expired else choose(board, engine, take_back=take_back)[0]
        if not guess or engine.clock.expired:
            break
        plan.append(guess.moves[0])
    return tuple(plan)


def losses_of_next_best(board: Board, move: Move, clock: Clock) -> int | None:
    """Among the candidates that start with another move. None if the clock runs out."""
    move = representative(board, move)
    others = (it for it in _candidates(board) if representative(board, it[0][0]) != move)
    guess = None if clock.expired else _best_guess(others, clock)
    return None if clock.expired else guess.losses if guess else SAMPLES


def _best_guess(candidates: Iterator[tuple[Moves, Board]], clock: Clock) -> Guess | None:
    """None if every sample is lost. Once the clock runs out, the best that needs no detour."""
    best, direct, to_beat = None, None, SAMPLES
    for tried, (moves, reached) in enumerate(candidates):
        extra = SIDEWAYS_COST * (len(moves) - 1)
        if tried and clock.expired:
            return direct
        if to_beat <= extra:
            break
        losses = sampled_losses(reached, SAMPLES, to_beat - extra)
        clock.spend(SAMPLES)
        if losses + extra < to_beat:
            best, to_beat = Guess(moves, losses), losses + extra
            direct = direct if extra else best
    return best


def way_to_a_card(
    board: Board, max_bytes: int, clock: Clock, *, take_back: bool
) -> tuple[Moves, bool]:
    """The fewest moves that turn up a card, if any are found; and whether there are none."""
    ways = RescueSearch(board, max_bytes, take_back=take_back)
    return next(ways.shortest_first(clock), ()), ways.are_exhausted


def _candidates(board: Board) -> Iterator[tuple[Moves, Board]]:
    """Among equals, the first is taken."""
    moves = [move for move in board.legal_moves() if not changes_nothing(board, move)]
    moves.sort(key=lambda move: _precedence(board, move))
    if moves and is_safe_play(board, moves[0]):
        moves = moves[:1]
    yield from (((it,), board.after(it)) for it in moves if not is_sideways(board, it))
    for first in (move for move in moves if is_sideways(board, move)):
        between = board.after(first)
        for move in between.legal_moves():
            is_affected = not {move.source, move.target}.isdisjoint({first.source, first.target})
            if is_affected and not is_sideways(between, move):
                yield (first, move), between.after(move)


def _precedence(board: Board, move: Move) -> tuple[int, ...]:
    depth = board.columns[move.column - 1].count(HIDDEN)
    return not is_safe_play(board, move), move.is_play, not turns_up(board, move), -depth
