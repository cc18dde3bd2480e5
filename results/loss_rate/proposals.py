"""Random changes to a deal. Each is exactly as likely as the change that undoes it.

That is so because a change is drawn without a look at the cards, uniformly from a set that holds
its inverse.
"""

from typing import Annotated, Final

from yukon_solver.deck import COLUMNS, DECK_SIZE, KING
from yukon_solver.engine.bitboard import Bitboard, bases, of_rank
from yukon_solver.engine.jit.bits import GOLDEN, below, draw_below, spread, wrapping_add
from yukon_solver.engine.jit.kernels import inlined
from yukon_solver.engine.jit.records import Array, Record
from yukon_solver.engine.movegen import swapped

# In a hundred proposals; the rest rename the ranks.
CARD_SWAPS: Final = 65
STRETCH_SWAPS: Final = 5
COLUMN_TRADES: Final = 15


class Dealer(Record):
    """The shape of a game, whose ranks end with the King, and the state of its random draws."""

    state: int
    lowest_rank: int
    cards: int
    columns: int
    place: Annotated[Array[int], DECK_SIZE]  # of each card on the bitboard
    bottom: Annotated[Array[int], COLUMNS]  # the place of each column's first card
    height: Annotated[Array[int], COLUMNS]


@inlined
def proposal(dealer: Dealer, board: Bitboard) -> Bitboard:
    kind = _draw(dealer, 100)
    if kind < CARD_SWAPS:
        one = dealer.place[_draw(dealer, dealer.cards)]
        return _exchanged(board, one, dealer.place[_draw(dealer, dealer.cards)], 1)
    if kind < CARD_SWAPS + STRETCH_SWAPS:
        column = _draw(dealer, dealer.columns)
        start, middle, end = _three_cuts(dealer, dealer.bottom[column], dealer.height[column])
        return swapped(board, start, middle, end)
    if kind < CARD_SWAPS + STRETCH_SWAPS + COLUMN_TRADES:
        return _with_columns_traded(dealer, board)
    return _with_ranks_renamed(dealer, board)


@inlined
def shuffled(dealer: Dealer, board: Bitboard) -> Bitboard:
    for card in range(1, dealer.cards):
        board = _exchanged(board, dealer.place[card], dealer.place[_draw(dealer, card + 1)], 1)
    return board


@inlined
def _with_columns_traded(dealer: Dealer, board: Bitboard) -> Bitboard:
    """Two columns trade cards, but for a stretch that stays in the longer, at a new height."""
    short, long = _draw(dealer, dealer.columns), _draw(dealer, dealer.columns)
    if dealer.height[short] > dealer.height[long]:
        short, long = long, short
    bottom, traded = dealer.bottom[long], dealer.height[short]
    end, staying = bottom + dealer.height[long], dealer.height[long] - traded
    old, new = bottom + _draw(dealer, traded + 1), bottom + _draw(dealer, traded + 1)
    board = swapped(board, old, old + staying, end)
    board = _exchanged(board, bottom, dealer.bottom[short], traded)
    return swapped(board, new, bottom + traded, end)


@inlined
def _with_ranks_renamed(dealer: Dealer, board: Bitboard) -> Bitboard:
    """Swaps two neighbouring stretches of the order of the ranks."""
    start, middle, end = _three_cuts(dealer, dealer.lowest_rank, KING + 1 - dealer.lowest_rank)
    p0, p1, p2, p3 = 0, bases(board), bases(board), bases(board)
    for rank in range(1, KING + 1):
        shift = end - middle if rank < middle else start - middle
        name, copies = rank + shift if start <= rank < end else rank, of_rank(board, rank)
        p0, p1 = p0 | (copies & spread(name, 0)), p1 | (copies & spread(name, 1))
        p2, p3 = p2 | (copies & spread(name, 2)), p3 | (copies & spread(name, 3))
    return Bitboard(p0, p1, p2, p3)


@inlined
def _three_cuts(dealer: Dealer, start: int, length: int) -> tuple[int, int, int]:
    """In order. Any three that differ are equally likely, and any others change nothing."""
    a, b, c = _draw(dealer, length + 1), _draw(dealer, length + 1), _draw(dealer, length + 1)
    low, high = min(a, b, c), max(a, b, c)
    return start + low, start + (a + b + c - low - high), start + high


@inlined
def _exchanged(board: Bitboard, one: int, other: int, length: int) -> Bitboard:
    """Two stretches of one length, which are the same or apart, trade places."""
    mask = below(length)
    return Bitboard(
        _exchanged_bits(board.p0, one, other, mask),
        _exchanged_bits(board.p1, one, other, mask),
        _exchanged_bits(board.p2, one, other, mask),
        _exchanged_bits(board.p3, one, other, mask),
    )


@inlined
def _exchanged_bits(plane: int, one: int, other: int, mask: int) -> int:
    differ = ((plane >> one) ^ (plane >> other)) & mask
    return plane ^ (differ << one) ^ (differ << other)


@inlined
def _draw(dealer: Dealer, bound: int) -> int:
    dealer.state = wrapping_add(dealer.state, GOLDEN)
    return draw_below(dealer.state, bound)
