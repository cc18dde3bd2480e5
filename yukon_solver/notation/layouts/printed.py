"""Finds the board in what our own commands print."""

import re
from itertools import takewhile

from yukon_solver.errors import InputError
from yukon_solver.notation.lines import Line

FRAME = re.compile(r"Foundations:[^\n]*\n +1 {4}2 {4}3 {4}4 {4}5 {4}6 {4}7\n +-{33}")
FRAME_LINES = 3
LATEST = re.compile(r"After move \d+:")  # as `verify` heads the position that a game has reached
SOLUTION = re.compile(r" *1\. Move ")  # `--steps` shows the start, and then each move's outcome


def board_among(lines: list[Line]) -> list[Line] | None:
    """The lines of the position that the text is about, if it is a command's output."""
    starts = [
        index
        for index, line in enumerate(lines)
        if line.text.startswith("Foundations:")
        and FRAME.fullmatch("\n".join(it.text for it in lines[index : index + FRAME_LINES]))
    ]
    if not starts:
        return None
    latest = [index for index in starts if index and LATEST.fullmatch(lines[index - 1].text)]
    if len(starts) > 1 and len(latest) != 1 and not any(SOLUTION.match(it.text) for it in lines):
        raise InputError(f"there are {len(starts)} boards; give one at a time")
    start = (latest or starts)[0]
    rows = takewhile(lambda line: line.text.strip(), lines[start + FRAME_LINES :])
    return [*lines[start : start + FRAME_LINES], *rows]
