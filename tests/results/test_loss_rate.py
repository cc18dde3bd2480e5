"""The walk among lost deals, on games small enough to know the truth."""

import json
import random
from collections import Counter
from itertools import islice

import pytest
from scipy import stats

from results.loss_rate import estimate
from results.loss_rate.walker import Walker
from results.lost_family import Family
from tests.results.support import RESULTS, orders
from yukon_solver import Board
from yukon_solver.engine.bitboard import bitboard_of
from yukon_solver.engine.deadlocks import is_deadlocked
from yukon_solver.game.deadlock import Deadlock

QUICK = estimate.Effort(samples=2000, stride=200, excursions=2, excursion_steps=10_000)


def is_lost(deal, game):
    """By the plain rules, which have to be kept out of the columns that a small game lacks."""
    columns = [[rank + 13 - game.ranks for rank in column] for column in deal]
    waiting = [Board(columns + [[]] * (7 - len(deal)))]
    seen = set(waiting)
    while waiting:
        board = waiting.pop()
        if not board.cards_left:
            return False
        moves = [
            m for m in board.legal_moves() if m.target in ("foundation", *range(len(deal) + 1))
        ]
        fresh = {board.play(move) for move in moves} - seen
        seen |= fresh
        waiting += fresh
    return True


@pytest.mark.slow
def test_the_walk_visits_every_lost_deal_equally_often():
    game = Family(4, 2, (3, 5))
    deck = Counter(dict.fromkeys(range(1, 5), 2))
    deals = [tuple(tuple(islice(c, h)) for h in game.heights) for c in map(iter, orders(deck))]
    lost = {deal for deal in deals if is_lost(deal, game)}
    walker, deal, visits = Walker(game, "fair"), min(lost), Counter()
    for _ in range(60 * len(lost)):
        _, deal = walker.excursion(deal, 1000, 256)  # far apart, as the test below assumes
        visits[deal] += 1
    assert len(lost) > 20
    assert visits.keys() == lost
    assert stats.chisquare(list(visits.values())).pvalue > 0.01


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "deals"),
    [
        (Family(5, 2, (5, 5)), 20_000),
        (Family(6, 2, (1, 5, 6)), 600_000),
        (Family(7, 2, (1, 6, 7)), 400_000),
    ],
    ids=str,
)
def test_the_estimate_agrees_with_direct_sampling(game, deals):
    walks = [estimate.walk(game, n, QUICK, from_family=n > 1) for n in range(6)]
    walked, sampled = estimate.loss_rate(game, walks), estimate.sampled_rate(game, deals)
    assert max(walked.low, sampled.low) < min(walked.high, sampled.high)
    assert max(walked.high / walked.low, sampled.high / sampled.low) < 2


def test_an_undecided_deal_is_never_walked_on():
    walker = Walker(Family(), "undecided")
    excursion, end = walker.excursion(Family().sample(walker.rng), 3000, 256)
    assert excursion.undecided > 100
    assert Deadlock(Board(end)).stuck or excursion.unlocked


@pytest.mark.slow
def test_the_whole_family_is_deadlocked():
    family, rng = Family(), random.Random(3)
    assert all(is_deadlocked(bitboard_of(Board(family.sample(rng)))) for _ in range(300))


def test_the_published_estimate_follows_from_its_walks_and_lies_between_the_bounds():
    found = json.loads((RESULTS / "loss_rate.json").read_text())
    share = estimate.mean_of([walk["family_share"] for walk in found["walks"]])
    rate = Family().size / Family().all_deals
    assert [
        found[key] * part / rate
        for key, part in zip(("estimate", "high", "low"), share, strict=True)
    ] == pytest.approx([1] * 3)
    assert rate < found["low"] < found["high"] < 9e-10
