"""The position as the search for par sees it: what lies on what.

A card is named by its place on the root's bitboard, and keeps that name when it moves. A card that
has not moved lies on the name before its own. One that has moved lies on the next rank up, so it
is enough to know on which copy. Here the Jack has just gone from the 10 to the second Queen:

    start      KTJ/Q/KQ////          now  KT/Q/KQJ////
    name       0 1 2 3 4 5 6 7 8
    rank       | K T J | Q | K Q
    left       0 1 1 1 0 1 0 1 1
    covered    1 1 0 0 1 0 1 1 1
    moved      0 0 0 1 0 0 0 0 0
    on_copy_0  0 0 0 1 0 0 0 0 0     the Jack lies on copy 1 of the Queens, named 8

A *spot* is a card or a base, seen as something to lie on. A *link* is a card's lying on a card.
"""

from collections.abc import Iterable
from itertools import accumulate, islice
from typing import Annotated, Final

from yukon_solver.deck import ACE, KING, RANKS
from yukon_solver.engine.bitboard import BASE, ranks_in_places
from yukon_solver.engine.codes import HOME, card_of, onto_of, step_of
from yukon_solver.engine.jit.bits import below, bit, bit_at, count, first, last, spread
from yukon_solver.engine.jit.kernels import inlined
from yukon_solver.engine.jit.records import Array, Byte, Index, Record, Short
from yukon_solver.game.board import Board
from yukon_solver.game.lines import Piles
from yukon_solver.game.rules import Move

PLACES: Final = 64
MOST_COPIES: Final = 8  # of a landing; there are seven bases
NO_CARD: Final = 63
UNLISTED: Final = -1


class Root(Record):
    """The starting board, which never changes during a search. Masks are sets of names."""

    cards: int
    bases: int
    kings: int
    linked: int  # the cards that start on another card
    blockers: int  # those that start on a lower rank
    ready: int  # those whose rank starts with a slot
    of_rank: Annotated[Array[int], KING + 1]
    same_rank: Annotated[Array[int], PLACES]
    rank_above: Annotated[Array[int], PLACES]  # for a King, the bases
    rank_below: Annotated[Array[int], PLACES]
    all_below: Annotated[Array[int], PLACES]  # every card of a lower rank
    copy_number: Annotated[Array[Byte], PLACES]
    landing: Annotated[Array[Byte], PLACES * MOST_COPIES]  # by card and copy number


class Node(Record):
    """A position, then what the search that holds it knows and has left to try."""

    left: int
    covered: int
    moved: int  # ever, even if played since
    on_copy_0: int  # three bit planes of the copy number that each moved card last lay on
    on_copy_1: int
    on_copy_2: int
    ready: int  # cards whose rank has a slot
    lowest: int  # cards of the lowest rank left

    asleep: int  # tops that were passed over for a foundation
    movable: int  # no win within the budget moves any other card
    chain: int  # the goal and the landings of the chain in progress; empty between chains
    untried: int
    deferred: int  # choices that another thread was busy with
    sets_at: Index  # where its sets are
    sets_end: Index
    seen: Short  # the last core that they have met, or UNLISTED if it has no sets
    budget: Short  # tableau moves to spare
    goal: Byte  # the card that the chain in progress digs for
    lifted: Byte  # the card that the chain must land next, or NO_CARD
    landed: Byte  # the card that the choice before it put down, or NO_CARD
    choice: Byte  # the one being searched; in a new node, the one that led to it
    relinked: bool  # whether the cores have yet to see its latest move
    loose: bool  # whether a set has a move to spare
    opened: bool  # whether its choices have been listed
    second_pass: bool  # whether it has come back to the choices that it deferred


@inlined
def _copy_under(node: Node, card: int) -> int:
    """Which copy of its landing a moved card lies on."""
    low = bit_at(node.on_copy_0, card) + 2 * bit_at(node.on_copy_1, card)
    return low + 4 * bit_at(node.on_copy_2, card)


@inlined
def support(root: Root, node: Node, card: int) -> int:
    """What a card lies on, or lay on when it was played."""
    if not node.moved & bit(card):
        return card - 1
    return root.landing[card * MOST_COPIES + _copy_under(node, card)]


@inlined
def cover(root: Root, node: Node, spot: int) -> int:
    """The card that lies on a covered spot."""
    if node.left & ~node.moved & bit(spot + 1):
        return spot + 1
    copy = root.copy_number[spot]
    differ = (node.on_copy_0 ^ spread(copy, 0)) | (node.on_copy_1 ^ spread(copy, 1))
    differ |= node.on_copy_2 ^ spread(copy, 2)
    return first(root.rank_below[spot] & node.left & node.moved & ~differ)


@inlined
def _stretch_start(root: Root, node: Node, card: int) -> int:
    """The lowest card of the unbroken starting stretch that a card is part of."""
    return last((node.moved | ~root.linked) & below(card + 1))


@inlined
def pile_under(root: Root, node: Node, spot: int) -> int:
    """A spot and all that is beneath it, with the base. From a ring, it is the ring: no base."""
    pile = 0
    while root.cards & ~pile & bit(spot):
        start = _stretch_start(root, node, spot)
        pile |= below(spot + 1) ^ below(start)
        spot = support(root, node, start)
    return pile | bit(spot)


