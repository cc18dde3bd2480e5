"""Fills lanes with deals: from seeds, shuffled right in the bit planes, or from ready tapes."""

from typing import Final

from yukon_solver.deck import COPIES, DEALT_HEIGHTS, DECK_SIZE, RANKS
from yukon_solver.engine.bulk.lanes import LANES, Lanes, set_tape, tape_in
from yukon_solver.engine.runtime.bits import GOLDEN, below, bit, bit_at, draw_below
from yukon_solver.engine.runtime.intrinsics import (
    prefer_wide_vectors,
    wrapping_add,
    wrapping_multiply,
)
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.runtime.records import Array, Byte, Record
from yukon_solver.engine.tape.planes import Tape, rank_at, tape_of_ranks

LINE: Final = 64  # places
NEW_DECK: Final = tape_of_ranks([*RANKS] * COPIES)
BASE_PLACES: Final = tuple(sum(DEALT_HEIGHTS[:n]) + n for n in range(len(DEALT_HEIGHTS) + 1))


class Deals(Record):
    """A chunk of deals: consecutive seeds if `ranks` is empty, and otherwise those boards."""

    number: int
    first_seed: int  # as a signed word
    ranks: Array[Byte]  # a LINE for each deal, with the rank at each place of its tape


@kernel
def write_boards(deals: Deals, lanes: Lanes, ranks: Array[Byte]) -> None:
    """Write a LINE for each deal."""
    for start in range(0, deals.number, LANES):
        for lane in range(fill_lanes(lanes, deals, start)):
            for place in range(LINE):
                ranks[(start + lane) * LINE + place] = rank_at(tape_in(lanes, lane), place)


@helper
def fill_lanes(lanes: Lanes, deals: Deals, start: int) -> int:
    """Lay out the deals from number `start` on, and return how many lanes they take."""
    used = min(LANES, deals.number - start)
    if len(deals.ranks):
        for lane in range(used):
            set_tape(lanes, lane, _tape_at(deals.ranks, (start + lane) * LINE))
    else:
        _deal(lanes, wrapping_add(deals.first_seed, start))
    return used


@helper
def _tape_at(ranks: Array[Byte], start: int) -> Tape:
    p0 = p1 = p2 = p3 = 0
    for place in range(LINE):
        rank = ranks[start + place]
        p0, p1 = p0 | bit_at(rank, 0) << place, p1 | bit_at(rank, 1) << place
        p2, p3 = p2 | bit_at(rank, 2) << place, p3 | bit_at(rank, 3) << place
    return Tape(p0, p1, p2, p3)


@helper
def _deal(lanes: Lanes, first_seed: int) -> None:
    prefer_wide_vectors()
    for lane in range(LANES):
        set_tape(lanes, lane, NEW_DECK)
    for place in range(DECK_SIZE - 1, 0, -1):
        state = wrapping_add(first_seed, wrapping_multiply(GOLDEN, DECK_SIZE - place))
        for lane in range(LANES):
            pair = bit(place) ^ bit(draw_below(wrapping_add(state, lane), place + 1))
            set_tape(lanes, lane, _with_pair_swapped(tape_in(lanes, lane), pair))
    for base in BASE_PLACES:
        for lane in range(LANES):
            set_tape(lanes, lane, _with_base(tape_in(lanes, lane), base))


@helper
def _with_pair_swapped(tape: Tape, pair: int) -> Tape:
    p0, p1, p2, p3 = tape
    return Tape(_swap(p0, pair), _swap(p1, pair), _swap(p2, pair), _swap(p3, pair))


@helper
def _swap(plane: int, pair: int) -> int:
    differ = ((plane & pair) != 0) & ((plane & pair) != pair)
    return plane ^ pair if differ else plane


@helper
def _with_base(tape: Tape, place: int) -> Tape:
    p0, p1, p2, p3 = tape
    later, base = ~below(place), bit(place)  # adding the later bits to a plane shifts them up
    return Tape(
        p0 + (p0 & later),
        (p1 + (p1 & later)) | base,
        (p2 + (p2 & later)) | base,
        (p3 + (p3 & later)) | base,
    )
