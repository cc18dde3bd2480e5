"""Labels of columns and rows. Whatever its form, a run that counts up is labels."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from yukon_solver.deck import COLUMNS

NOUN = r"(?:column|col\.?|pile|stack|tableau|tab|cascade|row)"
WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
NUMBER_OF = {name: n for names in (WORDS, "abcdefg") for n, name in enumerate(names, 1)}
LABEL = re.compile(
    rf"""[\s"'|,;*_`>•+-]{{0,40}}                              # bullets and markup
    (?: (?P<noun>{NOUN})[ _#]{{0,3}} | (?P<mark>[\#(\[ctpr]) )?  # the start of Pile 1, C1 or [1]
    (?P<name> \d\d?(?![\d♠♥♦♣]) | {"|".join(WORDS)} | (?<![a-z])[a-g] )
    (?: \.0 | (?P<ordinal>st|nd|rd|th) )?                      # a spreadsheet's 1.0, or 1st
    (?: \ (?P<noun_after>{NOUN}) )? (?!\w) (?: \ ?\(\d\d?\ cards?\) )?
    [*_`"']{{0,2}} \ ? (?P<closing> [\])]:? | [:=] | \.(?!\d) )? [*_`"']{{0,2}}""",
    re.IGNORECASE | re.VERBOSE,
)
BULLET = re.compile(r"\s*(?:[:*•]|[-+](?= +\S))")
DASH = re.compile(r" {0,9}(?:-+>?|=>|>)(?=\s)")  # or an arrow, between a label and its cards


class Label(NamedTuple):
    number: int
    end: int
    is_plain: bool  # nothing but its place in a run shows that it is no card
    names_row: bool


def label_at(text: str, start: int = 0) -> Label | None:
    if not (found := LABEL.match(text, start)):
        return None
    name, mark, closing = found["name"].lower(), found["mark"] or "", found["closing"] or ""
    noun = found["noun"] or found["noun_after"] or ""
    if not name.isdigit() and not noun and closing in ("", ".", "="):
        return None  # an Ace, or a word of a sentence
    is_plain = not (noun or found["ordinal"] or closing.strip("]")) and mark.lower() in "[ct"
    names_row = (noun or mark).lower() in ("row", "r")
    return Label(NUMBER_OF.get(name) or int(name), found.end(), is_plain, names_row)


def counts_up(numbers: Sequence[int | None]) -> bool:
    return any(list(numbers) == list(range(start, start + len(numbers))) for start in (0, 1))


def without_label(text: str) -> str:
    """For telling lines of cards from prose: any label is dropped, in a run or not."""
    if label := label_at(text):
        return text[label.end :]
    return BULLET.sub("", text, count=1) if BULLET.match(text) else text


def heading_number(cell: str) -> int | None:
    """The number of a cell that is nothing but a label."""
    cell = cell.strip(" *_`")
    label = label_at(f"{cell}:" if len(cell) == 1 and cell.isalpha() else cell)
    return label.number if label and label.end >= len(cell) else None


def header_start(cells: Sequence[str]) -> int | None:
    """Where seven cells count up, if the others hold no number."""
    numbers = [heading_number(cell) for cell in cells]
    numbered = [index for index, number in enumerate(numbers) if number is not None]
    if len(numbered) == COLUMNS and counts_up(numbers[numbered[0] : numbered[-1] + 1]):
        return numbered[0]
    return None
