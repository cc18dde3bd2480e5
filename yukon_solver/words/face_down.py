"""Advice on a face-down board, in words."""

from yukon_solver.deck import FOUNDATION
from yukon_solver.game.board import Board
from yukon_solver.game.purposes import Kind, Purpose
from yukon_solver.game.rules import Move, moved_rank
from yukon_solver.words.moves import typed
from yukon_solver.words.phrases import card_name


def reason_unseen(board: Board, move: Move | None, purpose: Purpose) -> str:
    if not move:
        return "No sequence of moves turns up another card, whatever the hidden ones are."
    is_safe = move.target == FOUNDATION and not board.left[moved_rank(board, move) - 1]
    safety = " No lower card is left to land on it, so it is safe to play." if is_safe else ""
    return f"That {_effect(board, purpose)}.{safety}"


def chance_sentence(chance: float) -> str:
    """Never rounded to none or to all."""
    share = "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"about {chance:.0%}"
    return f"Chance of winning: {share}. That is an estimate."


def _effect(board: Board, purpose: Purpose) -> str:
    if purpose.kind is Kind.PREPARES:
        return f"makes way for {typed(purpose.moves)}"
    if purpose.kind is Kind.EMPTIES:
        return f"empties column {purpose.column}"
    (card,) = purpose.cards
    if purpose.kind is Kind.UNCOVERS:
        return f"uncovers the {card_name(board.rank_at(card))} beneath it"
    if purpose.moves:
        return f"lets {typed(purpose.moves)} turn up a card in column {card.column}"
    return f"turns up a card in column {card.column}"
