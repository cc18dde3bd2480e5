"""Judges every legal move of a position."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.advice.hints import Hint, hint_from
from yukon_solver.advice.plans import by_preference
from yukon_solver.deck import is_fresh_deal
from yukon_solver.engine.engine import Engine, Part, player_wins, risk_of_deal
from yukon_solver.game.board import Board, board_and_seed
from yukon_solver.game.result import Document, Result, position_keys
from yukon_solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits
from yukon_solver.players import RISK_TAKER, TRIALS, Player, risk_of


@dataclass(frozen=True, repr=False)
class Analysis:
    position: Result
    moves: tuple[GradedMove, ...]  # every legal move, best first
    hint: Hint
    wins: tuple[int, ...] = ()  # of each `Player`, if the board is a full deal

    @property
    def seed(self) -> int | None:
        return self.position.seed

    @property
    def player_wins(self) -> Mapping[Player, int]:
        """Out of 1,000 games each; empty unless the board is a full deal."""
        return MappingProxyType(dict(zip(Player, self.wins, strict=False)))

    @property
    def risk(self) -> float | None:
        """For a full deal, the share of its games that the `foundation-first` player loses."""
        return risk_of(self.player_wins[RISK_TAKER]) if self.wins else None

    def __repr__(self) -> str:
        grades = Counter(it.grade for it in self.moves)
        moves = "".join(f"; {grade}: {count}" for grade, count in grades.items())
        return f"<Analysis of {self.position.in_brief}{moves}>"

    def to_dict(self) -> Document:
        """What `yukon-solve analyze --json` prints."""
        document = {**position_keys(self.position), "moves": [it.to_dict() for it in self.moves]}
        if self.wins:
            wins = {player.value: count for player, count in self.player_wins.items()}
            document |= {"player_wins": wins, "player_games": TRIALS, "risk": self.risk}
        return document


def analyze(
    board: Board | int,
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    node_limit: int | None = None,
) -> Analysis:
    """Grade every legal move of a board or a seed. Verdicts are settled before lengths.

    >>> best = analyze(Board.parse("KJQ/KQ/////")).moves[0]
    >>> print(best.move, best.grade)
    1-f keeps par
    """
    return analysis_of(board, Engine(Limits(time_limit, memory, jobs, node_limit)))


def risk(board: Board | int) -> float:
    """The share of its 1,000 games that the `foundation-first` player loses. Nothing is solved.

    >>> risk(7) == analyze(7).risk
    True
    """
    return risk_of_deal(board_and_seed(board)[0])


def analysis_of(start: Board | int, engine: Engine) -> Analysis:
    board, seed = board_and_seed(start)
    bounds = engine.survey(board, lambda _: True, by_preference)
    hint = hint_from(bounds, engine, seed)
    position = hint.position
    graded = [
        GradedMove(move, position, bounds.after(move).result(position.seconds))
        for move in board.legal_moves()
    ]
    is_deal = is_fresh_deal(board.columns)
    players = Player if is_deal and not engine.stop.is_set() and engine.prepare(Part.BULK) else ()
    wins = [player_wins([str(board)], player, TRIALS)[0] for player in players]
    return Analysis(position, tuple(sorted(graded, key=_merit)), hint, tuple(wins))


def _merit(graded: GradedMove) -> tuple[int, ...]:
    least, most = graded.waste or (0, 0)
    off_the_line = graded.before.moves[:1] != (graded.move,)
    return list(Grade).index(graded.grade), most, least, off_the_line


# How a deal's par compares with that of other deals.

# How many deals of results/par.json have each par. A test keeps the two in step.
PAR_COUNTS = {
    1: 3,
    2: 59,
    3: 709,
    4: 5536,
    5: 26628,
    6: 76099,
    7: 123711,
    8: 107681,
    9: 47965,
    10: 10478,
    11: 1069,
    12: 60,
    13: 2,
}
SAMPLE = sum(PAR_COUNTS.values())
USUAL_TAIL = 0.1


def deals_below(par: int) -> int:
    return sum(deals for value, deals in PAR_COUNTS.items() if value < par)


def share_below(par: int) -> float:
    return deals_below(par) / SAMPLE


def usual_range() -> tuple[int, int]:
    """The pars that are left when at most a tenth of deals is set aside at each end."""
    low = max(par for par in PAR_COUNTS if share_below(par) <= USUAL_TAIL)
    high = min(par for par in PAR_COUNTS if share_below(par + 1) >= 1 - USUAL_TAIL)
    return low, high
