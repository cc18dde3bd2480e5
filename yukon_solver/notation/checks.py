"""Whether a layout is a board of this game, and if not, why."""

import re
from collections import Counter
from itertools import chain

from yukon_solver import deck
from yukon_solver.deck import COLUMNS, COPIES, DECK_SIZE, HIDDEN, RANKS, Columns, foundation_names
from yukon_solver.errors import InputError, quoted
from yukon_solver.notation.cards import FACE_UP_ONLY
from yukon_solver.notation.layouts import grids
from yukon_solver.notation.layouts.model import Layout
from yukon_solver.notation.lines import Line

HOW_TO_WRITE = "write each column on a line of its own, or put / between the columns"
VISIBLE_HEIGHTS = [1, 5, 5, 5, 5, 5, 5]  # of a deal whose other cards are face down
TOP_FIRST = re.compile(
    r"top(most)?[- ]?(cards?)?( is| are| listed| comes?)? (first|(on|at) (the )?left)|revers"
    r"|first card is (the |on )?top|bottom (cards? )?last|right to left|upside|backward",
    re.IGNORECASE,
)
DOWNWARD = re.compile(r"top[- ]?(to|->?)[- ]?bottom|top[- ]down|from (the )?top", re.IGNORECASE)


def check_cards(layout: Layout) -> None:
    board, heights = layout.columns, [len(column) for column in layout.cards]
    if sum(heights) and (len(board) == 1 or (not layout.frame and max(heights) == DECK_SIZE)):
        raise InputError(f"these are {sum(heights)} cards with no column breaks; {HOW_TO_WRITE}")
    if HIDDEN in chain(*board):
        raise InputError(f"some cards are face-down, but {FACE_UP_ONLY}")
    if heights == VISIBLE_HEIGHTS and layout.foundations is None:
        raise InputError(f"the columns' heights show face-down cards left out, but {FACE_UP_ONLY}")
    if len(board) != COLUMNS:
        advice = "write - for an empty column" if len(board) < COLUMNS else "remove what is extra"
        raise InputError(f"{grids.wrong_count(len(board))}; {deck.count_fault(board) or advice}")
    deck.check_counts(board)
    if layout.foundations is not None:
        _check_foundations(board, layout.foundations)


def _check_foundations(board: Columns, stated: list[int]) -> None:
    """They may be stated by their top cards, or by all of their cards."""
    tops = deck.foundation_tops(stated)
    whole_deck = Counter(chain(*board, filter(None, stated))) == dict.fromkeys(RANKS, COPIES)
    if tops != deck.foundations_of(board) and not whole_deck:
        raise InputError(
            f"the stated foundations ({foundation_names(tops)}) do not match the cards missing "
            f"from the columns, which make them {foundation_names(deck.foundations_of(board))}"
        )


def check_direction(layout: Layout, notes: list[Line]) -> None:
    turned = tuple(column[::-1] for column in layout.columns)
    for note in notes if turned != layout.columns else ():
        downward = DOWNWARD.search(note.text) and layout.kind != grids.GRID
        if downward or TOP_FIRST.search(note.text):
            raise InputError(
                f"{note.place}: {quoted(note.text.strip(), 60)} may turn the columns round. They "
                f"are read from the buried card to the free one: if yours are, remove that note; "
                f"if not, give {deck.one_line(turned)}"
            )


def check_one_suit(layout: Layout) -> None:
    suits = {card.suit for column in layout.cards for card in column if card.suit}
    if len(suits) > 1:
        raise InputError(
            f"the cards are in {len(suits)} suits: this looks like standard Yukon, where the "
            "answer would not hold; --ignore-suits reads it as one suit"
        )
