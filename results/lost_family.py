"""A family of deals that are provably lost: recognised, counted exactly, and sampled.

results/lost-deals.md has the proof. For a deck with four copies, pick a rank r from 9 to King.
A deal is in the family if four columns each hold an unbroken *block* such that:

- every block starts with an r, and they end with an r-1, an r-3, an r-5 and an r-7;
- every card from r-7 to r is in a block, and no block holds a card below r-8 or above r;
- a block that ends with a rank holds every card of the rank below it, except that the lowest block
  may leave k of the r-8s loose, outside all blocks, if it ends with k+1 of the r-7s in a row.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from math import comb, factorial, prod
from typing import NamedTuple

from yukon_solver.deck import COPIES, DEALT_HEIGHTS, KING

Columns = Sequence[Sequence[int]]


class Version(NamedTuple):
    start: int  # r
    loose: int  # k


@dataclass(frozen=True)
class Shape:
    """All but the choices that are made uniformly. Blocks are listed lowest first."""

    start: int  # r
    loose: int  # k
    columns: tuple[int, ...]
    fillers: tuple[int, ...]  # how many cards each block holds beyond those that it must


@dataclass(frozen=True)
class Family:
    """The count needs two copies or more, and no column with room for two blocks."""

    ranks: int = KING
    copies: int = COPIES
    heights: tuple[int, ...] = DEALT_HEIGHTS

    @property
    def all_deals(self) -> int:
        return _arrangements([rank for rank in range(self.ranks) for _ in range(self.copies)])

    @property
    def size(self) -> int:
        return sum(self._weights.values())

    def __contains__(self, columns: Columns) -> bool:
        return self.version_of(columns) is not None

    def version_of(self, columns: Columns) -> Version | None:
        """Which part of the family a deal is in, if any."""
        versions = (self._version(columns, start) for start in self._starts())
        return next(filter(None, versions), None)

    def version_sizes(self) -> Counter[Version]:
        sizes: Counter[Version] = Counter()
        for shape, members in self._weights.items():
            sizes[Version(shape.start, shape.loose)] += members
        return sizes

    def sample(self, rng: random.Random) -> list[list[int]]:
        """A uniformly random member."""
        (shape,) = rng.choices(list(self._weights), list(self._weights.values()))
        fillers, outside = self._fillers(shape.start, shape.loose), self._outside(shape)
        rng.shuffle(fillers)
        rng.shuffle(outside)
        blocks = {}
        for number, (column, extra) in enumerate(zip(shape.columns, shape.fillers, strict=True)):
            top, loose = self._tops(shape.start)[number], 0 if number else shape.loose
            inner = [top - 1] * (self.copies - loose) + [fillers.pop() for _ in range(extra)]
            blocks[column] = [shape.start, *rng.sample(inner, len(inner)), *[top] * (loose + 1)]
        columns = []
        for column, height in enumerate(self.heights):
            block = blocks.get(column, [])
            rest = [outside.pop() for _ in range(height - len(block))]
            split = rng.randint(0, len(rest))
            columns.append(rest[:split] + block + rest[split:])
        return columns

    def _starts(self) -> range:
        return range(2 * self.copies + 1, self.ranks + 1)

    def _tops(self, start: int) -> range:
        return range(start - 2 * self.copies + 1, start, 2)

    def _version(self, columns: Columns, start: int) -> Version | None:
        tops, blocks = self._tops(start), {}
        for column in columns:
            held = [place for place, rank in enumerate(column) if tops[0] <= rank <= start]
            if held:
                block = column[held[0] : held[-1] + 1]
                if block[0] != start or block.count(start) > 1 or block[-1] in blocks:
                    return None
                blocks[block[-1]] = block
        if set(blocks) != set(tops):
            return None
        loose = self.copies - blocks[tops[0]].count(tops[0] - 1)
        is_member = (
            loose < self.copies
            and set(blocks[tops[0]][-loose - 1 :]) == {tops[0]}
            and max(blocks[tops[0]]) == start
            and min(blocks[tops[0]]) == tops[0] - 1
            and all(blocks[top].count(top - 1) == self.copies for top in tops[1:])
            and all(tops[0] <= min(blocks[top]) and max(blocks[top]) == start for top in tops[1:])
        )
        return Version(start, loose) if is_member else None

    def _fillers(self, start: int, loose: int) -> list[int]:
        """The copies of the blocks' top ranks that do not end a block."""
        return [top for top in self._tops(start) for _ in range(self.copies - 1)][loose:]

    def _outside(self, shape: Shape) -> list[int]:
        lowest = self._tops(shape.start)[0] - 1
        ranks = [*range(1, lowest), *range(shape.start + 1, self.ranks + 1)]
        return ranks * self.copies + [lowest] * shape.loose

    def _shapes(self) -> Iterator[Shape]:
        for columns in permutations(range(len(self.heights)), self.copies):
            room = [range(self.heights[column] - self.copies - 1) for column in columns]
            for fillers in product(*room):
                loose = self.copies * (self.copies - 1) - sum(fillers)
                if 0 <= loose < self.copies:
                    yield from (Shape(start, loose, columns, fillers) for start in self._starts())

    @cached_property
    def _weights(self) -> dict[Shape, int]:
        return {shape: self._members(shape) for shape in self._shapes()}

    def _members(self, shape: Shape) -> int:
        own = [self.copies - shape.loose] + [self.copies] * (self.copies - 1)
        inner_orders = (comb(n + extra, n) for n, extra in zip(own, shape.fillers, strict=True))
        places = (
            self.heights[column] - (self.copies + 2 + extra) + 1
            for column, extra in zip(shape.columns, shape.fillers, strict=True)
        )
        fillers, outside = self._fillers(shape.start, shape.loose), self._outside(shape)
        return prod(inner_orders) * prod(places) * _arrangements(fillers) * _arrangements(outside)


def _arrangements(cards: list[int]) -> int:
    return factorial(len(cards)) // prod(map(factorial, Counter(cards).values()))
