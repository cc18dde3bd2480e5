"""Confirms a core before anything relies on it. Every proof of par rests on this routine.

It is given some links and nothing else, and tries every order of the plays in which each card goes
up before the card beneath it. A card that others wait for is a *holder*, and they are *held*.

Any order can be rearranged into *runs*, in each of which one foundation takes cards that hold
nothing, and then a holder. A card that holds nothing can be put off until its foundation needs it.
And if a copy of it is a holder that is free by then, the two can trade places. So the search only
chooses a foundation, and runs it up to the first rank that has a free holder.

Backward, the same search takes the cards off full foundations, from the Kings down, and each card
waits for the one beneath it. Ranks are then counted from the King.
"""

from typing import Annotated, Final

from yukon_solver.deck import COPIES, DECK_SIZE, KING
from yukon_solver.engine.codes import LOST, PAUSED, WON
from yukon_solver.engine.jit.bits import bit, count, first, fold
from yukon_solver.engine.jit.kernels import inlined
from yukon_solver.engine.jit.records import Array, Record
from yukon_solver.engine.par.position import PLACES, Node, Root, support
from yukon_solver.tuning import CONFIRMING_PATIENCE

SEEN_CELLS: Final = 512
TOP_BITS: Final = 4


class State(Record):
    holders: int  # those that have yet to go
    tops: int  # the rank on each foundation, in TOP_BITS each, the highest first
    call: int  # in `seen`, the call that met this state


class Checker(Record):
    calls: int
    of_rank: Annotated[Array[int], KING + 1]
    piles: Annotated[Array[int], KING + 1]  # the foundations that have, or will have, each rank
    holds: Annotated[Array[int], PLACES]
    stack: Annotated[Array[State], DECK_SIZE * COPIES * COPIES]
    seen: Annotated[Array[State], SEEN_CELLS]


@inlined
def search_orders(root: Root, checker: Checker, node: Node, links: int, forward: bool) -> int:
    """LOST if no order keeps these links of a node, WON if one does, PAUSED if it gives up."""
    checker.calls += 1
    checker.stack[0].holders = _note_links(root, checker, node, links, forward)
    checker.stack[0].tops = _note_ranks(root, checker, forward)
    waiting = 1
    for _ in range(CONFIRMING_PATIENCE):
        waiting -= 1
        holders, tops = checker.stack[waiting].holders, checker.stack[waiting].tops
        if not holders:
            return WON
        waiting = _push_runs(checker, holders, tops, waiting)
        if not waiting:
            return LOST
    return PAUSED


@inlined
def _push_runs(checker: Checker, holders: int, tops: int, waiting: int) -> int:
    """Stack the states that one run leads to. No foundation passes the one before it."""
    held, highest = _held_by(checker, holders), KING
    free = holders & ~held
    for pile in range(COPIES):
        top = (tops >> (TOP_BITS * pile)) & (bit(TOP_BITS) - 1)
        for rank in range(top + 1, highest + 1):
            cards = checker.of_rank[rank] & free
            while cards:
                raised = tops + ((rank - top) << (TOP_BITS * pile))
                waiting = _push(checker, holders ^ bit(first(cards)), raised, waiting)
                cards &= cards - 1
            spare_copies = checker.piles[rank] - pile - count(checker.of_rank[rank] & held)
            if checker.of_rank[rank] & free or spare_copies <= 0:
                break
        highest = top
    return waiting


@inlined
def _push(checker: Checker, holders: int, tops: int, waiting: int) -> int:
    """Stack a state, unless this call is known to have done so."""
    seen = checker.seen[fold(fold(0, holders), tops) & (SEEN_CELLS - 1)]
    if (seen.holders, seen.tops, seen.call) == (holders, tops, checker.calls):
        return waiting
    seen.holders, seen.tops, seen.call = holders, tops, checker.calls
    checker.stack[waiting] = seen
    return waiting + 1


@inlined
def _held_by(checker: Checker, holders: int) -> int:
    held = 0
    while holders:
        held |= checker.holds[first(holders)]
        holders &= holders - 1
    return held


@inlined
def _note_links(root: Root, checker: Checker, node: Node, links: int, forward: bool) -> int:
    """Record which cards each card holds, and return the holders."""
    for card in range(PLACES):
        checker.holds[card] = 0
    holders = 0
    while links:
        upper = first(links)
        lower = support(root, node, upper)
        holder, held = (upper, lower) if forward else (lower, upper)
        checker.holds[holder] |= bit(held)
        holders |= bit(holder)
        links &= links - 1
    return holders


@inlined
def _note_ranks(root: Root, checker: Checker, forward: bool) -> int:
    """Record the cards of each rank, and return the tops to start from.

    Cards that the starting board has on its foundations go first forward, and never go backward.
    """
    tops = 0
    for rank in range(1, KING + 1):
        cards = root.of_rank[rank if forward else KING + 1 - rank]
        checker.of_rank[rank], checker.piles[rank] = cards, COPIES if forward else count(cards)
        for pile in range(checker.piles[rank] - count(cards)):
            tops += bit(TOP_BITS * pile)
    return tops
