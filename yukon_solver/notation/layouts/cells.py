"""Which column each cell of a grid is in."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from yukon_solver.deck import COLUMNS
from yukon_solver.errors import InputError, quoted
from yukon_solver.notation.cards import cards_in
from yukon_solver.notation.layouts.labels import NOUN, counts_up, header_start, heading_number
from yukon_solver.notation.lines import Line

CELL = re.compile(rf"(?:(?!row){NOUN} (?=\w))?[^\s\[\]!|]+", re.IGNORECASE)
ADD_HEADER = "put a row that counts 1 to 7 above the columns"
MARK_GAPS = "write - for each empty column and in each gap of a grid"
WIDEST_PITCH = 16

Row = dict[int, str]  # cells by column, from 0


class Cell(NamedTuple):
    start: int
    end: int
    text: str


def delimiter_of(lines: list[Line]) -> str | None:
    """A single bar only sets the row numbers apart."""
    least = {";": 1, ",": 1, "|": 2, "\t": 1}
    marks = (mark for mark in least if any(it.text.count(mark) >= least[mark] for it in lines))
    return next(marks, None)


def fields(line: Line, delimiter: str) -> list[str]:
    return next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=True), [])


def is_header(line: Line) -> bool:
    delimiter = delimiter_of([line])
    texts = fields(line, delimiter) if delimiter else [cell.text for cell in _cells(line)]
    return header_start(texts) is not None


def delimited(
    lines: list[Line], header: Line | None, delimiter: str, *, may_be_indented: bool
) -> Iterator[list[Row]]:
    """Without a header, every margin that leaves room for seven columns gives a reading."""
    table = [fields(line, delimiter) for line in lines]
    rows = [{n: text for n, text in enumerate(row) if text.strip()} for row in table]
    start = header_start(fields(header, delimiter)) if header else None
    lowest = min((index for row in rows for index in row), default=0)
    numbered = _are_row_numbers([row.get(lowest, "") for row in rows], lowest < (start or 0))
    if start is not None:
        margins = [start]
        numbered = numbered and lowest < start
    elif numbered:
        margins = [lowest + 1]
    else:
        width = max(map(len, table)) + (1 if may_be_indented else 0)
        margins = [*range(min(lowest, max(width - COLUMNS, 0)) + 1)]
        if delimiter == "|" and lowest and width > COLUMNS + 1:
            margins = [1]  # a frame
        highest = max((index for row in rows for index in row), default=0)
        margins = [margin for margin in margins if highest < margin + COLUMNS] or margins[-1:]
    for margin in margins:
        kept = ((it for it in row.items() if not numbered or it[0] != lowest) for row in rows)
        yield [{index - margin: text for index, text in row} for row in kept]


def lined_up(lines: list[Line], header: Line | None) -> Iterator[list[Row]]:
    """Every cell stands under one cell of the header, or else of the first row."""
    rows, guides = [_cells(line) for line in lines], _cells(header) if header else []
    start = header_start([guide.text for guide in guides]) or 0
    guides = guides[start : start + COLUMNS]
    firsts = [row[0] if row else Cell(0, 0, "") for row in rows]
    outside = bool(guides) and all(cell.end < guides[0].start for cell in firsts)
    if _are_row_numbers([cell.text for cell in firsts], outside or bool(start)):
        rows = [row[1:] for row in rows]
        indent = max(cell.end for cell in firsts) + 1
    else:
        indent = 0
    if all(len(row) == COLUMNS for row in rows) or _has_fillers_for_gaps(rows):
        yield [dict(enumerate(cell.text for cell in row)) for row in rows]
        return
    placed = [_under(guides or rows[0], *pair) for pair in zip(rows, lines, strict=True)]
    for numbering in _numberings(guides or rows[0], rows, indent):
        yield [{numbering[guide]: text for guide, text in row.items()} for row in placed]


def shifted(lines: list[Line]) -> list[Row] | None:
    """If no row is indented or marks its gaps, a way to stack them with some further right."""
    rows = [_cells(line) for line in lines]
    is_bare = all(len(cards_in(cell.text) or ()) == 1 for row in rows for cell in row)
    if (
        not is_bare
        or not rows
        or delimiter_of(lines) == "|"
        or not all(row and row[0].start == 0 for row in rows)
    ):
        return None
    is_padded = all(line.text.count("\t") >= COLUMNS - 1 for line in lines)
    if is_padded or _are_row_numbers([row[0].text for row in rows], is_outside=False):
        return None
    for pitch in range(2, WIDEST_PITCH + 1):
        stacks: list[list[Row]] = [[dict.fromkeys(range(COLUMNS), "")]]
        for row in rows:
            grown = ([*it, new] for it in stacks for new in _fitted(row, pitch, it[-1]))
            # All that matters of a stack is where its last row starts, and whether any is shifted.
            stacks = list({(min(it[-1]), any(map(min, it))): it for it in grown}.values())
        if moved := [stack[1:] for stack in stacks if any(map(min, stack))]:
            return moved[0]
    return None


def _fitted(row: list[Cell], pitch: int, above: Row) -> list[Row]:
    """Each way to put a row under another, if its cells start or end at multiples of the pitch."""
    for edges in ([it.start for it in row], [it.end - row[0].end for it in row]):
        if not any(edge % pitch for edge in edges):
            pairs = [(edge // pitch, cell.text) for edge, cell in zip(edges, row, strict=True)]
            ways = ({index + shift: text for index, text in pairs} for shift in above)
            return [way for way in ways if way.keys() <= above.keys()]
    return []


def _are_row_numbers(texts: list[str], is_outside: bool) -> bool:
    """A lone 1, or 1 over 2, could be cards."""
    numbers = [heading_number(text) if text.strip() not in "Aa" else None for text in texts]
    if is_outside and numbers and numbers[0] is not None:
        return numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return bool(texts) and counts_up(numbers) and (len(texts) > 2 or not cards_in(texts[0]))


def _has_fillers_for_gaps(rows: list[list[Cell]]) -> bool:
    """Then counting tells the columns, unless a wide space makes a gap of its own."""
    steps = {b.start - a.end for row in rows for a, b in pairwise(row)}
    has_filler = any(cards_in(cell.text) == () for row in rows for cell in row)
    return has_filler and steps == {1} and len({row[0].start for row in rows if row}) == 1


def _cells(line: Line) -> list[Cell]:
    return [Cell(*cell.span(), cell[0]) for cell in CELL.finditer(line.text.expandtabs())]


def _under(guides: list[Cell], row: list[Cell], line: Line) -> Row:
    placed: Row = {}
    for cell in row:
        near = [n for n, it in enumerate(guides) if cell.start < it.end and it.start < cell.end]
        near = near or [n for n, it in enumerate(guides) if cell.start == it.end]
        near = near or [
            n for n, it in enumerate(guides) if cell.end == it.start and guides[0].start
        ]
        if len(near) != 1 or near[0] in placed:
            raise InputError(f"{line.place}: {quoted(cell.text)} is not lined up under a column")
        placed[near[0]] = cell.text
    return placed


def _numberings(guides: list[Cell], rows: list[list[Cell]], indent: int) -> list[list[int]]:
    """Which columns the guides can stand for. With fewer than seven, only even spacing tells."""
    if len(guides) == COLUMNS:
        return [list(range(COLUMNS))]
    widest = max((cell.end - cell.start for row in rows for cell in row), default=1)
    found = []
    for edges in ([it.start - indent for it in guides], [it.end - 1 - indent for it in guides]):
        for pitch in range(widest + 1, WIDEST_PITCH + 1):
            numbering = [edge // pitch for edge in edges]
            even = len({edge % pitch for edge in edges}) == 1
            if even and numbering[-1] < COLUMNS and numbering not in found:
                found.append(numbering)
    if not found:
        raise InputError(f"the cards are not evenly spaced in seven columns; {ADD_HEADER}")
    return found
