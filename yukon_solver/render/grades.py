"""Analyses for people."""

from collections.abc import Iterator

from click import style

from yukon_solver.advice import difficulty
from yukon_solver.advice.analysis import Analysis
from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.game.result import Verdict
from yukon_solver.players import RISK_TAKER, TRIALS
from yukon_solver.render.boards import draw_board
from yukon_solver.render.hints import advice_text, folded
from yukon_solver.render.paragraphs import sections, wrapped
from yukon_solver.render.solutions import heading, loss_text
from yukon_solver.words.phrases import between, counted

COLOURS = {Grade.KEEPS_PAR: "green", Grade.LOSES: "red"}


def analysis_text(analysis: Analysis) -> str:
    """It ends with the hint, which thus stays on the screen."""
    position = analysis.position
    return sections(
        heading(position),
        draw_board(position.board, position.stuck),
        "\n".join(_move_table(analysis)),
        "\n".join(map(wrapped, _difficulty(analysis))),
        loss_text(position),
        advice_text(analysis.hint),
    )


def grade_words(graded: GradedMove) -> str:
    if graded.waste and graded.grade is Grade.STILL_WINS:
        least, most = graded.waste
        return f"wastes {between(least, most)}" + ("" if least == most else ", unproven")
    if graded.grade is Grade.TAKES_BACK:
        saves = (graded.before.verdict, graded.after.verdict) == (
            Verdict.UNWINNABLE,
            Verdict.WINNABLE,
        )
        return "takes a card back" + (", which saves the game" if saves else "")
    if graded.grade is Grade.LOST:
        return "already lost" if graded.before.verdict is Verdict.UNWINNABLE else "cannot win"
    return "loses the game" if graded.grade is Grade.LOSES else str(graded.grade)


def grade_phrase(graded: GradedMove) -> str:
    """To follow "Move 9", where there is room for the unit."""
    if not graded.waste or graded.grade is not Grade.STILL_WINS:
        return grade_words(graded)
    least, most = graded.waste
    if least == most:
        return f"wastes {counted(least, 'move')}"
    return f"wastes {least} to {most} moves, unproven"


def _move_table(analysis: Analysis) -> Iterator[str]:
    grades = {graded.move: graded for graded in analysis.moves}
    phrases = folded(analysis.position.board, list(grades))
    width = max((len(grade_words(grades[move])) for move in phrases), default=0)
    for move, phrase in phrases.items():
        words = grade_words(grades[move])
        line = wrapped(f"  {words:<{width}}  {move!s:<7} {phrase}", width + 12)
        yield line.replace(words, style(words, fg=COLOURS.get(grades[move].grade)), 1)


def _difficulty(analysis: Analysis) -> Iterator[str]:
    position, (low, high) = analysis.position, difficulty.usual_range()
    if analysis.risk is None:
        return
    if (par := position.tableau_moves) is not None:
        shorter = _share(difficulty.deals_below(par))
        longer = _share(difficulty.SAMPLE - difficulty.deals_below(par + 1))
        rank = (
            f" Of {difficulty.SAMPLE:,} sampled deals, {shorter} are shorter and {longer} longer."
        )
        usual = f"par {between(position.lower_bound or 0, par)}, where {low} to {high} is usual"
        yield f"Difficulty: {usual}.{rank if position.optimal else ''}"
    others = (
        f"{player} loses {(TRIALS - wins) / TRIALS:.1%}"
        for player, wins in analysis.player_wins.items()
        if player is not RISK_TAKER
    )
    yield (
        f"Risk: {analysis.risk:.1%}, the share of {TRIALS:,} games that the simulated {RISK_TAKER} "
        f"player loses ({', '.join(others)})."
    )


def _share(deals: int) -> str:
    """Near either end it is a count, since a percentage would round to none or to all."""
    if deals in (0, difficulty.SAMPLE):
        return "all" if deals else "none"
    share = deals / difficulty.SAMPLE
    return f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{deals:,}"
