"""Where cards lie."""

from typing import NamedTuple

from yukon_solver.deck import Columns


class Place(NamedTuple):
    """Both count from 1, and `place` from the bottom. Place 0 is the column's base."""

    column: int
    place: int

    @property
    def above(self) -> "Place":
        return Place(self.column, self.place + 1)

    @property
    def beneath(self) -> "Place":
        return Place(self.column, self.place - 1)

    def rank_in(self, columns: Columns) -> int:
        return columns[self.column - 1][self.place - 1]


def top_of(columns: Columns, number: int) -> Place:
    return Place(number, len(columns[number - 1]))


def places_of(columns: Columns, rank: int) -> list[Place]:
    return [
        Place(number, place)
        for number, column in enumerate(columns, 1)
        for place, found in enumerate(column, 1)
        if found == rank
    ]
