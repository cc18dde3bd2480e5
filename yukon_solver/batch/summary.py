"""The statistics of a run, with their 95% confidence intervals."""

import math
from collections import Counter
from dataclasses import dataclass
from statistics import NormalDist

from yukon_solver.batch import spans
from yukon_solver.batch.spans import Span
from yukon_solver.batch.store.run import Run, answer_of
from yukon_solver.batch.tasks import Answer, Deal
from yukon_solver.players import Player

Z = NormalDist().inv_cdf(0.975)
Interval = tuple[float, float]


def wilson(wins: int, games: int, unknown: int = 0) -> Interval:
    """Unknown games count as losses for the low end and as wins for the high end.

    Both ends are rounded outward, so that the low one stays below 1 however many games there are.
    """
    if not games:
        return 0.0, 1.0
    low = 0.0 if not wins else math.nextafter(1 - highest_rate(games - wins, games), 0)
    high = math.nextafter(highest_rate(wins + unknown, games), 1)
    return low, 1.0 if wins + unknown == games else high


def highest_rate(events: int, trials: int) -> float:
    """The upper end of Wilson's score interval."""
    spread = Z * math.sqrt(events * (trials - events) / trials + Z * Z / 4)
    return min((events + Z * Z / 2 + spread) / (trials + Z * Z), 1.0)


def mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / counts.total()


def mean_interval(lowest: Counter[int], highest: Counter[int]) -> Interval | None:
    """For values that are each known to lie between two bounds, by the normal approximation."""
    if lowest.total() < 2:
        return None
    return max(mean(lowest) - _margin(lowest), 0.0), mean(highest) + _margin(highest)


def _margin(counts: Counter[int]) -> float:
    centre, size = mean(counts), counts.total()
    squares = sum((value - centre) ** 2 * count for value, count in counts.items())
    return Z * math.sqrt(squares / (size - 1) / size)


EXAMPLES = 10


@dataclass(frozen=True)
class ParSummary:
    """Over the winnable deals. An unproven one takes part with its bounds."""

    proven: Counter[int]
    unproven: list[Answer]
    easiest: list[Answer]
    hardest: list[Answer]

    @property
    def mean(self) -> Interval | None:
        """Limits on the mean par of these very deals; equal if all are proven."""
        lowest, highest = self._bounds()
        return (mean(lowest), mean(highest)) if lowest else None

    @property
    def mean_interval(self) -> Interval | None:
        return mean_interval(*self._bounds())

    def _bounds(self) -> tuple[Counter[int], Counter[int]]:
        lowest = Counter(answer.lower_bound or 0 for answer in self.unproven)
        highest = Counter(answer.tableau_moves or 0 for answer in self.unproven)
        return self.proven + lowest, self.proven + highest


@dataclass(frozen=True)
class Summary:
    ranges: list[Span]
    boards: int
    waiting: int  # deals that were asked for and are not finished
    unwinnable_deals: list[Deal]
    unknown_deals: list[Deal]
    par: ParSummary | None
    player_wins: dict[Player, int]

    @property
    def deals(self) -> int:
        return spans.size(self.ranges) + self.boards

    @property
    def winnable(self) -> int:
        return self.deals - len(self.unwinnable_deals) - len(self.unknown_deals)

    @property
    def win_rate_interval(self) -> Interval:
        return wilson(self.winnable, self.deals, len(self.unknown_deals))


def summarise(run: Run) -> Summary:
    boards_wanted, boards = len(run.listed), spans.size(run.finished_boards)
    wins = run.player_wins()
    return Summary(
        ranges=run.finished,
        boards=boards,
        waiting=spans.size(spans.subtract(run.requested, run.finished)) + boards_wanted - boards,
        unwinnable_deals=[answer.deal for answer in run.answers("verdict = 'unwinnable'")],
        unknown_deals=[answer.deal for answer in run.answers("verdict = 'unknown'")],
        par=_summarise_par(run) if run.kind.optimal else None,
        player_wins={player: wins[player] for player in run.kind.players},
    )


def _summarise_par(run: Run) -> ParSummary:
    proven = "FROM answers WHERE tableau_moves = lower_bound"

    def examples(order: str) -> list[Answer]:
        rows = run.query(f"SELECT * {proven} ORDER BY tableau_moves {order}, deal LIMIT {EXAMPLES}")
        return list(map(answer_of, rows))

    counts = run.query(f"SELECT tableau_moves, count(*) {proven} GROUP BY 1 ORDER BY 1")
    unproven = list(run.answers("tableau_moves > lower_bound"))
    return ParSummary(Counter(dict(counts.fetchall())), unproven, examples("ASC"), examples("DESC"))
