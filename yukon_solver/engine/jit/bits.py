"""Machine operations that Python has no name for.

The Python here is each one's definition, and what runs outside kernels. Inside them, the portable
LLVM instruction of the same name in `compiler.py` stands in for it.
"""

from yukon_solver.engine.jit.kernels import inlined
from yukon_solver.engine.jit.records import Array

WORD = 2**64 - 1


def signed(number: int) -> int:
    """The 64-bit signed integer with the same low bits. This one is for Python alone."""
    return ((number + 2**63) & WORD) - 2**63


def count(mask: int) -> int:
    """How many bits are set."""
    return (mask & WORD).bit_count()


def first(mask: int) -> int:
    """The place of the lowest set bit; 64 if there is none."""
    return count(~mask & (mask - 1))


def last(mask: int) -> int:
    """The place of the highest set bit; -1 if there is none."""
    return (mask & WORD).bit_length() - 1


def wrapping_add(a: int, b: int) -> int:
    return signed(a + b)


def wrapping_multiply(a: int, b: int) -> int:
    return signed(a * b)


def shift_down(word: int, places: int) -> int:
    """Like `>>`, but filling with zeros."""
    return (word & WORD) >> places


def atomic_load(words: Array[int], at: int) -> int:
    return words[at]


def atomic_store(words: Array[int], at: int, value: int) -> None:
    words[at] = value


def compare_and_swap(words: Array[int], at: int, expected: int, value: int) -> int:
    """Store `value` if the word is `expected`. Returns what the word was."""
    found = words[at]
    if found == expected:
        words[at] = value
    return found


def prefetch(words: Array[int], at: int) -> None:
    """Start fetching an element from memory."""


def prefer_wide_vectors() -> None:
    """Let the calling function use 512-bit vectors if the processor has them."""


# Sets of places as bit masks, and the scrambling behind hashes and random draws.

EVERYTHING = -1
GOLDEN = signed(0x9E3779B97F4A7C15)
MIX_1 = signed(0xBF58476D1CE4E5B9)
MIX_2 = signed(0x94D049BB133111EB)


@inlined
def bit(place: int) -> int:
    return 1 << place


@inlined
def bit_at(word: int, place: int) -> int:
    """One bit of a word, as 0 or 1."""
    return (word >> place) & 1


@inlined
def lowest_bit(mask: int) -> int:
    return mask & -mask


@inlined
def below(place: int) -> int:
    """All places before this one."""
    return ~(EVERYTHING << place)


@inlined
def spread(word: int, place: int) -> int:
    """One bit of a word, copied to all 64."""
    return EVERYTHING if word & bit(place) else 0


@inlined
def fold(hashed: int, word: int) -> int:
    """A running hash with one more word in it."""
    product = wrapping_multiply(hashed ^ word, GOLDEN)
    return product ^ shift_down(product, 32)


@inlined
def draw_below(state: int, bound: int) -> int:
    """SplitMix64's draw for a state, scaled to 0..bound-1. The next state is GOLDEN further."""
    mixed = wrapping_multiply(state ^ shift_down(state, 30), MIX_1)
    mixed = wrapping_multiply(mixed ^ shift_down(mixed, 27), MIX_2)
    return shift_down(shift_down(mixed ^ shift_down(mixed, 31), 32) * bound, 32)
