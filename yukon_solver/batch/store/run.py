"""A run: which deals were asked for, which are finished, and their answers."""

from collections.abc import Iterable, Iterator

from yukon_solver.batch import spans
from yukon_solver.batch.spans import Span
from yukon_solver.batch.store.tables import Row, Tables
from yukon_solver.batch.tasks import Answer, Deal, Outcome, RunKind, Task
from yukon_solver.game.result import Verdict
from yukon_solver.limits import Limits
from yukon_solver.players import Player

PAGE = 1000  # rows at a time, so that the run can be written to while it is being read
BOARDS_PER_ROW = 1000
IS_SEED = "deal NOT LIKE '%/%'"
IS_OPEN = "(verdict = 'unknown' OR tableau_moves > lower_bound)"


class Run:
    """A finished deal of a plain run has an answer only if it is lost or unknown."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self.query = tables, tables.query
        optimal = any(flag for (flag,) in self.query("SELECT optimal FROM kind"))
        self.kind = RunKind.of(optimal, self.player_wins())
        self.requested, self.finished = self._spans("requested"), self._spans("finished")
        blocks = self.query("SELECT lines FROM boards ORDER BY position")
        self.listed: list[str] = [board for (lines,) in blocks for board in lines.split()]
        self.finished_boards = self._spans("finished boards")  # by their positions in `listed`
        self._unwritten: list[tuple[str, int]] = []  # a state and a member, for each new span

    def player_wins(self) -> dict[Player, int]:
        return {Player(name): wins for name, wins in self.query("SELECT * FROM players")}

    def answers(self, condition: str = "1", *values: object) -> Iterator[Answer]:
        """The answers that meet an SQL condition, with the seeds in order."""
        sql = f"SELECT * FROM answers WHERE deal > ? AND {condition} ORDER BY deal LIMIT {PAGE}"
        after = ""
        while rows := self.query(sql, after, *values).fetchall():
            yield from map(answer_of, rows)
            after = rows[-1][0]

    def answer(self, deal: Deal) -> Answer | None:
        row = self.query("SELECT * FROM answers WHERE deal = ?", key_of(deal)).fetchone()
        return answer_of(row) if row else None

    def seed_answers(self, seeds: range) -> dict[Deal, Answer]:
        sql = f"SELECT * FROM answers WHERE deal BETWEEN ? AND ? AND {IS_SEED}"
        answers = map(answer_of, self.query(sql, key_of(seeds[0]), key_of(seeds[-1])))
        return {answer.deal: answer for answer in answers}

    def boards_done(self) -> Iterator[str]:
        for first, last in self.finished_boards:
            yield from self.listed[first : last + 1]

    def positions_of(self, boards: Iterable[str]) -> list[Span]:
        wanted = set(boards)
        return spans.of(n for n, board in enumerate(self.listed) if board in wanted)

    def worth_retrying(self, limits: Limits) -> Iterator[Deal]:
        """The unknown and unproven deals that were tried under lower limits."""
        condition = f"{IS_OPEN} AND (time_limit < ? OR megabytes < ? OR node_limit < ?)"
        now = limits.seconds, limits.megabytes, limits.nodes or float("inf")
        return (answer.deal for answer in self.answers(condition, *now))

    def request(self, seeds: Iterable[Span], boards: Iterable[str]) -> None:
        self._extend("requested", seeds)
        known = set(self.listed)
        new = [board for board in dict.fromkeys(boards) if board not in known]
        for start in range(0, len(new), BOARDS_PER_ROW):
            block = new[start : start + BOARDS_PER_ROW]
            self._tables.insert("boards", len(self.listed), "\n".join(block))
            self.listed += block

    def record(self, task: Task, outcome: Outcome) -> None:
        if outcome.done and not task.retry:
            done = spans.of(task.numbers[: outcome.done])
            self.finish(*(([], done) if task.boards else (done, [])))
        implied = task.retry and outcome.done and not outcome.answers
        self.add([Answer(task.deals[0], Verdict.WINNABLE)] if implied else outcome.answers)
        self.add_wins(outcome.player_wins)

    def finish(self, seeds: list[Span], boards: list[Span]) -> None:
        self._extend("finished", seeds)
        self._extend("finished boards", boards)

    def add(self, answers: Iterable[Answer]) -> None:
        """Keep the best of the old and new answer for each deal."""
        for answer in answers:
            if old := self.answer(answer.deal):
                answer = old.merged_with(answer)
                self._tables.delete("answers", "deal = ?", key_of(answer.deal))
            if self.kind.optimal or answer.verdict is not Verdict.WINNABLE:
                self._tables.insert("answers", key_of(answer.deal), *answer[1:])

    def add_wins(self, wins: dict[Player, int]) -> None:
        totals = self.player_wins() if wins else {}
        for player, count in wins.items():
            self._tables.delete("players", "name = ?", player)
            self._tables.insert("players", player, totals[player] + count)

    def write_spans(self) -> None:
        """Only those that have grown. Each replaces the stored ones that it has swallowed."""
        grown = {(state, spans.around(self._state(state), n)) for state, n in self._unwritten}
        for state, (first, last) in sorted(grown):
            row = state, key_of(first), key_of(last)
            self._tables.delete("spans", "state = ? AND first BETWEEN ? AND ?", *row)
            self._tables.insert("spans", *row)
        self._unwritten.clear()

    def commit(self) -> None:
        """Store everything since the last commit, all or nothing."""
        self.write_spans()
        self._tables.commit()

    def _state(self, state: str) -> list[Span]:
        if state == "requested":
            return self.requested
        return self.finished if state == "finished" else self.finished_boards

    def _extend(self, state: str, more: Iterable[Span]) -> None:
        for span in spans.subtract(spans.union(more), self._state(state)):
            spans.add(self._state(state), span)
            self._unwritten.append((state, span[0]))

    def _spans(self, state: str) -> list[Span]:
        rows = self.query("SELECT first, last FROM spans WHERE state = ? ORDER BY first", state)
        return [(int(first), int(last)) for first, last in rows]


def answer_of(row: Row) -> Answer:
    key, verdict, *rest = row
    return Answer(key if "/" in key else int(key), Verdict(verdict), *rest)


def key_of(deal: Deal) -> str:
    return deal if isinstance(deal, str) else f"{deal:020}"
