"""Sets the notes and the stated foundations of a text apart from the lines of its board."""

import re
from dataclasses import dataclass, field

from yukon_solver.deck import COLUMNS
from yukon_solver.errors import InputError, quoted
from yukon_solver.notation.cards import cards_in, is_prose, is_readable, tokens
from yukon_solver.notation.layouts import printed
from yukon_solver.notation.layouts.cells import is_header
from yukon_solver.notation.layouts.labels import without_label
from yukon_solver.notation.lines import Line, filled

LONGEST_LINE = 2000
PILES = "(?:(?P<home>foundations?|founds?|home)|(?:free ?)?cells?|stock|waste|reserve)"
# Piles other than columns: "Foundations: K K 9 8", or "--- Foundations ---" above their cards.
STATEMENT = re.compile(rf"\W{{0,9}}{PILES}\**\s*(?:[:=,;|\t]\**|\s(?=.{{0,3}}\b.\b))", re.I)
HEADING = re.compile(rf"^[-=]{{2,9}} ?({PILES})\b.*[-=]\n", re.IGNORECASE | re.MULTILINE)
SUIT_OR_ZERO = re.compile(r"\b[SHDC]-|\b0\b", re.IGNORECASE)  # as in fc-solve's S-0
COMMENT = re.compile(r"\s*#+\s*[^\W\d_]{2}|sep=.$")  # the latter opens some CSV files
CAPTION = re.compile(r"[^:/]*[a-z]{3}[^:/]*[:=](?=.*/.*/)", re.IGNORECASE)  # of a one-line board
REMARK_SIGN = re.compile(r"(?<=\s)(?:#|//|<-+|←|--+(?=\s)|\()")
REMARK_GAP = re.compile(r"(?<=\s)-(?=\s)|(?<=[,;|\t])|(?<=  )(?=\S)")
WORD = re.compile(r"[^\W\d_]{2}")


@dataclass
class Page:
    """Each line of the text is in one of these, or in two if it holds both cards and a remark."""

    body: list[Line] = field(default_factory=list)
    foundations: list[int] | None = None
    notes: list[Line] = field(default_factory=list)
    blank_lines: int = 0
    doubts_before: list[Line] = field(default_factory=list)  # notes that may be cards with a slip
    doubts_after: list[Line] = field(default_factory=list)


def split_page(text: str) -> Page:
    parts = HEADING.sub(r"\n\1: ", "\n".join([*text.splitlines(), ""])).splitlines()
    lines, page = [Line(n, part.rstrip(" ")) for n, part in enumerate(parts, 1)], Page()
    if board := printed.board_among(lines):
        page.notes, lines = filled(list(set(lines) - set(board))), board
    elif sum(len(line.text.strip()) for line in lines) > 25 * LONGEST_LINE or len(lines) > 10_000:
        raise InputError("the text is far too long to be one board")
    lines = [kept for line in lines if (kept := _sort_out(line, page))]
    page.blank_lines = sum(not line.text for line in lines)
    unread = {line for line in filled(lines) if not _is_of_a_board(line)}
    content = [n for n, line in enumerate(lines) if not line.is_blank and line not in unread]
    first, last = (content[0], content[-1]) if content else (len(lines), len(lines))
    before, after = lines[:first], lines[last + 1 :]
    doubts = {line for line in unread if not is_prose(without_label(line.text))}
    page.doubts_before = sorted(doubts.intersection(before))
    page.doubts_after = sorted(doubts.intersection(after))
    page.notes += unread.intersection(before + after)
    if content:  # blank lines next to a note belong to it
        lead, tail = [[] if unread.intersection(margin) else margin for margin in (before, after)]
        empty_rows = [line for line in before if line not in unread and line.text.strip(" ")]
        page.body = (lead or empty_rows) + lines[first : last + 1] + tail
    return page


def _sort_out(line: Line, page: Page) -> Line | None:
    """What is left of a line without any statement of other piles, caption or remark."""
    if len(line.text) > LONGEST_LINE:
        raise InputError(f"{line.place} is far too long to be part of a board")
    if stated := STATEMENT.match(line.text):
        piles = _without_remark(line, stated.end(), page).text[stated.end() :]
        ranks = [card.rank for card in line.cards(SUIT_OR_ZERO.sub(" ", piles))]
        if ranks and not stated["home"]:
            raise InputError(f"{line.place}: {quoted(line.text)} holds a card outside the columns")
        if stated["home"] and page.foundations is not None:
            raise InputError(f"{line.place}: foundations are stated twice; give just one board")
        page.foundations = ranks if stated["home"] else page.foundations
        return None
    if COMMENT.match(line.text) and not _is_of_a_board(line):
        page.notes.append(line)
        return None
    if without_label(line.text) == line.text and (caption := CAPTION.match(line.text[:200])):
        page.notes.append(Line(line.number, caption[0]))
        line = Line(line.number, line.text[caption.end() :])
    return _without_remark(line, len(line.text) - len(without_label(line.text)), page)


def _without_remark(line: Line, start: int, page: Page) -> Line:
    cut = None if _is_of_a_board(line) else _remark_start(line.text, start)
    if not cut:
        return line
    cards, remark = line.text[:cut].rstrip(" "), line.text[cut:]
    if cards.endswith((",", ";", "\t")):
        may_be_a_card = len(remark.split()) < 2 or any(map(cards_in, tokens(remark)))
        if may_be_a_card and cards.count(cards[-1]) < COLUMNS:  # such as "Kueen", or "maybe 10"
            return line
        cards = cards[:-1]
    page.notes.append(Line(line.number, remark.strip(' ,;|\t"')))
    return Line(line.number, cards)


def _remark_start(text: str, start: int) -> int | None:
    """Words behind a sign such as # are a remark. So is prose behind cards and a gap."""
    stranger = next((token for token in tokens(text[start:]) if cards_in(token) is None), "")
    end = text.find(stranger, start) + 3
    signs = list(REMARK_SIGN.finditer(text, start, end))
    for cut in reversed([it.start() for it in signs or REMARK_GAP.finditer(text, start, end)]):
        if stranger and is_readable(text[start:cut]):
            fits = WORD.search(text, cut) if signs else tokens(text[:cut]) and is_prose(text[cut:])
            return cut if fits else None
    return None


def _is_of_a_board(line: Line) -> bool:
    return is_readable(line.text) or is_readable(without_label(line.text)) or is_header(line)
