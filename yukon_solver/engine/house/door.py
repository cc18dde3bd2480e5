"""What advice can ask about house rules."""

from collections.abc import Iterator

from yukon_solver.deck import DECK_SIZE, FOUNDATION
from yukon_solver.engine.house.sampling import count_losses
from yukon_solver.engine.house.sight import column_of, sight_of, tape_in
from yukon_solver.engine.house.ways import after_way, list_ways, search_ways
from yukon_solver.engine.runtime.codes import HOME, LOST, WON, Technique, card_of, onto_of
from yukon_solver.engine.runtime.records import integers
from yukon_solver.engine.tape.moves import MOST_MOVES, move_number
from yukon_solver.engine.tape.packing import move_of
from yukon_solver.engine.tape.planes import census
from yukon_solver.engine.verdict.search import ExhaustiveSearch
from yukon_solver.engine.verdict.table import standard_form, stored_tape
from yukon_solver.game.board import Board
from yukon_solver.game.rules import Move
from yukon_solver.limits import Clock

KERNELS = (count_losses, search_ways)


def sampled_losses(board: Board, samples: int, most: int) -> int:
    """How many dealings of the unseen cards a careful player loses, counted up to `most`."""
    return count_losses(sight_of(board), samples, most, integers(DECK_SIZE), integers(MOST_MOVES))


class WaysOut:
    """Moves that turn up a card or, if all are up, that may lead to a winnable position."""

    def __init__(self, board: Board, max_bytes: int, *, take_back: bool) -> None:
        self.are_exhausted = False
        self._sight, self._take_back = sight_of(board), int(take_back)
        # Face-down cards tell the columns apart.
        self._symmetry = Technique.COLUMN_SYMMETRY if not board.hidden else Technique(0)
        self._search = ExhaustiveSearch(
            lambda table, nodes: search_ways(table, nodes, self._sight, self._take_back),
            tape_in(self._sight),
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
        """The entries are in standard form, so the steps are found again from the real start."""
        sight, steps = self._sight, integers(MOST_MOVES)
        tape, unseen = tape_in(sight), sight.counts - census(tape_in(sight))
        for number in self._search.path():
            total = list_ways(tape, unseen, sight.depths, self._take_back, steps)
            wanted = stored_tape(self._search.table.entries[number])
            step = next(
                step
                for step in steps[:total]
                if standard_form(after_way(tape, step), self._symmetry) == wanted
            )
            if card_of(step) == HOME:
                yield Move(FOUNDATION, 1, column_of(tape, onto_of(step)) + 1)
            else:
                yield move_of(move_number(tape, step))
            tape = after_way(tape, step)
