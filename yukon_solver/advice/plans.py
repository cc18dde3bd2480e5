"""Keeps a series of hints from going round in circles, whatever their limits.

A move makes *headway* unless it is sideways: it takes a card off the board or puts a stray in
order, and neither is ever undone. A position's *detour* is the fewest sideways moves after which
some headway is seen to win by a search of fixed length, so it depends on the position alone. A
hint is sideways only if it shortens the detour, or keeps it and is proven to lower par.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice

from yukon_solver.engine.engine import Engine
from yukon_solver.game import rules
from yukon_solver.game.board import Board, positions
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock
from yukon_solver.tuning import DETOUR_SECONDS, DETOUR_TRIES

Win = tuple[Move, ...]


def win_to_follow(position: Result, others: list[Win], engine: Engine) -> Win:
    """The position's own win if its first move is safe to suggest, or else the next best."""
    board, first = position.board, position.moves[0]
    if not rules.is_sideways(board, first):
        return position.moves
    clock, after = engine.clock.only_time(at_least=DETOUR_SECONDS), board.play(first)
    way_on = _shortest_detour(board, engine, clock)
    here, there = _length(board, way_on), _length(after, _shortest_detour(after, engine, clock))
    if not clock.expired and (there < here or (there == here and position.optimal)):
        return position.moves
    headway = [win for win in others if not rules.is_sideways(board, win[0])]
    return min(headway, key=len, default=way_on or position.moves)


def _length(board: Board, win: Win | None) -> float:
    steps = zip(positions(board, win or ()), win or (), strict=False)
    return next((n for n, step in enumerate(steps) if not rules.is_sideways(*step)), math.inf)


def _shortest_detour(board: Board, engine: Engine, clock: Clock) -> Win | None:
    for moves, reached in islice(_ways_on(board, clock), DETOUR_TRIES):
        if (found := engine.glance(reached)).verdict is Verdict.WINNABLE:
            return (*moves, *found.moves)
    return None


def _ways_on(start: Board, clock: Clock) -> Iterator[tuple[Win, Board]]:
    """Sideways moves and then one that makes headway, the shortest first."""
    waiting: deque[tuple[Win, Board]] = deque([((), start)])
    seen = {tuple(sorted(start.columns))}
    while waiting:
        moves, board = waiting.popleft()
        for move in board.legal_moves():
            if clock.expired:
                return
            way, after = (*moves, move), board.play(move)
            if not rules.is_sideways(board, move):
                yield way, after
            elif (key := tuple(sorted(after.columns))) not in seen:
                seen.add(key)
                waiting.append((way, after))
