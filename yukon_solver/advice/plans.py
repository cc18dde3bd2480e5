"""The plan: the line of play that a series of hints follows.

Each hint is the first move in `by_preference` that keeps par, and so depends on the position alone.
The plan is made by that same rule, move after move, so whatever it foretells, the next hints give.

A limit can keep a hint from following the rule, and hints must then still not go round in circles.
A move makes *headway* unless it is sideways: it takes a card off the board or puts a stray in
order, and neither is ever undone. A position's *detour* is the fewest sideways moves after which
some headway is seen to win by a search of fixed length, so it too depends on the position alone. A
hint is sideways only if it shortens the detour, or keeps it and is proven to lower par.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice

from yukon_solver.deck import FOUNDATION, KING
from yukon_solver.engine.engine import Bounds, Engine, check_found_win
from yukon_solver.game import rules
from yukon_solver.game.board import Board, positions
from yukon_solver.game.lines import eager
from yukon_solver.game.result import Verdict, count_tableau_moves
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock
from yukon_solver.tuning import DETOUR_SECONDS, DETOUR_TRIES

Win = tuple[Move, ...]


def by_preference(board: Board) -> Iterator[Move]:
    """Plays, the lowest first. Then moves that free a card to go up, and the others."""
    tops = sorted((column[-1], n) for n, column in enumerate(board.columns, 1) if column)
    for rank, source in tops:
        if rules.has_slot(board.left, rank):
            yield rules.shared_move(source, 1, FOUNDATION)

    def preference(move: Move) -> tuple[int, ...]:
        beneath = rules.uncovered_rank(board, move)
        if beneath is None:
            return True, False, KING + 1
        frees = rules.has_slot(board.left, beneath)
        return not frees, beneath > rules.moved_rank(board, move), beneath

    yield from sorted((it for it in rules.distinct_moves(board) if it.cost), key=preference)


def plan_of(survey: Bounds, engine: Engine) -> Win:
    """For a winnable position. It starts with a play if one is known to be as good as any move."""
    board, win = survey.board, survey.win
    wins = [
        (move, *it.win) for move, it in survey.children.items() if it.verdict is Verdict.WINNABLE
    ]
    if survey.is_open or engine.clock.expired:
        as_good = [it for it in wins if it[0].is_play and count_tableau_moves(it) == survey.upper]
        win = eager(board, as_good[0] if as_good and not win[0].is_play else win)
    if rules.is_sideways(board, win[0]):
        win = eager(board, _without_circling(board, win, wins, not survey.is_open, engine))
    check_found_win(board, win)
    return win


def _without_circling(
    board: Board, win: Win, others: list[Win], is_optimal: bool, engine: Engine
) -> Win:
    """A win that starts sideways, if that is safe to suggest, or else the next best."""
    clock, after = engine.clock.only_time(at_least=DETOUR_SECONDS), board.play(win[0])
    way_on = _shortest_detour(board, engine, clock)
    here, there = _length(board, way_on), _length(after, _shortest_detour(after, engine, clock))
    if not clock.expired and (there < here or (there == here and is_optimal)):
        return win
    headway = [other for other in others if not rules.is_sideways(board, other[0])]
    return min(headway, key=len, default=way_on or win)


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
