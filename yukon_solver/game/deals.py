"""From a seed to its deal. The recipe is frozen: see docs/rules.md."""

from itertools import islice
from numbers import Integral

from yukon_solver.deck import COPIES, DEALT_HEIGHTS, DECK_SIZE, MAX_SEED, RANKS
from yukon_solver.errors import InputError
from yukon_solver.game.board import Board


def deal(seed: int) -> Board:
    """The deal of a seed from 0 to 2**64 - 1: the same on every platform and in every release."""
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    deck, state = list(RANKS) * COPIES, int(seed)
    for place in range(DECK_SIZE - 1, 0, -1):
        state = (state + 0x9E3779B97F4A7C15) & MAX_SEED  # SplitMix64
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MAX_SEED
        other = (((mixed ^ (mixed >> 31)) >> 32) * (place + 1)) >> 32
        deck[place], deck[other] = deck[other], deck[place]
    cards = iter(deck)
    return Board(tuple(tuple(islice(cards, height)) for height in DEALT_HEIGHTS))


def board_and_seed(start: Board | int) -> tuple[Board, int | None]:
    """What the library's functions take: a board, or the seed of one."""
    if isinstance(start, Board):
        return start, None
    if not isinstance(start, Integral):
        raise TypeError(f"expected a Board or a seed, not {type(start).__name__}")
    return deal(start), int(start)


def json_seed(seed: int | str | None) -> int | str | None:
    """JavaScript would round a larger number into another deal, so that is written as text."""
    return str(seed) if isinstance(seed, int) and seed > 2**53 - 1 else seed
