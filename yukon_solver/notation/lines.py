"""The numbered lines of a text. Whatever a reader skips of them, it quotes."""

from typing import NamedTuple

from yukon_solver.errors import quoted
from yukon_solver.notation.cards import Card, read_cards

MOST_QUOTED = 8


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def is_blank(self) -> bool:
        """Empty, an empty row of a spreadsheet, or a rule across the page."""
        marks = self.text.strip(" \t,;|\"'`+=")
        return not marks or (marks.count("-") > 2 and not marks.strip(" -:|+"))

    def cards(self, part: str | None = None) -> list[Card]:
        """The cards of the line, or of one part of it."""
        return read_cards(self.text if part is None else part, self.place)


def filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.is_blank]


def skipped(notes: list[Line]) -> list[str]:
    return shortened([f"{note.place}: skipped {quoted(note.text.strip(), 50)}" for note in notes])


def shortened(notices: list[str]) -> list[str]:
    if len(notices) <= MOST_QUOTED + 1:
        return notices
    return [*notices[:MOST_QUOTED], f"and the like on {len(notices) - MOST_QUOTED:,} more lines"]
