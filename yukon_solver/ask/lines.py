"""From a line of input to the fields of a question, and back to JSON."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO, NoReturn

from yukon_solver.errors import InputError
from yukon_solver.notation.files import without_repeats

MOST_BYTES = 256_000
DEEPEST = 20
TOO_DEEP = f"the JSON is nested more than {DEEPEST} deep"


class Number(str):
    """As it was written, so that no seed or id is rounded."""


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """Those that are not blank. One that is too long is cut off just past the limit."""
    while line := stream.readline(MOST_BYTES + 1):
        if line.strip() or len(line) > MOST_BYTES:
            yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MOST_BYTES)


def fields_in(line: bytes) -> dict[str, Any]:
    if len(line) > MOST_BYTES:
        raise InputError(f"the line is longer than the limit of {MOST_BYTES:,} bytes")
    try:
        fields = json.loads(
            line,
            parse_int=Number,
            parse_float=Number,
            parse_constant=_refuse,
            object_pairs_hook=without_repeats,
        )
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError as error:
        raise InputError(f"the JSON is broken: {error}") from None
    if not isinstance(fields, dict):
        raise InputError('a question is an object, such as {"command": "hint", "seed": 1}')
    return fields


def as_json(value: Any, depth: int = 0) -> str:
    """The inverse of `fields_in`, for one field."""
    if depth > DEEPEST:
        raise InputError(TOO_DEEP)
    if isinstance(value, list):
        return f"[{', '.join(as_json(item, depth + 1) for item in value)}]"
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)}: {as_json(item, depth + 1)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return value if isinstance(value, Number) else json.dumps(value)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")
