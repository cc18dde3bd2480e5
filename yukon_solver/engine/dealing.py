"""Deals boards side by side, a plane to an array, so that loops over them become vector code."""

from typing import Annotated, Final

from yukon_solver.deck import COPIES, DEALT_HEIGHTS, DECK_SIZE, RANKS
from yukon_solver.engine.bitboard import Bitboard, bitboard_of_ranks, rank_at
from yukon_solver.engine.jit.bits import (
    GOLDEN,
    below,
    bit,
    bit_at,
    draw_below,
    prefer_wide_vectors,
    wrapping_add,
    wrapping_multiply,
)
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Byte, Record

LANES: Final = 256
Lane = Annotated[Array[int], LANES]


class Lanes(Record):
    p0: Lane
    p1: Lane
    p2: Lane
    p3: Lane
    top: Lane  # the playout's place
    counts: Lane  # the census
    movers: Lane  # the cards that the playout would put on its top
    owner: Lane  # which of the chunk's deals the lane holds


@inlined
def board_in_lane(lanes: Lanes, lane: int) -> Bitboard:
    return Bitboard(lanes.p0[lane], lanes.p1[lane], lanes.p2[lane], lanes.p3[lane])


@inlined
def set_lane(lanes: Lanes, lane: int, board: Bitboard) -> None:
    lanes.p0[lane], lanes.p1[lane], lanes.p2[lane], lanes.p3[lane] = board


# Fills lanes with deals: from seeds, shuffled right in the bit planes, or from ready bitboards.

LINE: Final = 64  # places
NEW_DECK: Final = bitboard_of_ranks([*RANKS] * COPIES)
BASE_PLACES: Final = tuple(sum(DEALT_HEIGHTS[:n]) + n for n in range(len(DEALT_HEIGHTS) + 1))


class Deals(Record):
    """A chunk of deals: consecutive seeds if `ranks` is empty, and otherwise those boards."""

    number: int
    first_seed: int  # as a signed word
    ranks: Array[Byte]  # a LINE for each deal, with the rank at each place of its bitboard


@kernel
def write_boards(deals: Deals, lanes: Lanes, ranks: Array[Byte]) -> None:
    """Write a LINE for each deal."""
    for start in range(0, deals.number, LANES):
        for lane in range(fill_lanes(lanes, deals, start)):
            for place in range(LINE):
                ranks[(start + lane) * LINE + place] = rank_at(board_in_lane(lanes, lane), place)


@inlined
def fill_lanes(lanes: Lanes, deals: Deals, start: int) -> int:
    """Lay out the deals from number `start` on, and return how many lanes they take."""
    used = min(LANES, deals.number - start)
    if len(deals.ranks):
        for lane in range(used):
            set_lane(lanes, lane, _tape_at(deals.ranks, (start + lane) * LINE))
    else:
        _deal(lanes, wrapping_add(deals.first_seed, start))
    return used


@inlined
def _tape_at(ranks: Array[Byte], start: int) -> Bitboard:
    p0 = p1 = p2 = p3 = 0
    for place in range(LINE):
        rank = ranks[start + place]
        p0, p1 = p0 | bit_at(rank, 0) << place, p1 | bit_at(rank, 1) << place
        p2, p3 = p2 | bit_at(rank, 2) << place, p3 | bit_at(rank, 3) << place
    return Bitboard(p0, p1, p2, p3)


@inlined
def _deal(lanes: Lanes, first_seed: int) -> None:
    prefer_wide_vectors()
    for lane in range(LANES):
        set_lane(lanes, lane, NEW_DECK)
    for place in range(DECK_SIZE - 1, 0, -1):
        state = wrapping_add(first_seed, wrapping_multiply(GOLDEN, DECK_SIZE - place))
        for lane in range(LANES):
            pair = bit(place) ^ bit(draw_below(wrapping_add(state, lane), place + 1))
            set_lane(lanes, lane, _with_pair_swapped(board_in_lane(lanes, lane), pair))
    for base in BASE_PLACES:
        for lane in range(LANES):
            set_lane(lanes, lane, _with_base(board_in_lane(lanes, lane), base))


@inlined
def _with_pair_swapped(board: Bitboard, pair: int) -> Bitboard:
    p0, p1, p2, p3 = board
    return Bitboard(_swap(p0, pair), _swap(p1, pair), _swap(p2, pair), _swap(p3, pair))


@inlined
def _swap(plane: int, pair: int) -> int:
    differ = ((plane & pair) != 0) & ((plane & pair) != pair)
    return plane ^ pair if differ else plane


@inlined
def _with_base(board: Bitboard, place: int) -> Bitboard:
    p0, p1, p2, p3 = board
    later, base = ~below(place), bit(place)  # adding the later bits to a plane shifts them up
    return Bitboard(
        p0 + (p0 & later),
        (p1 + (p1 & later)) | base,
        (p2 + (p2 & later)) | base,
        (p3 + (p3 & later)) | base,
    )
