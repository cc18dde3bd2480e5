"""A winning line, followed card by card: which cards it must leave down, and which it need not."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from yukon_solver.deck import COLUMN_NUMBERS, DECK_SIZE, FOUNDATION
from yukon_solver.game.board import Board, Place
from yukon_solver.game.rules import Move, has_slot, shared_move

Name = TypeVar("Name")
PLACES = [[Place(column, place) for place in range(DECK_SIZE + 1)] for column in COLUMN_NUMBERS]


class Piles(Generic[Name]):
    """The columns, each as the name of its base and then those of its cards. It checks no rule."""

    def __init__(self, columns: list[list[Name]]) -> None:
        self.columns = columns
        self._number = {name: n for n, column in enumerate(columns, 1) for name in column}

    def place_of(self, name: Name) -> Place:
        return Place(self._number[name], self.columns[self._number[name] - 1].index(name))

    def play(self, move: Move) -> tuple[Name, Name | None]:
        """Make a move. Gives the card that it lifts, and its landing: None for a foundation."""
        source = self.columns[move.column - 1]
        if move.target == FOUNDATION:
            return source.pop(), None
        group = source[-move.count :]
        del source[-move.count :]
        landing = self.columns[move.target - 1][-1]
        self.columns[move.target - 1] += group
        self._number.update(dict.fromkeys(group, move.target))
        return group[0], landing

    def make(self, card: Name, onto: Name | None) -> Move:
        """The inverse of `play`: make the move of a card onto a column's top, and give that."""
        source = self._number[card]
        column = self.columns[source - 1]
        if onto is None:
            column.pop()
            return shared_move(source, 1, FOUNDATION)
        move = shared_move(source, len(column) - column.index(card), self._number[onto])
        self.play(move)
        return move


def piles_of(board: Board) -> Piles[Place]:
    """With each card named by the place where it starts."""
    return Piles([PLACES[n][: len(column) + 1] for n, column in enumerate(board.columns)])


class Step(NamedTuple):
    """Cards are named by the places where they start."""

    card: Place
    onto: Place | None  # None for a foundation


class Need(NamedTuple):
    """Why a line leaves a card down although a foundation would take it."""

    card: Place
    by: Place  # the card that lands on it, or else that takes its place on a foundation
    is_landing: bool
    move: int  # the number of that card's move, from 1


class Line:
    """It stands before one of its moves, at first the first."""

    def __init__(self, board: Board, moves: Iterable[Move]) -> None:
        self.moves = tuple(moves)
        self.steps = [Step(*step) for step in map(piles_of(board).play, self.moves)]
        self.made = 0
        self.piles: Piles[Place] = piles_of(board)
        self._start, self._left = board, list(board.left)

    def rank(self, card: Place) -> int:
        return self._start.rank_at(card)

    def advance(self) -> None:
        self._make(self.steps[self.made])
        self.made += 1

    def needs(self) -> Iterator[Need]:
        """With the cards named by where they are now."""
        for top in self._playable():
            if (index := self._first_to_need(top)) is not None:
                card, onto = self.steps[index]
                where = self.piles.place_of
                yield Need(where(top), where(card), onto is not None, index + 1)

    def bring_forward(self, move: Move) -> bool:
        """Make a legal move the line's next, if it is that already, or plays a spare card."""
        card = self.piles.columns[move.column - 1][-move.count]
        step = Step(card, None if move.is_play else self.piles.columns[int(move.target) - 1][-1])
        if step != self.steps[self.made]:
            if step.onto or self._first_to_need(card) is not None:
                return False
            self._play_next(card)
        return True

    def eager(self) -> tuple[Move, ...]:
        """The rest of the win, with each card going up as soon as the line can spare it."""
        moves = []
        while self.made < len(self.steps):
            if self.steps[self.made].onto and (spare := self._spare_cards()):
                self._play_next(min(spare, key=self.rank))
            moves.append(self._make(self.steps[self.made]))
            self.made += 1
        return tuple(moves)

    def _play_next(self, card: Place) -> None:
        others = [step for step in self.steps[self.made :] if step.card != card]
        self.steps[self.made :] = [Step(card, None), *others]

    def _make(self, step: Step) -> Move:
        if not step.onto:
            self._left[self.rank(step.card)] -= 1
        return self.piles.make(*step)

    def _spare_cards(self) -> list[Place]:
        return [top for top in self._playable() if self._first_to_need(top) is None]

    def _playable(self) -> list[Place]:
        tops = [column[-1] for column in self.piles.columns if len(column) > 1]
        return [top for top in tops if has_slot(self._left, self.rank(top))]

    def _first_to_need(self, top: Place) -> int | None:
        """The index of the first step that would be illegal if this top card were played now."""
        rank = self.rank(top)
        slots = self._left[rank] - self._left[rank - 1] - 1
        for index in range(self.made, len(self.steps)):
            card, onto = self.steps[index]
            if onto == top:
                return index
            if onto:
                continue
            if card == top:
                break
            if self.rank(card) == rank - 1:
                slots += 1
            elif self.rank(card) == rank:
                slots -= 1
            if slots < 0:
                return index
        return None


def eager(board: Board, win: Sequence[Move]) -> tuple[Move, ...]:
    return Line(board, win).eager()
