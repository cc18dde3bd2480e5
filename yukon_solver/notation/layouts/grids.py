"""Boards written as they lie on the table, a row to a line."""

from collections.abc import Iterator

from yukon_solver.deck import COLUMNS
from yukon_solver.errors import InputError, quoted
from yukon_solver.notation.cards import Card, cards_in
from yukon_solver.notation.layouts import cells
from yukon_solver.notation.layouts.cells import ADD_HEADER, Row
from yukon_solver.notation.layouts.model import Frame, Layout
from yukon_solver.notation.lines import Line, filled

GRID = "a grid"
STRIPPED = "a grid whose rows lost their leading spaces"
AS_GRID = "reading the text as a grid: each line is a row across the columns"


def grid(lines: list[Line]) -> Iterator[Layout]:
    """Cells between delimiters or lined up, perhaps under a header and beside row numbers."""
    header, rows = _header_and_rows(lines)
    if delimiter := cells.delimiter_of([header] if header else rows):
        above = lines[: lines.index(header or rows[0])]
        below_empty_row = any(delimiter in line.text for line in above)
        readings = cells.delimited(rows, header, delimiter, may_be_indented=below_empty_row)
    else:
        readings = cells.lined_up(rows, header)
    for reading in readings:
        cards = _stacked(reading, rows)
        if header:
            yield Layout(GRID, cards, Frame.TOP)
        else:
            _check_is_no_list(reading, rows)
            yield Layout(GRID, cards, Frame.NONE, (AS_GRID,))


def stripped_grid(lines: list[Line]) -> Iterator[Layout]:
    """Pasting can strip leading spaces. This is one other way in which such rows fit, if any."""
    _, rows = _header_and_rows(lines)
    if reading := cells.shifted(rows):
        yield Layout(STRIPPED, _stacked(reading, rows))


def _header_and_rows(lines: list[Line]) -> tuple[Line | None, list[Line]]:
    first, *rest = filled(lines)
    return (first, rest) if cells.is_header(first) else (None, [first, *rest])


def _stacked(rows: list[Row], lines: list[Line]) -> list[list[Card]]:
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for height, (row, line) in enumerate(zip(rows, lines, strict=True)):
        written = [(index, text) for index, text in row.items() if line.cards(text)]
        if len(row) == 1 and not written:
            raise InputError(f"{line.place} is an empty column, not a row")
        for index, text in written:
            if len(line.cards(text)) > 1:
                raise InputError(f"{line.place}: the cell {quoted(text)} holds more than one card")
            if index not in range(COLUMNS):
                raise InputError(f"{line.place}: {quoted(text)} lies outside the seven columns")
            if len(columns[index]) < height:
                raise InputError(f"{line.place}: column {index + 1} has a gap above {quoted(text)}")
            columns[index] += line.cards(text)
    return columns


def _check_is_no_list(rows: list[Row], lines: list[Line]) -> None:
    """Without a gap anywhere, six or eight lines are likelier a miscounted list of columns."""
    gapless = all(sorted(row) == list(range(len(row))) for row in rows)
    padded = any(line.text.rstrip(' "')[-1] in ",;\t" for line in lines)
    padded |= any(cards_in(text.strip()) == () for row in rows for text in row.values())
    wide = len(rows[0]) >= COLUMNS - 2 and len(rows) > COLUMNS - 2
    if gapless and not padded and len(rows) != COLUMNS and (wide or abs(len(rows) - COLUMNS) == 1):
        raise InputError(f"{wrong_count(len(rows))}; if the lines are rows, {ADD_HEADER}")


def wrong_count(columns: int) -> str:
    words = "no one two three four five six seven eight nine ten"
    return f"there are {dict(enumerate(words.split())).get(columns, columns)} columns, not seven"
