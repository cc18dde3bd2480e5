"""Hints and analyses for people."""

import math
from collections.abc import Iterator, Sequence

from click import style

from yukon_solver.advice.analysis import SAMPLE, Analysis, deals_below, usual_range
from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.advice.hints import Hint
from yukon_solver.advice.lost_games import Blunder
from yukon_solver.game import rules
from yukon_solver.game.board import Board
from yukon_solver.game.purposes import PurposeKind
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.players import RISK_TAKER, TRIALS
from yukon_solver.render.solutions import heading, loss_text
from yukon_solver.render.text import draw_board, in_brackets, sections, wrapped
from yukon_solver.words import (
    between,
    card_at,
    chance_sentence,
    counted,
    move_phrase,
    run_phrase,
)

MOST_FORETOLD = 12  # moves, unless they are all plays


def hint_text(hint: Hint) -> str:
    position = hint.position
    if position.board.hidden:
        seed = "" if hint.seed is None else f"Seed {hint.seed}: "
        top = wrapped(seed + outlook(hint), bold=True)
    else:
        top = heading(position)
    board = f"{top}\n{draw_board(position.board, position.stuck)}"
    if position.verdict is not Verdict.UNWINNABLE:
        return sections(board, "\n".join([advice_text(hint), *map(wrapped, traps(hint))]))
    loss = loss_text(position, last="")
    blunder = _blunder_text(hint.blunder) if hint.blunder else ""
    if hint.move:
        return sections(advice_text(hint), "Without that:", board, loss, blunder)
    rescue = f"{hint.rescue.reason} {in_brackets(hint.rescue.moves)}" if hint.rescue else ""
    return sections(board, loss, blunder, wrapped(rescue))


def outlook(hint: Hint) -> str:
    """For a face-down board."""
    if hint.rescue and hint.rescue.verdict is Verdict.UNWINNABLE:
        return "Unwinnable, even if cards may come back from the foundations."
    if hint.verdict is Verdict.UNWINNABLE:
        return "Unwinnable, unless a card comes back from a foundation."
    if hint.win_chance is None:
        return "Unknown: the search stopped before it found a move. Raise its limits."
    return chance_sentence(hint.win_chance)


def moves_to_make(hint: Hint) -> tuple[Move, ...]:
    """A run of plays is given all at once."""
    if not hint.move or not hint.purpose:
        return ()
    is_run = hint.purpose.kind in (PurposeKind.FINISH, PurposeKind.PLAYS)
    return (hint.move, *hint.purpose.moves) if is_run else (hint.move,)


def instruction(hint: Hint) -> str:
    board, (move, *run) = hint.position.board, moves_to_make(hint)
    if run and hint.purpose:
        return f"play {run_phrase(board, hint.purpose.cards)}"
    return f"move the {move_phrase(board, move)}"


def advice_text(hint: Hint) -> str:
    if not (moves := moves_to_make(hint)) or not hint.purpose:
        return wrapped(_why_no_hint(hint.position), bold=True)
    is_face_up_rescue = hint.rescue and not hint.position.board.hidden
    later = hint.rescue.moves[1:] if hint.rescue and is_face_up_rescue else hint.purpose.moves
    is_brief = hint.purpose.kind is PurposeKind.FREES or len(later) <= MOST_FORETOLD
    then = [f"Then: {in_brackets(later)}"] if later and is_brief and len(moves) == 1 else []
    first = wrapped(f"Hint: {instruction(hint)} {in_brackets(moves)}", bold=True)
    return "\n".join([first, *map(wrapped, [explanation(hint), *then, *cautions(hint)])])


def explanation(hint: Hint) -> str:
    is_unproven = hint.verdict is Verdict.WINNABLE and not hint.position.optimal
    return f"{hint.reason} It wins, but may not be the best." if is_unproven else str(hint.reason)


def cautions(hint: Hint) -> Iterator[str]:
    """The cards to hold back, and whatever the limits left open."""
    board = hint.position.board
    yield from hint.held_back
    for column in hint.doubtful:
        card = card_at(board, board.top_of(column))
        yield f"Playing {card} keeps the win, but the limits left open whether that costs moves."
    if hint.undecided:
        moves = counted(len(hint.undecided), "other move")
        yield f"The limits left open whether {moves} would lose."


def traps(hint: Hint) -> list[str]:
    """A sentence for each losing move, but for those that a hold-back has warned of."""
    held = {hold.column for hold in hint.holds}
    others = [move for move in hint.traps if not (move.is_play and move.column in held)]
    repair = ", unless you take cards back" if hint.may_take_back else ""
    phrases = folded(hint.position.board, others).values()
    return [f"Do not move the {phrase}: that loses the game{repair}." for phrase in phrases]


def _why_no_hint(position: Result) -> str:
    if position.verdict is Verdict.WINNABLE:
        return "No hint: the game is won."
    if position.verdict is Verdict.UNKNOWN:
        return "No hint: no win has been found."
    return "No hint: the game is already lost."


def _blunder_text(blunder: Blunder) -> str:
    fault = f"Move {blunder.number} lost the game: the {move_phrase(blunder.board, blunder.move)}."
    mend = f"move the {move_phrase(blunder.board, blunder.instead)} [{blunder.instead}]"
    undo = f"Undo {counted(blunder.undo, 'move')}, and then {mend}"
    return f"{wrapped(fault, bold=True)}\n{wrapped(undo)}"


def folded(board: Board, moves: Sequence[Move]) -> dict[Move, str]:
    """Phrases for the moves that change anything, with one for all the empty columns."""
    groups: dict[Move, list[Move]] = {}
    for move in moves:
        if not rules.changes_nothing(board, move):
            groups.setdefault(rules.representative(board, move), []).append(move)
    return {
        first: move_phrase(board, first, any_column=bool(others))
        for first, *others in groups.values()
    }


# Analyses for people.

COLOURS = {Grade.KEEPS_PAR: "green", Grade.LOSES: "red"}


def analysis_text(analysis: Analysis) -> str:
    """It ends with the hint, which thus stays on the screen."""
    position = analysis.position
    return sections(
        heading(position),
        draw_board(position.board, position.stuck),
        "\n".join(_move_table(analysis)),
        "\n".join(map(wrapped, _length_and_risk(analysis))),
        loss_text(position),
        advice_text(analysis.hint),
    )


def grade_words(graded: GradedMove) -> str:
    if graded.waste and graded.grade is Grade.STILL_WINS:
        least, most = graded.waste
        return f"wastes {between(least, most)}" + ("" if least == most else ", unproven")
    if graded.grade is Grade.TAKES_BACK:
        was_lost = graded.before.verdict is Verdict.UNWINNABLE
        saves = was_lost and graded.after.verdict is Verdict.WINNABLE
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


def _length_and_risk(analysis: Analysis) -> Iterator[str]:
    position, (low, high) = analysis.position, usual_range()
    if analysis.risk is None:
        return
    if (par := position.tableau_moves) is not None:
        shorter = _share(deals_below(par))
        longer = _share(SAMPLE - deals_below(par + 1))
        rank = f" Of {SAMPLE:,} sampled deals, {shorter} are shorter and {longer} longer."
        usual = f"par {between(position.lower_bound or 0, par)}, where {low} to {high} is usual"
        yield f"Length: {usual}.{rank if position.optimal else ''}"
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
    """Near either end it has more digits, so that it never rounds to none or to all."""
    if deals in (0, SAMPLE):
        return "all" if deals else "none"
    digits = max(0, -math.floor(math.log10(100 * min(deals, SAMPLE - deals) / SAMPLE)))
    return f"{deals / SAMPLE:.{digits}%}"
