"""Sets of seeds as sorted lists of disjoint spans, each a first and a last seed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

Span = tuple[int, int]


def union(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for first, last in sorted(spans):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(joined[-1][1], last))
        else:
            joined.append((first, last))
    return joined


def add(spans: list[Span], new: Span) -> None:
    """`union` in place, without a pass over the spans that the new one does not touch."""
    low = bisect_left(spans, new[0] - 1, key=lambda span: span[1])
    high = bisect_right(spans, new[1] + 1, key=lambda span: span[0])
    spans[low:high] = union([*spans[low:high], new])


def around(spans: list[Span], number: int) -> Span:
    """The span that holds a number, which one must."""
    return spans[bisect_right(spans, number, key=lambda span: span[0]) - 1]


def of(numbers: Iterable[int]) -> list[Span]:
    if isinstance(numbers, range) and numbers:
        return [(numbers[0], numbers[-1])]
    return union((number, number) for number in numbers)


def contains(spans: list[Span], number: int) -> bool:
    after = bisect_right(spans, number, key=lambda span: span[0])
    return after > 0 and number <= spans[after - 1][1]


def subtract(spans: list[Span], taken: list[Span]) -> list[Span]:
    rest = []
    for first, last in spans:
        low = bisect_left(taken, first, key=lambda span: span[1])
        for start, end in taken[low : bisect_right(taken, last, key=lambda span: span[0])]:
            rest.append((first, start - 1))
            first = end + 1
        rest.append((first, last))
    return [(first, last) for first, last in rest if first <= last]


def intersect(spans: list[Span], others: list[Span]) -> list[Span]:
    return subtract(spans, subtract(spans, others))


def gaps(spans: list[Span]) -> list[Span]:
    return subtract([(spans[0][0], spans[-1][1])], spans) if spans else []


def size(spans: Iterable[Span]) -> int:
    return sum(last - first + 1 for first, last in spans)


def chunks(spans: Iterable[Span], length: int) -> Iterator[range]:
    """Cuts at the multiples of `length`, so a resumed run cuts in the same places."""
    for first, last in spans:
        while first <= last:
            end = min((first // length + 1) * length, last + 1)
            yield range(first, end)
            first = end
