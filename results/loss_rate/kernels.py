"""The walks, on the product's own deadlock test and verdict search."""

from typing import Final

from results.loss_rate.proposals import Dealer, proposal, shuffled
from yukon_solver.engine.bitboard import Bitboard, blockers, cards
from yukon_solver.engine.codes import FULL, LOST, WON
from yukon_solver.engine.deadlocks import grown, is_deadlocked
from yukon_solver.engine.jit.bits import count
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Record
from yukon_solver.engine.transpositions import NOBODY, Entry, Table, stored_board
from yukon_solver.engine.verdict import Stacks, search_best_first

DEADLOCKED: Final = 1 << 30  # the tightest that a deal can be
FIRST_CELLS: Final = 1 << 8
TABLE_GROWTH: Final = 8
NO_LIMIT: Final = 1 << 62

_search = inlined(search_best_first.function)


class Findings(Record):
    """What a walk with the verdict search has met."""

    steps: int
    unlocked: int  # steps spent on losses that the deadlock test misses
    escapes: int  # from a deadlocked deal to one of those
    undecided: int  # proposals, all refused


class Examples(Record):
    """The latest of each kind."""

    unlocked: Entry
    undecided: Entry


@kernel
def walk_deadlocked(dealer: Dealer, start: Entry, stride: int, samples: Array[Entry]) -> None:
    """Walk among deadlocked deals, and keep the deal after every `stride` steps."""
    board = stored_board(start)
    for index in range(len(samples)):
        for _ in range(stride):
            proposed = proposal(dealer, board)
            if proposed != board and is_deadlocked(proposed):
                board = proposed
        _store(samples[index], board)


@kernel
def walk_lost(
    dealer: Dealer,
    deal: Entry,
    steps: int,
    table: Table,
    stacks: Stacks,
    found: Findings,
    examples: Examples,
) -> None:
    """Walk among the deals that a search within the table proves lost."""
    locked = is_deadlocked(stored_board(deal))
    for _ in range(steps):
        proposed = proposal(dealer, stored_board(deal))
        if is_deadlocked(proposed):
            _store(deal, proposed)
            locked = True
        elif proposed != stored_board(deal):
            ending = _verdict(table, stacks, proposed)
            if ending == LOST:
                _store(deal, proposed)
                _store(examples.unlocked, proposed)
                found.escapes += 1 if locked else 0
                locked = False
            elif ending == FULL:
                _store(examples.undecided, proposed)
                found.undecided += 1
        found.steps += 1
        found.unlocked += 0 if locked else 1


@kernel
def count_losses(dealer: Dealer, start: Entry, deals: int, table: Table, stacks: Stacks) -> int:
    """Direct sampling, for a game so small that the table decides every deal."""
    board, losses = stored_board(start), 0
    for _ in range(deals):
        board = shuffled(dealer, board)
        ending = _verdict(table, stacks, board)
        if ending == FULL:
            raise AssertionError("a deal was left undecided")
        losses += 0 if ending == WON else 1
    return losses


@kernel
def stir(dealer: Dealer, deals: Array[Entry], level: int, steps: int, scores: Array[int]) -> None:
    """Walk each deal among those that are at least so tight, and score where it ends."""
    for index in range(len(deals)):
        board = stored_board(deals[index])
        for _ in range(steps):
            proposed = proposal(dealer, board) if level else shuffled(dealer, board)
            if _tightness(proposed) >= level:
                board = proposed
        _store(deals[index], board)
        scores[index] = _tightness(board)


@inlined
def _tightness(board: Bitboard) -> int:
    """How slowly the deadlock test frees the cards: those still held, summed over its passes."""
    lifted = played = total = 0
    while blockers(board) & ~(lifted | played):
        before = lifted, played
        lifted, played = grown(board, lifted, played)
        if (lifted, played) == before:
            return DEADLOCKED
        total += count(cards(board) & ~(lifted | played))
    return total


@inlined
def _verdict(table: Table, stacks: Stacks, board: Bitboard) -> int:
    """Most deals need little of the table, so only that much is cleared at first."""
    table.used_cells, ending = FIRST_CELLS, FULL
    _store(table.start, board)
    while ending == FULL and table.used_cells <= len(table.cells):
        for cell in range(table.used_cells):
            table.cells[cell] = NOBODY
        for stack in range(len(stacks.tops)):
            stacks.tops[stack] = NOBODY
        table.newest = NOBODY
        ending = _search(table, stacks, NO_LIMIT)
        table.used_cells *= TABLE_GROWTH
    return ending


@inlined
def _store(entry: Entry, board: Bitboard) -> None:
    entry.p0, entry.p1, entry.p2, entry.p3 = board


KERNELS = (walk_deadlocked, walk_lost, count_losses, stir)
