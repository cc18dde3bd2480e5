"""Unpruned searches over the plain rules: slow and obviously right. For tests and benchmarks."""

from collections import deque

from yukon_solver.deck import FOUNDATION
from yukon_solver.game.board import Board
from yukon_solver.game.rules import Move


def depth_first(board: Board) -> bool:
    """Whether a board can be won. Tries to put strays in order first, or it would wander."""
    stack, seen = [board], {board}
    while stack:
        board = stack.pop()
        if not board.cards_left:
            return True
        for move in sorted(board.legal_moves(), key=lambda move: _promise(board, move)):
            child = board.play(move)
            if child not in seen:
                seen.add(child)
                stack.append(child)
    return False


def breadth_first(board: Board) -> int | None:
    """Par, or None if the board cannot be won. Only the order of the columns is ignored."""
    queue, done = deque([(0, board)]), set()
    while queue:
        cost, board = queue.popleft()
        if not board.cards_left:
            return cost
        if (key := tuple(sorted(board.columns))) in done:
            continue
        done.add(key)
        for move in board.legal_moves():
            if move.target == FOUNDATION:
                queue.appendleft((cost, board.play(move)))
            else:
                queue.append((cost + 1, board.play(move)))
    return None


def _promise(board: Board, move: Move) -> int:
    if move.target == FOUNDATION:
        return 1
    column = (14, *board.columns[move.source - 1])
    return 0 if column[-move.count - 1] == column[-move.count] + 1 else 2
