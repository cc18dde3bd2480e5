"""Boards written a column at a time: all on one line, or a line each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from yukon_solver.deck import COLUMNS
from yukon_solver.errors import InputError, quoted
from yukon_solver.notation.cards import FACE_UP_ONLY, Card, cards_in, tokens
from yukon_solver.notation.layouts.labels import BULLET, DASH, Label, counts_up, label_at
from yukon_solver.notation.layouts.model import Frame, Layout
from yukon_solver.notation.lines import Line, filled

BY_LINES = "a column per line"
EMPTY_FIELD = re.compile(r"(?:^|[,;\t|]) *(?:\"\")?[,;\t|] *\"?\w")
BRACKETED_BENEATH = re.compile(r"\[\w{1,3}\][ ,]*\w")
LEADING_NUMBER = re.compile(r"\s*(\d+)\s+(?=\S+$)")


def one_line(lines: list[Line]) -> Iterator[Layout]:
    """Seven fields, perhaps with labels, or perhaps after the board's number in a list."""
    line, *others = filled(lines)
    if others:
        return
    label = label_at(line.text)
    text = line.text.strip().strip("\"'`")
    if label and not label.is_plain and not label_at(text, text.find("/") + 1 or len(text)):
        text = line.text[label.end :] if "/" in text else text
    for separator in ("/", "|", ";", "\t", ",", None):
        fields = text.split(separator)
        if len(fields) == COLUMNS or (separator == "/" and len(fields) > 1):
            break
    else:
        return
    frame = Frame.WHOLE if separator == "/" else Frame.NONE
    if counts_up([label and label.number for label in map(label_at, fields)]):
        yield from labelled([Line(line.number, field) for field in fields])
        return
    if separator == "/" and (number := LEADING_NUMBER.match(text)):
        cards = [line.cards(field) for field in text[number.end() :].split("/")]
        note = f"taking {quoted(number[1])} for the board's number, not for a card"
        yield Layout("a numbered board", cards, frame, (note,))
    yield Layout("one line", [line.cards(field) for field in fields], frame)


def labelled(lines: list[Line]) -> Iterator[Layout]:
    """Each column after its label, on the same line or on those below."""
    lines = filled(lines)
    labels = [label_at(line.text) for line in lines]
    if len(lines) > COLUMNS + 1 or not counts_up([label and label.number for label in labels]):
        labels = [label if label and not label.is_plain else None for label in labels]
    found = [label for label in labels if label]
    if not found or (len(lines) < COLUMNS - 1 and all(label.is_plain for label in found)):
        return
    if any(label.names_row for label in found):
        return
    tails = [line.text[label.end :] for line, label in zip(lines, labels, strict=True) if label]
    dashed = all(DASH.match(f"{tail} ") or not tail.strip() for tail in tails)
    rests = [_after(line, label, dashed) for line, label in zip(lines, labels, strict=True)]
    if len(lines) > len(found) == COLUMNS and labels[0]:
        starts = [index for index, label in enumerate(labels) if label]
        groups = [rests[start:end] for start, end in pairwise([*starts, len(lines)])]
        lines, labels = [lines[start] for start in starts], [*found]
    else:
        groups = [[rest] for rest in rests]
    cards = [[card for line in group for card in _column(line)] for group in groups]
    frame = Frame.WHOLE if all(labels) else Frame.NONE
    yield Layout(BY_LINES, _in_order(cards, lines, labels), frame)


def bare(lines: list[Line]) -> Iterator[Layout]:
    """Seven lines, perhaps with bullets. Blank ones count only if they make up the seven."""
    written = filled(lines)
    inner = lines[lines.index(written[0]) : lines.index(written[-1]) + 1]
    chosen = next((some for some in (inner, lines) if len(some) == COLUMNS), written)
    dashed = all(BULLET.match(line.text) or line.text.strip() == "-" for line in written)
    cards = [[] if line.is_blank else _column(_without_bullet(line, dashed)) for line in chosen]
    frame = Frame.WHOLE if all(line.text.lstrip()[:1] in ":*•" for line in written) else Frame.NONE
    blanks = ", ".join(str(line.number) for line in chosen if line.is_blank)
    note = f"taking blank lines for empty columns (line {blanks})"
    yield Layout(BY_LINES, cards, frame, (note,) if blanks else ())


def _after(line: Line, label: Label | None, dashed: bool) -> Line:
    if not label:
        return _without_bullet(line, dashed=False)
    dash = DASH.match(line.text, label.end) if dashed else None
    return Line(
        line.number, re.sub(r"^ *[,;|\t]", "", line.text[dash.end() if dash else label.end :])
    )


def _without_bullet(line: Line, dashed: bool) -> Line:
    bullet = BULLET.match(line.text)
    if bullet and (dashed or bullet[0].strip() in ":*•"):
        return Line(line.number, line.text[bullet.end() :])
    return line


def _column(line: Line) -> list[Card]:
    """A gap before a card belongs to a grid. A dash between every two cards is no gap."""
    if BRACKETED_BENEATH.search(line.text):
        raise InputError(f"{line.place}: brackets may mark face-down cards, but {FACE_UP_ONLY}")
    cards = line.cards()
    shape = "".join("c" if cards_in(token) else "-" for token in tokens(line.text))
    if EMPTY_FIELD.search(line.text) or not re.fullmatch("c*-*|c(-c)+", shape):
        raise InputError(f"{line.place} has a gap before a card, so it is not a column")
    return cards


def _in_order(
    cards: list[list[Card]], lines: list[Line], labels: list[Label | None]
) -> list[list[Card]]:
    numbers = [label and label.number for label in labels]
    start = 0 if 0 in numbers else 1
    if set(numbers) == set(range(start, start + len(cards))):
        return [cards[numbers.index(start + index)] for index in range(len(cards))]
    missing = set(range(start, start + COLUMNS)).difference(numbers)
    if len(cards) == COLUMNS - 1 and len(missing) == 1:
        raise InputError(
            f"column {missing.pop()} is missing; write - after its label if it is empty"
        )
    for expected, (line, number) in enumerate(zip(lines, numbers, strict=True), start):
        if len(cards) == COLUMNS and number not in (None, expected):
            raise InputError(f"{line.place}: column {expected} is labelled {number}")
    return cards
