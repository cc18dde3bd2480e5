"""Judges the cores that a search has learned, by a method that the engine does not use.

Some links can all be kept just when each of their cards can be given a foundation, a different one
for each copy of a rank, so that two rules make no cycle: on a foundation the lower card goes first,
and a card goes before the card beneath it. This backtracks over the foundations.
"""

from collections.abc import Iterator
from typing import Annotated

from yukon_solver.deck import COPIES, DECK_SIZE, KING
from yukon_solver.engine.jit import loader
from yukon_solver.engine.jit.bits import bit, count, first
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Record, array_of
from yukon_solver.engine.par.cores import WRITTEN, CoreLog
from yukon_solver.game.board import Board

TRUE, FALSE, UNDECIDED = range(3)
PATIENCE = 2000  # cards given a foundation
NAMES = 64
BASE = KING + 1

Link = tuple[int, int]  # a card and the card beneath it, by their places on the starting board


class Assignment(Record):
    unplaced: int
    card: int  # the one that is being tried on each foundation in turn
    untried: int
    piles: Annotated[Array[int], COPIES]  # the cards given to each foundation
    later: Annotated[Array[int], NAMES]  # for each card, all that must go up after it


class Court(Record):
    cards: int
    ranks: Array[int]
    tops: Array[int]  # of the foundations, at the start
    lower: Array[int]  # for each rank, the cards of all lower ranks
    trouble: Annotated[Array[int], NAMES]  # how often each card has fitted nowhere
    path: Annotated[Array[Assignment], DECK_SIZE + 1]


class Judge:
    def __init__(self, board: Board) -> None:
        loader.load([judge_links])
        self._ranks = [rank for column in board.columns for rank in (BASE, *column)]
        self._copies = [
            [name for name, found in enumerate(self._ranks) if found == rank]
            for rank in range(BASE + 1)
        ]
        lower = [sum(1 << name for it in self._copies[:rank] for name in it) for rank in range(16)]
        self._court = Court(
            ranks=array_of(self._ranks),
            tops=array_of(list(board.foundations)),
            lower=array_of(lower),
        )

    def cores_in(self, log: CoreLog) -> Iterator[list[Link]]:
        for number in range(1, len(log.cores)):
            if log.states[number] != WRITTEN:
                return
            core, links = log.cores[number], []
            cards = core.members
            while cards:
                card, cards = first(cards), cards & (cards - 1)
                if core.moved & bit(card):
                    copy = (core.on_copy_0 >> card & 1) + 2 * (core.on_copy_1 >> card & 1)
                    links.append((card, self._copies[self._ranks[card] + 1][copy]))
                else:
                    links.append((card, card - 1))
            yield links

    def verdict(self, links: list[Link]) -> int:
        """TRUE if no order of the plays keeps all these links, and FALSE if one does."""
        return judge_links(self._court, array_of([card for link in links for card in link]))


@kernel
def judge_links(court: Court, links: Array[int]) -> int:
    if not _begin(court, links):
        return TRUE
    depth = 0
    for _ in range(PATIENCE):
        if not court.path[depth].unplaced:
            return FALSE
        _choose_card(court, court.path[depth])
        while not court.path[depth].untried:
            if not depth:
                return TRUE
            depth -= 1
        state = court.path[depth]
        pile = first(state.untried)
        state.untried ^= bit(pile)
        depth += 1
        court.path[depth] = state
        _place(court, court.path[depth], state.card, pile)
    return UNDECIDED


@inlined
def _begin(court: Court, links: Array[int]) -> bool:
    """False if the links alone make a cycle."""
    state, court.cards = court.path[0], 0
    for place in range(len(links)):
        court.cards |= bit(links[place])
        state.later[links[place]], court.trouble[links[place]] = 0, 1
    for pile in range(COPIES):
        state.piles[pile] = 0
    state.unplaced = court.cards
    for place in range(0, len(links), 2):
        if state.later[links[place + 1]] & bit(links[place]):
            return False
        _order(court, state, bit(links[place]), bit(links[place + 1]))
    return True


@inlined
def _choose_card(court: Court, state: Assignment) -> None:
    """The card with the fewest foundations for the trouble that it has given."""
    cards, fewest, most_trouble = state.unplaced, COPIES + 1, 1
    while cards and fewest:
        card = first(cards)
        cards &= cards - 1
        piles = _fitting_piles(court, state, card)
        if count(piles) * most_trouble < fewest * court.trouble[card]:
            state.card, state.untried = card, piles
            fewest, most_trouble = count(piles), court.trouble[card]
    court.trouble[state.card] += fewest == 0


@inlined
def _fitting_piles(court: Court, state: Assignment, card: int) -> int:
    """Of foundations that are alike and have been given no card, only the first."""
    rank, piles = court.ranks[card], 0
    lower, higher = court.lower[rank], ~court.lower[rank + 1]
    for pile in range(COPIES):
        cards = state.piles[pile]
        is_spare = pile > 0 and not state.piles[pile - 1]
        if is_spare and court.tops[pile] == court.tops[pile - 1]:
            continue
        if court.tops[pile] >= rank or cards & ~lower & ~higher:
            continue
        if not state.later[card] & cards & lower and not _after(state, cards & higher) & bit(card):
            piles |= bit(pile)
    return piles


@inlined
def _place(court: Court, state: Assignment, card: int, pile: int) -> None:
    cards, lower = state.piles[pile], court.lower[court.ranks[card]]
    _order(court, state, cards & lower, bit(card))
    _order(court, state, bit(card), cards & ~lower)
    state.piles[pile] |= bit(card)
    state.unplaced ^= bit(card)


@inlined
def _order(court: Court, state: Assignment, earlier: int, later: int) -> None:
    """Some cards go up before some others. Keep `later` transitive."""
    later, cards = _after(state, later), court.cards
    while cards:
        card = first(cards)
        cards &= cards - 1
        if (state.later[card] | bit(card)) & earlier:
            state.later[card] |= later


@inlined
def _after(state: Assignment, cards: int) -> int:
    """These cards, and all that must go up after one of them."""
    found = cards
    while cards:
        found |= state.later[first(cards)]
        cards &= cards - 1
    return found
