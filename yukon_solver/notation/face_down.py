"""Boards with face-down cards. Each mark becomes a card's back, and the usual layouts read that."""

import re
from itertools import chain

from yukon_solver import deck
from yukon_solver.deck import COLUMNS, HIDDEN, Columns
from yukon_solver.errors import InputError
from yukon_solver.notation import checks
from yukon_solver.notation.boards import Check, read_layout
from yukon_solver.notation.cards import BACK, is_readable, read_cards
from yukon_solver.notation.files import plain
from yukon_solver.notation.json_boards import MIXED_CASE, is_json
from yukon_solver.notation.layouts.grids import wrong_count
from yukon_solver.notation.layouts.labels import label_at
from yukon_solver.notation.layouts.model import Layout

CARD = r"(?:10|[2-9ATJQK])[SHDC♠♥♦♣]?"
START, END = r"""(?<![^\s,;|/"'\[:])""", r"""(?![^\s,;|/"'\]+])"""
MARK = "[?X#*▒░█]"
RUN = re.compile(rf"{START}(?:{MARK}|{CARD})+{END}", re.IGNORECASE)
NAMED = re.compile(rf"<{CARD}>|{START}-{CARD}{END}", re.IGNORECASE)  # a face-down <7S> or -7
LOWER_CASE = re.compile(r'(?<=")\w{1,2}[shdc](?=")')  # as Solvitaire marks them
FOUNDATIONS = re.compile(r"(?<=/)([^/+\n]*)\+([^/\n\"]*)")  # after a one-line board


def read_face_down(
    text: str, *, ignore_suits: bool = False
) -> tuple[Columns, tuple[int, ...], tuple[str, ...]]:
    """The columns, the foundations, and notices."""
    layout, notices = _read(text, _check, ignore_suits)
    columns = layout.columns
    if HIDDEN in chain(*columns):
        return columns, deck.foundation_tops(layout.foundations or ()), notices
    missing = deck.missing_cards_notices(columns) if layout.foundations is None else ()
    return columns, deck.foundations_of(columns), (*notices, *missing)


def read_draft(text: str) -> tuple[Columns, tuple[int, ...]]:
    """Seven columns and any stated foundations, whether or not the cards add up."""

    def check(layout: Layout) -> None:
        if len(layout.cards) != COLUMNS:
            raise InputError(wrong_count(len(layout.cards)))

    layout, _ = _read(text, check, ignore_suits=False)
    return layout.columns, deck.foundation_tops(layout.foundations or ())


def _check(layout: Layout) -> None:
    if HIDDEN in chain(*layout.columns):
        deck.check_face_down(layout.columns, deck.foundation_tops(layout.foundations or ()))
    else:
        checks.check_cards(layout)


def _read(text: str, check: Check, ignore_suits: bool) -> tuple[Layout, tuple[str, ...]]:
    """A lone ?? or XX may be one card or two. At most one of those readings can add up."""
    text, stated, faults = plain(text), None, []
    if found := FOUNDATIONS.search(text):
        stated = [card.rank for card in read_cards(found[2], "the foundations after the +")]
        text = text[: found.end(1)] + text[found.end() :]

    def completed(layout: Layout) -> Layout:
        return layout if stated is None else layout._replace(foundations=stated)

    for marked in dict.fromkeys([_with_backs(text, pairs=True), _with_backs(text, pairs=False)]):
        try:
            layout, notices = read_layout(
                marked, lambda it: check(completed(it)), ignore_suits=ignore_suits
            )
            return completed(layout), notices
        except InputError as fault:
            faults.append(str(fault).replace(BACK, "X"))
    raise InputError(faults[0])


def _with_backs(text: str, *, pairs: bool) -> str:
    """Every cell keeps its width, so that a grid stays lined up."""
    if is_json(text) and MIXED_CASE.search(text):
        return LOWER_CASE.sub(BACK, text)

    def backs(run: re.Match[str]) -> str:
        marked = re.sub(MARK, BACK, run[0], flags=re.IGNORECASE)
        return f"{BACK} " if pairs and marked == 2 * BACK else marked

    lines = []
    for line in text.splitlines():
        label = label_at(line)
        start = label.end if label and not label.is_plain else 0
        cards = RUN.sub(backs, NAMED.sub(lambda it: BACK.center(len(it[0])), line[start:]))
        is_prose = "#" in line and not is_readable(cards) and not is_json(text)
        lines.append(line if is_prose else line[:start] + cards)
    return "\n".join(lines)
