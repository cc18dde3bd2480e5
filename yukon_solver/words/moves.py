"""Moves and verdicts in words."""

from collections.abc import Iterable

from yukon_solver.deck import FOUNDATION, rank_name
from yukon_solver.game.board import Board, Place
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move, moved_rank
from yukon_solver.words.phrases import card_name, counted


def move_phrase(board: Board, move: Move, *, any_column: bool = False) -> str:
    """What goes where, to follow "move the". It names the card by what rides on it, since a column
    can hold its rank twice. `any_column` is for a move that stands for all empty columns."""
    riders = f" (and {move.count - 1} more)" if move.count > 1 else ""
    source = "a foundation" if move.is_take_back else f"column {move.source}"
    card = f"{rank_name(moved_rank(board, move))}{riders} from {source}"
    if move.target == FOUNDATION:
        return f"{card} to a foundation"
    if landing := board.columns[move.target - 1]:
        return f"{card} onto the {rank_name(landing[-1])} in column {move.target}"
    return f"{card} to any empty column" if any_column else f"{card} to empty column {move.target}"


def card_at(board: Board, card: Place) -> str:
    """Rows count down the column as it is drawn, and are named only if it holds a rank twice."""
    column, rank = board.columns[card.column - 1], board.rank_at(card)
    if column.count(rank) == 1:
        return f"the {card_name(rank)} in column {card.column}"
    row = "at the end" if card.place == len(column) else f"in row {card.place}"
    return f"the {card_name(rank)} {row} of column {card.column}"


def typed(moves: Iterable[object]) -> str:
    """As `--after` takes them."""
    return " ".join(map(str, moves))


def verdict_sentence(result: Result, *, quick: bool = False) -> str:
    if result.verdict is Verdict.UNWINNABLE:
        return "Unwinnable: it is proven that no sequence of moves wins."
    if result.tableau_moves is None:
        return "Unknown: the search stopped before a verdict. Raise its limits."
    if not result.moves:
        return "Already won: every card is on a foundation."
    length = f"{counted(result.tableau_moves, 'tableau move')}, {len(result.moves):,} in all"
    if result.optimal:
        return f"Winnable. Par {result.tableau_moves}: {length}, proven optimal."
    if quick:
        return f"Winnable. The first win found: {length}; unproven, so shorter ones may exist."
    return f"Winnable. Best win so far: {length}; UNPROVEN: par is at least {result.lower_bound}."