@inlined
def landings(root: Root, node: Node, card: int) -> int:
    """The spots of the next rank up, covered or not. One empty column stands for them all."""
    empty = root.bases & ~node.covered
    spare_columns = empty & (empty - 1)
    return root.rank_above[card] & (node.left | root.bases) & ~spare_columns


@inlined
def kings_on_bases(root: Root, node: Node) -> int:
    return root.kings & (node.moved | ~root.linked)


@inlined
def put(root: Root, node: Node, card: int, onto: int) -> None:
    """Lay a card on a spot. The caller says what becomes of the spot that it left."""
    copy, mask = root.copy_number[onto], bit(card)
    node.on_copy_0 = (node.on_copy_0 & ~mask) | (spread(copy, 0) & mask)
    node.on_copy_1 = (node.on_copy_1 & ~mask) | (spread(copy, 1) & mask)
    node.on_copy_2 = (node.on_copy_2 & ~mask) | (spread(copy, 2) & mask)
    node.moved |= mask
    node.covered |= bit(onto)
    node.asleep &= ~bit(onto)


@inlined
def play(root: Root, node: Node, card: int) -> None:
    """Send a card to a foundation."""
    node.covered &= ~bit(support(root, node, card))
    node.left ^= bit(card)
    copies = root.same_rank[card] & node.left
    out_of_slots = copies if count(copies) == count(root.rank_below[card] & node.left) else 0
    node.ready = ((node.ready & ~out_of_slots) | root.rank_above[card]) & node.left
    node.asleep &= ~out_of_slots
    node.lowest = (node.lowest if copies else root.rank_above[card]) & node.left


@inlined
def make_step(root: Root, node: Node, step: int) -> None:
    """Make one move of the real game, and pay for it."""
    card, onto = card_of(step), onto_of(step)
    if onto == HOME:
        play(root, node, card)
    else:
        node.covered &= ~bit(support(root, node, card))
        put(root, node, card, onto)
        node.budget -= 1


@inlined
def is_real(root: Root, node: Node, line: Array[int], start: int, end: int) -> bool:
    """Whether each card of a relaxed line lands on another column's top. Plays it on `node`."""
    for index in range(start, end):
        card, onto = card_of(line[index]), onto_of(line[index])
        if onto != HOME:
            on_itself = pile_under(root, node, onto) & bit(card)
            if on_itself or node.covered & bit(onto):
                return False
        make_step(root, node, line[index])
    return True


# Between boards and moves on one side, and the names of the search for par on the other.


def links_of(board: Board) -> tuple[Root, Node]:
    """The starting position of a search for par."""
    ranks = ranks_in_places(board)
    names: list[list[int]] = [[] for _ in range(BASE + 2)]
    masks, copy_numbers = [0] * (BASE + 2), []
    for name, rank in enumerate(ranks):
        copy_numbers.append(len(names[rank]))
        names[rank].append(name)
        masks[rank] |= 1 << name
    up_to = list(accumulate(masks))
    cards, size = up_to[KING], len(ranks)

    root = Root(cards=cards, bases=masks[BASE], kings=masks[KING], linked=cards & (cards << 1))
    root.blockers = sum(masks[rank] & (up_to[rank - 1] << 1) for rank in range(ACE, BASE))
    root.ready = sum(masks[rank] for rank in RANKS if len(names[rank]) > len(names[rank - 1]))
    root.of_rank[:] = masks[:BASE]
    root.same_rank[:size] = [masks[rank] for rank in ranks]
    root.rank_above[:size] = [masks[rank + 1] for rank in ranks]
    root.rank_below[:size] = [masks[rank - 1] for rank in ranks]
    root.all_below[:size] = [up_to[rank - 1] for rank in ranks]
    root.copy_number[:size] = copy_numbers
    padded = [bytes(copies).ljust(MOST_COPIES, b"\0") for copies in names]
    landings = b"".join([padded[rank + 1] for rank in ranks]).ljust(PLACES * MOST_COPIES, b"\0")
    root.landing = type(root.landing).from_buffer_copy(landings)  # type: ignore[attr-defined]

    lowest = next((mask for mask in masks[:BASE] if mask), 0)
    return root, Node(left=cards, covered=cards >> 1, ready=root.ready, lowest=lowest)


def steps_of(board: Board, moves: Iterable[Move]) -> list[int]:
    return list(map(Names(board).step, moves))


def moves_of(board: Board, steps: Iterable[int]) -> tuple[Move, ...]:
    return tuple(map(Names(board).move, steps))


class Names:
    """Follows the cards of a root through a game, and turns its moves into steps or back."""

    def __init__(self, board: Board) -> None:
        names = iter(range(PLACES))
        self._piles = Piles([[*islice(names, len(column) + 1)] for column in board.columns])

    def step(self, move: Move) -> int:
        card, onto = self._piles.play(move)
        return step_of(card, HOME if onto is None else onto)

    def move(self, step: int) -> Move:
        return self._piles.make(card_of(step), None if onto_of(step) == HOME else onto_of(step))

    def __copy__(self) -> "Names":
        other = object.__new__(Names)
        other._piles = Piles([list(column) for column in self._piles.columns])
        return other
