"""Drives the kernels, for the full game or a small one. Ranks count from 1 in every game."""

import random
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from results.loss_rate import kernels
from results.loss_rate.proposals import Dealer
from results.lost_family import Columns, Family
from yukon_solver.deck import COLUMNS, KING
from yukon_solver.engine.bitboard import BASE, Bitboard, bitboard_of_ranks
from yukon_solver.engine.codes import ALL_TECHNIQUES, Technique
from yukon_solver.engine.engine import Part, prepare
from yukon_solver.engine.jit import loader
from yukon_solver.engine.jit.records import Array, integers
from yukon_solver.engine.transpositions import Entry, Table
from yukon_solver.engine.verdict import Stacks

SAMPLES_AT_A_TIME = 100


class Excursion(NamedTuple):
    """A walk among all proven losses."""

    steps: int
    unlocked: int
    undecided: int
    unlocked_example: Columns | None
    undecided_example: Columns | None


class Walker:
    """One stream of random draws, which its name fixes."""

    def __init__(self, game: Family, name: str) -> None:
        prepare(Part.SOLVING)
        loader.load(kernels.KERNELS)
        self.game, self.rng = game, random.Random(name)
        self._offset = KING - game.ranks
        bottoms = list(accumulate((height + 1 for height in game.heights[:-1]), initial=1))
        self._places = [b + n for b, h in zip(bottoms, game.heights, strict=True) for n in range(h)]
        dealer = self._dealer = Dealer()
        dealer.state, dealer.lowest_rank = self.rng.getrandbits(63), self._offset + 1
        dealer.cards, dealer.columns = len(self._places), len(game.heights)
        dealer.place[: len(self._places)] = self._places
        dealer.bottom[: len(bottoms)] = bottoms
        dealer.height[: len(game.heights)] = game.heights

    def deadlocked_deals(self, start: Columns, stride: int) -> Iterator[Columns]:
        """Without end, the deal after every `stride` steps among deadlocked deals."""
        samples = Entry.array(SAMPLES_AT_A_TIME)
        while True:
            kernels.walk_deadlocked(self._dealer, self._entries([start])[0], stride, samples)
            *_, start = deals = self._deals(samples)
            yield from deals

    def excursion(self, start: Columns, steps: int, cells: int) -> tuple[Excursion, Columns]:
        """Also gives the deal where it ends. A search may fill a table of so many cells."""
        found, entries = kernels.Findings(), self._entries([start] * 3)
        examples = kernels.Examples(unlocked=entries[1], undecided=entries[2])
        kernels.walk_lost(
            self._dealer, entries[0], steps, self._table(cells), Stacks(), found, examples
        )
        end, unlocked, undecided = self._deals(entries)
        counts = found.steps, found.unlocked, found.undecided
        met = unlocked if found.unlocked else None, undecided if found.undecided else None
        return Excursion(*counts, *met), end

    def losses_among(self, deals: int, cells: int) -> int:
        """Of so many random deals."""
        start = self._entries([self._new_deck()])[0]
        return kernels.count_losses(self._dealer, start, deals, self._table(cells), Stacks())

    def descend(self, population: int, steps: int) -> tuple[Columns, float]:
        """A deadlocked deal, bred from random ones by keeping the tighter half and stirring it.

        This is multilevel splitting. The product of the shares kept estimates how rare deadlocks
        are, but far too roughly to use.
        """
        deals, written = self._entries([self._new_deck()] * population), integers(population)
        scores = np.frombuffer(written, np.int64)
        level, share = 0, 1.0
        while level < kernels.DEADLOCKED:
            kernels.stir(self._dealer, deals, level, steps if level else 1, written)
            higher = max(int(np.sort(scores)[population // 2]), level + 1)
            if len(kept := np.flatnonzero(scores >= higher)):
                level, share = higher, share * len(kept) / population
                deals[:] = [deals[n].copy() for n in self.rng.choices(kept, k=population)]
            else:
                level, share = 0, 1.0
        return self._deals(deals)[0], share

    def _new_deck(self) -> Columns:
        return self._dealt([*range(1, self.game.ranks + 1)] * self.game.copies)

    def _dealt(self, ranks: list[int]) -> Columns:
        cards = iter(ranks)
        return tuple(tuple(islice(cards, height)) for height in self.game.heights)

    def _tape(self, deal: Columns) -> Bitboard:
        piles = ((BASE, *(rank + self._offset for rank in column)) for column in deal)
        return bitboard_of_ranks([*(rank for pile in piles for rank in pile), BASE])

    def _entries(self, deals: list[Columns]) -> Array[Entry]:
        entries = Entry.array(len(deals))
        entries[:] = [Entry(**self._tape(deal)._asdict()) for deal in deals]
        return entries

    def _deals(self, entries: Array[Entry]) -> list[Columns]:
        planes = (
            np.array([getattr(entry, name) for entry in entries[:]]) for name in Bitboard._fields
        )
        bits = ((plane[:, None] >> self._places) & 1 for plane in planes)
        ranks = sum(plane << power for power, plane in enumerate(bits)) - self._offset
        return list(map(self._dealt, np.asarray(ranks).tolist()))

    def _table(self, cells: int) -> Table:
        unsortable = Technique.COLUMN_SYMMETRY if len(self.game.heights) < COLUMNS else 0
        return Table(
            techniques=ALL_TECHNIQUES & ~Technique(unsortable),
            start=Entry(),
            entries=Entry.array(cells),
            cells=integers(cells),
        )
