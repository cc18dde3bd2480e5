"""The walks, on the product's own deadlock test and verdict search."""

from typing import Final

from results.loss_rate.proposals import Dealer, proposal, shuffled
from yukon_solver.engine.runtime.codes import FULL, LOST, WON
from yukon_solver.engine.runtime.intrinsics import count
from yukon_solver.engine.runtime.jit import helper, kernel
from yukon_solver.engine.runtime.records import Array, Record
from yukon_solver.engine.tape.deadlocks import grown, is_deadlocked
from yukon_solver.engine.tape.planes import Tape, blockers, cards
from yukon_solver.engine.verdict.best_first import search_best_first
from yukon_solver.engine.verdict.table import NOBODY, Entry, Table, stored_tape

DEADLOCKED: Final = 1 << 30  # the tightest that a deal can be
FIRST_CELLS: Final = 1 << 8
TABLE_GROWTH: Final = 8
NO_LIMIT: Final = 1 << 62

_search = helper(search_best_first.function)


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
    tape = stored_tape(start)
    for index in range(len(samples)):
        for _ in range(stride):
            proposed = proposal(dealer, tape)
            if proposed != tape and is_deadlocked(proposed):
                tape = proposed
        _store(samples[index], tape)


@kernel
def walk_lost(
    dealer: Dealer, deal: Entry, steps: int, table: Table, found: Findings, examples: Examples
) -> None:
    """Walk among the deals that a search within the table proves lost."""
    locked = is_deadlocked(stored_tape(deal))
    for _ in range(steps):
        proposed = proposal(dealer, stored_tape(deal))
        if is_deadlocked(proposed):
            _store(deal, proposed)
            locked = True
        elif proposed != stored_tape(deal):
            ending = _verdict(table, proposed)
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
def count_losses(dealer: Dealer, start: Entry, deals: int, table: Table) -> int:
    """Direct sampling, for a game so small that the table decides every deal."""
    tape, losses = stored_tape(start), 0
    for _ in range(deals):
        tape = shuffled(dealer, tape)
        ending = _verdict(table, tape)
        if ending == FULL:
            raise AssertionError("a deal was left undecided")
        losses += 0 if ending == WON else 1
    return losses


@kernel
def stir(dealer: Dealer, deals: Array[Entry], level: int, steps: int, scores: Array[int]) -> None:
    """Walk each deal among those that are at least so tight, and score where it ends."""
    for index in range(len(deals)):
        tape = stored_tape(deals[index])
        for _ in range(steps):
            proposed = proposal(dealer, tape) if level else shuffled(dealer, tape)
            if _tightness(proposed) >= level:
                tape = proposed
        _store(deals[index], tape)
        scores[index] = _tightness(tape)


@helper
def _tightness(tape: Tape) -> int:
    """How slowly the deadlock test frees the cards: those still held, summed over its passes."""
    lifted = played = total = 0
    while blockers(tape) & ~(lifted | played):
        before = lifted, played
        lifted, played = grown(tape, lifted, played)
        if (lifted, played) == before:
            return DEADLOCKED
        total += count(cards(tape) & ~(lifted | played))
    return total


@helper
def _verdict(table: Table, tape: Tape) -> int:
    """Most deals need little of the table, so only that much is cleared at first."""
    table.used_cells, ending = FIRST_CELLS, FULL
    _store(table.start, tape)
    while ending == FULL and table.used_cells <= len(table.cells):
        for cell in range(table.used_cells):
            table.cells[cell] = NOBODY
        for stack in range(len(table.waiting)):
            table.waiting[stack] = NOBODY
        table.newest = NOBODY
        ending = _search(table, NO_LIMIT)
        table.used_cells *= TABLE_GROWTH
    return ending


@helper
def _store(entry: Entry, tape: Tape) -> None:
    entry.p0, entry.p1, entry.p2, entry.p3 = tape


KERNELS = (walk_deadlocked, walk_lost, count_losses, stir)
