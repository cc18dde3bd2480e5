"""What a move costs, from what is known of the positions before and after it."""

from dataclasses import dataclass
from enum import StrEnum

from yukon_solver.game import rules
from yukon_solver.game.result import Document, Result, Verdict, finding_keys
from yukon_solver.game.rules import Move


class Grade(StrEnum):
    """From best to worst."""

    KEEPS_PAR = "keeps par"
    STILL_WINS = "still wins"  # having wasted moves, or perhaps so
    UNKNOWN = "unknown"
    LOSES = "loses"
    TAKES_BACK = "takes back"  # a card, under the house rule
    LOST = "lost"  # in a game that was not known to be winnable


@dataclass(frozen=True, repr=False)
class GradedMove:
    """A move, with the results of the positions on either side of it."""

    move: Move
    before: Result
    after: Result

    @property
    def waste(self) -> tuple[int, int] | None:
        """Proven limits on how many tableau moves this adds to the shortest win, if one is left."""
        before, after = self.before, self.after
        if before.tableau_moves is None or after.tableau_moves is None:
            return None
        if self.move.is_take_back:
            return None
        if rules.changes_nothing(before.board, self.move):
            return 1, 1
        cost = self.move.cost
        least = cost + (after.lower_bound or 0) - before.tableau_moves
        return max(least, 0), cost + after.tableau_moves - (before.lower_bound or 0)

    @property
    def grade(self) -> Grade:
        if self.move.is_take_back:
            return Grade.TAKES_BACK
        if self.waste:
            return Grade.STILL_WINS if self.waste[1] else Grade.KEEPS_PAR
        if self.after.verdict is not Verdict.UNWINNABLE:
            return Grade.UNKNOWN
        return Grade.LOSES if self.before.verdict is Verdict.WINNABLE else Grade.LOST

    @property
    def better(self) -> Move | None:
        """A move that is proven to be better, if there is one."""
        is_worse = self.grade is Grade.LOSES or (self.waste and self.waste[0])
        return self.before.moves[0] if is_worse and self.before.moves else None

    def __repr__(self) -> str:
        return f"<GradedMove {self.move}: {self.grade}, waste {self.waste}>"

    def to_dict(self) -> Document:
        wasted = list(self.waste) if self.waste else None
        return {**self.move.to_dict(), **finding_keys(self.after), "wasted": wasted}
