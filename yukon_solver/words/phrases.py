"""Numbers and ranks in words."""

from collections.abc import Sequence

LONG_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def between(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def card_name(rank: int) -> str:
    """A rank as it is spoken."""
    return LONG_NAMES.get(rank, str(rank))
