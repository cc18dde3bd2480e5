"""What the tests of the study share."""

from collections import Counter

from tests.support import ROOT

RESULTS = ROOT / "results"


def orders(left):
    """Every distinct order of a multiset."""
    if not left.total():
        yield ()
    for rank in +left:
        yield from ((rank, *rest) for rest in orders(left - Counter([rank])))
