"""The rescue search: breadth first, to a winnable position or to a card that turns up.

Cards may come back, so it makes no safe plays and never drops a deadlocked position.
"""

from collections.abc import Iterator

from yukon_solver.deck import ACE, COPIES, FOUNDATION
from yukon_solver.engine.bitboard import (
    BASE,
    Bitboard,
    cards,
    census,
    has_slot,
    move_of,
    rank_at,
    tops,
)
from yukon_solver.engine.codes import (
    FULL,
    HOME,
    LOST,
    PAUSED,
    WON,
    Technique,
    card_of,
    onto_of,
    step_of,
)
from yukon_solver.engine.deadlocks import is_deadlocked
from yukon_solver.engine.determinization import (
    Observation,
    column_of,
    hiding_bases,
    observation_of,
    visible_board,
    with_card,
)
from yukon_solver.engine.jit.bits import count, first
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Record, integers
from yukon_solver.engine.movegen import (
    MOST_MOVES,
    after,
    append_steps,
    append_tableau_steps,
    bottom_kings,
    move_number,
    playable,
)
from yukon_solver.engine.transpositions import (
    NOBODY,
    Table,
    add,
    add_start,
    canonical_form,
    is_full,
    stage,
    stored_board,
)
from yukon_solver.engine.verdict import ExhaustiveSearch
from yukon_solver.game.board import Board
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock


class Queue(Record):
    examined: int  # the last entry that has been looked at
    expanded: int  # the last whose moves have been made


@kernel
def search_rescues(
    table: Table, queue: Queue, node_limit: int, seen: Observation, may_take_back: int
) -> int:
    """Search on. It ends WON at each position that may be a rescue's end, the nearest first."""
    unseen = seen.counts - census(visible_board(seen))
    if table.newest == NOBODY:
        add_start(table)
        queue.examined = table.newest
    while table.nodes < node_limit:
        while queue.examined < table.newest:
            queue.examined += 1
            if _may_be_rescued(table, queue.examined, seen.depths):
                table.winner = queue.examined
                return WON
        if queue.expanded == table.newest:
            return LOST
        if is_full(table):
            return FULL
        queue.expanded += 1
        table.nodes += 1
        board = stored_board(table.entries[queue.expanded])
        for choice in range(
            list_rescue_steps(board, unseen, seen.depths, may_take_back, table.steps)
        ):
            stage(table, 0, after_rescue_step(board, table.steps[choice]))
            add(table, 0, queue.expanded)
    return PAUSED


@inlined
def _may_be_rescued(table: Table, number: int, depths: int) -> bool:
    """With every card up, only a take-back can lead from a lost position to a winnable one."""
    entry = table.entries[number]
    board = stored_board(entry)
    if depths:
        return hiding_bases(board, depths) & tops(board) != 0
    before = stored_board(table.entries[entry.parent])
    return count(cards(board)) > count(cards(before)) and not is_deadlocked(board)


@inlined
def list_rescue_steps(
    board: Bitboard, unseen: int, depths: int, may_take_back: int, steps: Array[int]
) -> int:
    """Write every move that changes anything. A take-back is a step from HOME."""
    counts = census(board) + unseen
    staying = bottom_kings(board) & ~(hiding_bases(board, depths) << 1)
    total = append_steps(steps, 0, playable(board, counts), HOME)
    total = append_tableau_steps(steps, total, board, ~staying)
    # A foundation shows a rank just when it would take the next one, even the bases' rank.
    counts |= COPIES << (4 * BASE)
    untried = tops(board) if may_take_back else 0
    while untried:
        top = first(untried)
        untried &= untried - 1
        if rank_at(board, top) > ACE and has_slot(counts, rank_at(board, top)):
            steps[total] = step_of(HOME, top)
            total += 1
    return total


@inlined
def after_rescue_step(board: Bitboard, step: int) -> Bitboard:
    if card_of(step) == HOME:
        return with_card(board, onto_of(step), rank_at(board, onto_of(step)) - 1)
    return after(board, step)


class RescueSearch:
    """Moves that turn up a card or, if all are up, that may lead to a winnable position."""

    def __init__(self, board: Board, max_bytes: int, *, take_back: bool) -> None:
        self.are_exhausted = False
        self._seen, self._take_back = observation_of(board), int(take_back)
        # Face-down cards tell the columns apart.
        self._symmetry = Technique.COLUMN_SYMMETRY if not board.hidden else Technique(0)
        self._search = ExhaustiveSearch(
            lambda table, queue, nodes: search_rescues(
                table, queue, nodes, self._seen, self._take_back
            ),
            Queue,
            visible_board(self._seen),
            max_bytes,
            self._symmetry,
        )

    def shortest_first(self, clock: Clock) -> Iterator[tuple[Move, ...]]:
        while (ending := self._search.run(clock)) == WON:
            yield tuple(self._moves())
            if clock.expired:
                return
        self.are_exhausted = ending == LOST

    def _moves(self) -> Iterator[Move]:
        """The entries are in canonical form, so the steps are found again from the real start."""
        seen, steps = self._seen, integers(MOST_MOVES)
        board, unseen = visible_board(seen), seen.counts - census(visible_board(seen))
        for number in self._search.path():
            total = list_rescue_steps(board, unseen, seen.depths, self._take_back, steps)
            wanted = stored_board(self._search.table.entries[number])
            step = next(
                step
                for step in steps[:total]
                if canonical_form(after_rescue_step(board, step), self._symmetry) == wanted
            )
            if card_of(step) == HOME:
                yield Move(FOUNDATION, 1, column_of(board, onto_of(step)) + 1)
            else:
                yield move_of(move_number(board, step))
            board = after_rescue_step(board, step)
