"""From a seed to its cards. The recipe is frozen: see docs/rules.md."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from yukon_solver.deck import COPIES, DEALT_HEIGHTS, DECK_SIZE, MAX_SEED, RANKS, Columns


def dealt_columns(seed: int) -> Columns:
    deck = list(RANKS) * COPIES
    for place, other in shuffle_swaps(seed):
        deck[place], deck[other] = deck[other], deck[place]
    cards = iter(deck)
    return tuple(tuple(islice(cards, height)) for height in DEALT_HEIGHTS)


def shuffle_swaps(state: Any) -> Iterator[tuple[int, Any]]:
    """The pairs of places that SplitMix64 swaps, for one seed or a `uint64` array of seeds."""
    for place in range(DECK_SIZE - 1, 0, -1):
        state = (state + 0x9E3779B97F4A7C15) & MAX_SEED
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MAX_SEED
        yield place, (((mixed ^ (mixed >> 31)) >> 32) * (place + 1)) >> 32
