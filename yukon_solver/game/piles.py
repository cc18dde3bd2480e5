"""Cards with names, so that each can be followed through a game."""

from typing import Generic, TypeVar

from yukon_solver.deck import FOUNDATION
from yukon_solver.game.board import Board, Move, shared_move
from yukon_solver.game.places import Place

Name = TypeVar("Name")


class Piles(Generic[Name]):
    """The columns, each as the name of its base and then those of its cards. It checks no rule."""

    def __init__(self, columns: list[list[Name]]) -> None:
        self.columns = columns
        self._number = {name: n for n, column in enumerate(columns, 1) for name in column}

    def place_of(self, name: Name) -> Place:
        return Place(self._number[name], self.columns[self._number[name] - 1].index(name))

    def play(self, move: Move) -> tuple[Name, Name | None]:
        """Make a move. Gives the card that it lifts, and its landing: None for a foundation."""
        source = self.columns[move.source - 1]
        group = source[-move.count :]
        del source[-move.count :]
        if move.target == FOUNDATION:
            return group[0], None
        landing = self.columns[move.target - 1][-1]
        self.columns[move.target - 1] += group
        self._number.update(dict.fromkeys(group, move.target))
        return group[0], landing

    def make(self, card: Name, onto: Name | None) -> Move:
        """The inverse of `play`: make the move of a card onto a column's top, and give that."""
        column = self.columns[self._number[card] - 1]
        target = FOUNDATION if onto is None else self._number[onto]
        move = shared_move(self._number[card], len(column) - column.index(card), target)
        self.play(move)
        return move


def piles_of(board: Board) -> Piles[Place]:
    """With each card named by the place where it starts."""
    heights = enumerate(map(len, board.columns), 1)
    return Piles([[Place(n, place) for place in range(height + 1)] for n, height in heights])
