"""The rules as clauses, for a SAT solver: can a position be won within so many tableau moves?

This file stands alone, so that it is all that a sceptic has to read. To trust "unsatisfiable",
check that any real win makes every clause true, with the variables meaning this:

    before(c, d)     card c reaches a foundation before card d
    gone(t, c)       c is on a foundation when tableau move t is made, counting moves from 0
    lifts(t, c)      move t picks up c, with the cards on it. A shorter win ends with idle moves.
    on(t, c, s)      after t moves, c lies on s; or it did when it went to a foundation
    column(t, s, k)  after t moves, going down from s by `on` ends at the base of column k
    moved(c)         some move lifts c
    at_least(c, n)   of the cards up to c, n or more are moved

Cards are numbered from 7. Numbers 0 to 6 are the columns' bases, which count as rank 14: a King
goes to an empty column just as any other card goes onto the next rank up. A *spot* is either.
A clause is a tuple of which one member must be true, and a minus sign means "not".
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations

BASES = range(7)
BASE_RANK = 14

Clauses = Iterator[tuple[int, ...]]


class Formula:
    def __init__(self, columns: Sequence[Sequence[int]], budget: int) -> None:
        """Columns are ranks from 1 to 13, bottom card first. Missing cards are on foundations."""
        self.budget, self.moves = budget, range(budget)
        self.numbers: dict[tuple[object, ...], int] = {}
        self.rank = dict.fromkeys(BASES, BASE_RANK)
        self.start: dict[int, int] = {}  # the spot that each card lies on at first
        for spot, column in enumerate(columns):
            for rank in column:
                card = len(self.rank)
                self.rank[card], self.start[card], spot = rank, spot, card
        self.cards = list(self.start)
        self.landings = {c: self.of_rank(self.rank[c] + 1) for c in self.cards}
        self.spots = {c: sorted({self.start[c], *self.landings[c]}) for c in self.cards}

    def of_rank(self, rank: int) -> list[int]:
        return [spot for spot in self.rank if self.rank[spot] == rank]

    def var(self, *name: object) -> int:
        return self.numbers.setdefault(name, len(self.numbers) + 1)

    def before(self, c: int, d: int) -> int:
        return self.var("before", c, d) if c < d else -self.var("before", d, c)

    def gone(self, t: int, c: int) -> int:
        return self.var("gone", t, c)

    def lifts(self, t: int, c: int) -> int:
        return self.var("lifts", t, c)

    def on(self, t: int, c: int, s: int) -> int:
        return self.var("on", t, c, s)

    def column(self, t: int, s: int, k: int) -> int:
        return self.var("column", t, s, k)


def cards_start_where_they_were_dealt(f: Formula) -> Clauses:
    for c in f.cards:
        for s in f.spots[c]:
            yield (f.on(0, c, s) if s == f.start[c] else -f.on(0, c, s),)


def cards_go_up_one_after_another(f: Formula) -> Clauses:
    """No three cards each go up before the next, in a circle."""
    for a, b, c in combinations(f.cards, 3):
        yield -f.before(a, b), -f.before(b, c), -f.before(c, a)
        yield -f.before(b, a), -f.before(c, b), -f.before(a, c)


def a_foundation_must_show_the_rank_below(f: Formula) -> Clauses:
    """One does just when the columns hold more cards of a rank than of the rank below.

    So if n cards of the rank below go up after c, then at least n other cards of its rank do.
    """
    for c in f.cards:
        lower = f.of_rank(f.rank[c] - 1)
        twins = [d for d in f.of_rank(f.rank[c]) if d != c]
        for n in range(1, len(lower) + 1):
            for later in combinations(lower, n):
                # If n twins are later, then any choice of all but n - 1 of them has a later one.
                for some in combinations(twins, len(twins) - n + 1):
                    yield *(-f.before(c, d) for d in later), *(f.before(c, d) for d in some)


def only_a_top_card_goes_up(f: Formula) -> Clauses:
    """A card is not gone while another lies on it, at any move or after the last."""
    for c in f.cards:
        for s in f.spots[c]:
            if s not in BASES:
                for t in f.moves:
                    yield -f.on(t, c, s), -f.gone(t, s), f.gone(t, c)
                yield -f.on(f.budget, c, s), f.before(c, s)


def no_card_comes_back(f: Formula) -> Clauses:
    for t, next_t in pairwise(f.moves):
        for c in f.cards:
            yield -f.gone(t, c), f.gone(next_t, c)


def gone_cards_went_up_before_the_others(f: Formula) -> Clauses:
    for t in f.moves:
        for c, d in permutations(f.cards, 2):
            yield -f.gone(t, c), f.gone(t, d), f.before(c, d)


def a_move_lifts_at_most_one_card_from_a_column(f: Formula) -> Clauses:
    for t in f.moves:
        for c, d in combinations(f.cards, 2):
            yield -f.lifts(t, c), -f.lifts(t, d)
        for c in f.cards:
            yield -f.lifts(t, c), -f.gone(t, c)


def a_lifted_card_lands_on_the_next_rank_up(f: Formula) -> Clauses:
    for t in f.moves:
        for c in f.cards:
            yield -f.lifts(t, c), *(f.on(t + 1, c, s) for s in f.landings[c])


def other_cards_stay_on_their_spots(f: Formula) -> Clauses:
    for t in f.moves:
        for c in f.cards:
            for s in f.spots[c]:
                yield f.lifts(t, c), -f.on(t, c, s), f.on(t + 1, c, s)
                yield f.lifts(t, c), f.on(t, c, s), -f.on(t + 1, c, s)


def a_landing_is_a_top_card_or_an_empty_column(f: Formula) -> Clauses:
    """It is not gone, and any card that lay on it is."""
    for t in f.moves:
        for c in f.cards:
            for s in f.landings[c]:
                not_this_move = -f.lifts(t, c), -f.on(t + 1, c, s)
                if s not in BASES:
                    yield *not_this_move, -f.gone(t, s)
                for d in f.cards:
                    if s in f.spots[d]:
                        yield *not_this_move, -f.on(t, d, s), f.gone(t, d)


def a_card_is_in_the_column_of_its_spot(f: Formula) -> Clauses:
    for t in f.moves:
        for k in BASES:
            yield (f.column(t, k, k),)
            for c in f.cards:
                for s in f.spots[c]:
                    yield -f.on(t, c, s), -f.column(t, s, k), f.column(t, c, k)


def a_landing_is_in_another_column(f: Formula) -> Clauses:
    for t in f.moves:
        for c in f.cards:
            for s in f.landings[c]:
                for k in BASES:
                    yield -f.lifts(t, c), -f.on(t + 1, c, s), -f.column(t, c, k), -f.column(t, s, k)


def a_card_lies_on_one_spot(f: Formula) -> Clauses:
    for t in f.moves:
        for c in f.cards:
            yield tuple(f.on(t + 1, c, s) for s in f.spots[c])
            for s, u in combinations(f.spots[c], 2):
                yield -f.on(t + 1, c, s), -f.on(t + 1, c, u)


def no_more_cards_move_than_there_are_moves(f: Formula) -> Clauses:
    """This follows from the rest, but a solver would take very long to see it."""
    for c in f.cards:
        moved = f.var("moved", c)
        yield moved, f.on(f.budget, c, f.start[c])
        yield -moved, *(f.lifts(t, c) for t in f.moves)
        yield from ((moved, -f.lifts(t, c)) for t in f.moves)
        yield -moved, f.var("at_least", c, 1)
        for n in range(1, f.budget + 1):
            yield -f.var("at_least", c - 1, n), f.var("at_least", c, n)
            yield -f.var("at_least", c - 1, n), -moved, f.var("at_least", c, n + 1)
        yield (-f.var("at_least", c, f.budget + 1),)


RULES = (
    cards_start_where_they_were_dealt,
    cards_go_up_one_after_another,
    a_foundation_must_show_the_rank_below,
    only_a_top_card_goes_up,
    no_card_comes_back,
    gone_cards_went_up_before_the_others,
    a_move_lifts_at_most_one_card_from_a_column,
    a_lifted_card_lands_on_the_next_rank_up,
    other_cards_stay_on_their_spots,
    a_landing_is_a_top_card_or_an_empty_column,
    a_card_is_in_the_column_of_its_spot,
    a_landing_is_in_another_column,
    a_card_lies_on_one_spot,
    no_more_cards_move_than_there_are_moves,
)


def clauses(f: Formula) -> list[tuple[int, ...]]:
    return [clause for rule in RULES for clause in rule(f)]


def dimacs(f: Formula) -> str:
    lines = [" ".join(map(str, (*clause, 0))) for clause in clauses(f)]
    return "\n".join([f"p cnf {len(f.numbers)} {len(lines)}", *lines])
