"""A formula of `cnf.py`, under a comment that says what it asks."""

import textwrap

from yukon_solver.cnf import Formula, dimacs
from yukon_solver.errors import InputError
from yukon_solver.game.board import Board
from yukon_solver.game.result import Result
from yukon_solver.words import counted

MOST_BUDGET = 100


def formula_text(board: Board, budget: int, *remarks: str) -> str:
    if not 0 <= budget <= MOST_BUDGET:
        raise InputError(f"a formula takes from 0 to {MOST_BUDGET} tableau moves, not {budget}")
    comments = [
        f"Can this Yukon One Suit board be won in at most {counted(budget, 'tableau move')}?",
        str(board),
        "Satisfiable: it can.",
        f"Unsatisfiable: every win takes {budget + 1} or more. That does not mean unwinnable.",
        *remarks,
    ]
    lines = [f"c {line}" for comment in comments for line in textwrap.wrap(comment, 78)]
    return "\n".join([*lines, dimacs(Formula(board.columns, budget))])


def formula_for_win(result: Result) -> str:
    """Asks for a shorter win than the result's."""
    if result.tableau_moves is None:
        raise InputError(
            'the position is unwinnable, and a formula checks par, not "unwinnable"; '
            "--within N asks about wins of up to N tableau moves"
        )
    if not result.tableau_moves:
        raise InputError("par is 0: foundation moves alone win, so no win could be shorter")
    return formula_text(
        result.board,
        result.tableau_moves - 1,
        f"That proves this win of {result.tableau_moves} optimal. Its moves, for verify:",
        " ".join(map(str, result.moves)),
    )
