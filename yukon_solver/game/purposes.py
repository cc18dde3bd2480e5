"""What a move of a winning line achieves, as facts. `words.py` makes sentences of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from yukon_solver.deck import HIDDEN
from yukon_solver.game.board import Board, Place, play_all
from yukon_solver.game.deadlock import Deadlock
from yukon_solver.game.lines import Line, Piles, Step
from yukon_solver.game.result import Document
from yukon_solver.game.rules import Move, is_safe_play, turns_up


class PurposeKind(StrEnum):
    """Each with the cards that it speaks of."""

    FINISH = "finish"  # all that are left, in the order in which they go up
    PLAYS = "plays"  # those that go up now, as the line has no more use for them
    FREES = "frees"  # those that can go up after the move, starting with the one it uncovers
    UNCOVERS = "uncovers"  # one that goes up later
    LANDING = "landing"  # the card uncovered, and the one that then lands on it
    EMPTIES = "empties"  # the King that then takes the column
    PARTS = "parts"  # a landing, and the card of its own column that can then land on it
    BUILDS = "builds"  # the card moved and its landing; no shortest win has such a move
    TURNS_UP = "turns up"  # a face-down card
    PREPARES = "prepares"  # none: on a face-down board, a take-back makes way for the next moves
    STUCK = "stuck"  # in a lost game, a card that cannot leave, and the one beneath it
    DEAD_ENDS = "dead ends"  # none: the game is lost because every line fails


@dataclass(frozen=True, repr=False)
class Purpose:
    """Cards are named by where they are before the move."""

    kind: PurposeKind
    cards: tuple[Place, ...] = ()
    moves: tuple[Move, ...] = ()  # that follow the move, until the purpose is achieved
    then: "Purpose | None" = None  # of the last of those, if it is a tableau move
    must_move: tuple[Place, ...] = ()  # every win moves one of these; the first is the card moved
    column: int | None = None  # that is emptied
    landing_elsewhere: tuple[Place, ...] = ()  # of a play: cards a rank lower that will move

    def __repr__(self) -> str:
        return f"<Purpose {self.kind}: {len(self.cards)} cards, {len(self.moves)} more moves>"

    def to_dict(self) -> Document:
        return {
            "kind": self.kind.value,
            "cards": [card._asdict() for card in self.cards],
            "moves": [move.to_dict() for move in self.moves],
            "then": self.then.to_dict() if self.then else None,
            "must_move": [card._asdict() for card in self.must_move],
            "column": self.column,
        }


def purpose_of(line: Line, board: Board) -> Purpose:
    """Of the next move of an eager line, which stands at this board."""
    now, run = line.made, _run(line, line.made)
    if run:
        kind = PurposeKind.FINISH if len(run) == board.cards_left else PurposeKind.PLAYS
        cards = tuple(map(line.piles.place_of, run))
        lifted = dict.fromkeys(card for card, onto in line.steps[now:] if onto)
        lower = (card for card in lifted if line.rank(card) == line.rank(run[0]) - 1)
        later, movers = line.moves[now + 1 : now + len(run)], tuple(map(line.piles.place_of, lower))
        return Purpose(kind, cards, later, landing_elsewhere=movers)
    purpose = first_use(line)
    prepared = now + len(purpose.moves)
    if purpose.moves and line.steps[prepared].onto:
        piles = Piles([list(column) for column in line.piles.columns])
        for move in line.moves[now:prepared]:
            piles.play(move)
        purpose = replace(purpose, then=_of_tableau_move(line, piles, prepared))
    return replace(purpose, must_move=_core(board, line.piles.place_of(line.steps[now].card)))


def first_use(line: Line) -> Purpose:
    """Of the line's next move, a tableau move, without looking beyond what it prepares."""
    return _of_tableau_move(line, line.piles, line.made)


def purpose_of_loss(board: Board) -> Purpose:
    card = Deadlock(board).culprit()
    if not card:
        return Purpose(PurposeKind.DEAD_ENDS)
    return Purpose(PurposeKind.STUCK, (card, card.beneath))


def _run(line: Line, index: int) -> list[Place]:
    """The cards that go up one after another, from a step on."""
    return [step.card for step in takewhile(lambda step: not step.onto, line.steps[index:])]


def _of_tableau_move(line: Line, piles: Piles[Place], index: int) -> Purpose:
    """Finds the first later step that could not be made without this one, which `piles` await."""
    move, where = line.moves[index], line.piles.place_of
    column = piles.columns[move.column - 1]
    staying, leaving = column[: -move.count], column[-move.count :]
    spot = staying[-1]
    for later in range(index + 1, len(line.steps)):
        card, onto = step = line.steps[later]
        if onto == spot and spot.place:
            purpose = Purpose(PurposeKind.LANDING, (where(spot), where(card)))
        elif onto == spot:
            purpose = Purpose(PurposeKind.EMPTIES, (where(card),), column=spot.column)
        elif onto and (
            (card in staying and onto in leaving) or (card in leaving and onto in staying)
        ):
            purpose = Purpose(PurposeKind.PARTS, (where(onto), where(card)))
        elif step != Step(spot, None):
            continue
        elif later > index + 1:
            purpose = Purpose(PurposeKind.UNCOVERS, (where(spot),))
        else:
            run = _run(line, later)
            return Purpose(
                PurposeKind.FREES, tuple(map(where, run)), line.moves[later : later + len(run)]
            )
        return replace(purpose, moves=line.moves[index + 1 : later + 1])
    return Purpose(PurposeKind.BUILDS, tuple(where(card) for card in line.steps[index] if card))


def _core(board: Board, card: Place) -> tuple[Place, ...]:
    """A card and its copies, if each lies on a lower rank.

    The last of them goes up only after every lower card, so it has to move off that one first.
    """
    rank = board.rank_at(card)
    copies = sorted(board.places_of(rank), key=lambda copy: copy != card)
    is_core = all(copy.place > 1 and board.rank_at(copy.beneath) < rank for copy in copies)
    return tuple(copies) if is_core else ()


def purpose_unseen(board: Board, plan: Sequence[Move]) -> Purpose:
    """Of the first move of a face-down plan, which ends at the latest when a card turns up."""
    if not plan:
        return Purpose(PurposeKind.DEAD_ENDS)
    first = plan[0]
    if turns_up(board, first):
        return _turning_up(board, first)
    if is_safe_play(board, first):
        return Purpose(PurposeKind.PLAYS, (board.top_of(first.column),))
    if any(move.is_take_back for move in plan):
        purpose = Purpose(PurposeKind.PREPARES, moves=tuple(plan[1:]))
    else:
        purpose = first_use(Line(board, plan))
    if purpose.kind is PurposeKind.BUILDS:
        beneath = Place(first.column, len(board.columns[first.column - 1]) - first.count)
        if not beneath.place:
            return Purpose(PurposeKind.EMPTIES, column=first.column)
        return Purpose(PurposeKind.UNCOVERS, (beneath,))
    *before, last = first, *purpose.moves
    is_turning = turns_up(play_all(board, before), last)
    return replace(purpose, then=_turning_up(board, last) if is_turning else None)


def _turning_up(board: Board, move: Move) -> Purpose:
    hidden = Place(move.column, board.columns[move.column - 1].count(HIDDEN))
    return Purpose(PurposeKind.TURNS_UP, (hidden,))
