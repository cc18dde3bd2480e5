"""Machine operations that Python has no name for.

The Python here is each one's definition, and what runs outside kernels. Inside them, the portable
LLVM instruction of the same name in `instructions.py` stands in for it.
"""

from yukon_solver.engine.runtime.records import Array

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
