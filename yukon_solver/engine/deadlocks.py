"""Spots positions in which some cards can never leave, without making a move.

It grows two sets until they stop: the cards that might ever be lifted (as the lowest card of a
tableau move), and those that might ever be played. Both err on the side of hope, so a card that
ends in neither stays where it is in every game. docs/search.md has the argument.

A *block* is a stretch of a column with no liftable card but its lowest. It cannot be split.
"""

from yukon_solver.deck import KING
from yukon_solver.engine.bitboard import Bitboard, bases, blockers, of_rank, tops
from yukon_solver.engine.jit.bits import below, bit, count, first, last
from yukon_solver.engine.jit.kernels import inlined


@inlined
def is_deadlocked(board: Bitboard) -> bool:
    """True proves a loss. False proves nothing."""
    lifted = played = 0
    while blockers(board) & ~(lifted | played):
        before = lifted, played
        lifted, played = grown(board, lifted, played)
        if (lifted, played) == before:
            return True
    return False


@inlined
def grown(board: Bitboard, lifted: int, played: int) -> tuple[int, int]:
    """The two sets after one more pass over the ranks."""
    lower_left = 0  # the fewest cards of the rank below that can ever be left
    for rank in range(1, KING + 1):
        copies, starts = of_rank(board, rank), bases(board) | lifted
        uncovered = tops(board) | ((lifted | played) >> 1)
        slots = count(copies) - lower_left
        played |= _playable(copies, uncovered & ~played, starts, slots)
        lifted |= _liftable(copies, of_rank(board, rank + 1) & uncovered, starts)
        lower_left = max(lower_left, count(copies & ~played))
    return lifted, played


@inlined
def _playable(copies: int, uncovered: int, starts: int, slots: int) -> int:
    """A card needs a slot for itself and one for each copy above it in its block."""
    found, untried = 0, copies & uncovered
    while untried:
        card = first(untried)
        untried ^= bit(card)
        if count(copies & _block_of(card, starts) & ~below(card)) <= slots:
            found |= bit(card)
    return found


@inlined
def _liftable(copies: int, landings: int, starts: int) -> int:
    """A card needs a landing outside its own block."""
    if not landings:
        return 0
    block = _block_of(first(landings), starts)
    return copies if landings & ~block else copies & ~block


@inlined
def _block_of(place: int, starts: int) -> int:
    so_far = below(place + 1)
    return below(first(starts & ~so_far)) & ~below(last(starts & so_far))
