"""Hints and analyses for people."""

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
from yukon_solver.render.text import draw_board, sections, wrapped
from yukon_solver.words import (
    between,
    card_at,
    card_name,
    chance_sentence,
    counted,
    listed,
    move_phrase,
    rescue_sentence,
    typed,
)

MOST_NAMED = 4  # cards of a run
MOST_FORETOLD = 12  # moves, unless they are all plays


def hint_text(hint: Hint) -> str:
    if hint.position.board.hidden:
        return _face_down_text(hint)
    position = hint.position
    board = f"{heading(position)}\n{draw_board(position.board, position.stuck)}"
    if position.verdict is not Verdict.UNWINNABLE:
        return sections(board, "\n".join([advice_text(hint), *_warnings(hint)]))
    loss, blunder = (
        loss_text(position, last=""),
        _blunder_text(hint.blunder) if hint.blunder else "",
    )
    rescue = wrapped(rescue_words(hint), bold=hint.may_take_back)
    if hint.move:
        return sections(rescue, "Without that:", board, loss, blunder)
    return sections(board, loss, blunder, rescue)


def rescue_words(hint: Hint) -> str:
    if not hint.rescue:
        return ""
    return rescue_sentence(hint.rescue.verdict, hint.rescue.moves, is_allowed=bool(hint.move))


def _face_down_text(hint: Hint) -> str:
    seed = "" if hint.seed is None else f"Seed {hint.seed}: "
    board = f"{wrapped(seed + outlook(hint), bold=True)}\n{draw_board(hint.position.board)}"
    move = (
        f"Hint: move the {move_phrase(hint.position.board, hint.move)} [{hint.move}]"
        if hint.move
        else ""
    )
    lines = [wrapped(move, bold=True), wrapped(hint.reason or ""), wrapped(rescue_words(hint))]
    return sections(board, "\n".join(filter(None, lines)))


def outlook(hint: Hint) -> str:
    if hint.verdict is Verdict.UNWINNABLE:
        return "Unwinnable, unless a card comes back from a foundation."
    if hint.win_chance is None:
        return "Unknown: the search stopped before it found a move. Raise its limits."
    return chance_sentence(hint.win_chance)


def advice_text(hint: Hint) -> str:
    if not hint.move or not hint.purpose:
        return wrapped(_why_no_hint(hint.position), bold=True)
    purpose, board = hint.purpose, hint.position.board
    if purpose.kind in (PurposeKind.FINISH, PurposeKind.PLAYS) and purpose.moves:
        names = [card_name(board.rank_at(card)) for card in purpose.cards]
        cards = f"the {listed(names)}" if len(names) <= MOST_NAMED else f"{len(names)} cards"
        what = f"play {cards} to the foundations: {typed([hint.move, *purpose.moves])}"
        then = []
    else:
        what = f"move the {move_phrase(board, hint.move)} [{hint.move}]"
        is_brief = purpose.kind is PurposeKind.FREES or len(purpose.moves) <= MOST_FORETOLD
        then = [f"Then: {typed(purpose.moves)}"] if purpose.moves and is_brief else []
    lines = [explanation(hint), *then, *cautions(hint)]
    return "\n".join([wrapped(f"Hint: {what}", bold=True), *map(wrapped, lines)])


def explanation(hint: Hint) -> str:
    """The reason for a hint's move, and how good it is proven to be."""
    if not hint.position.tableau_moves:
        return str(hint.reason)
    proof = "No move is better." if hint.position.optimal else "It wins, but may not be the best."
    return f"{hint.reason} {proof}"


def cautions(hint: Hint) -> Iterator[str]:
    board = hint.position.board
    yield from hint.held_back
    for column in hint.doubtful:
        card = card_at(board, board.top_of(column))
        yield f"Playing {card} keeps the win, but the limits left open whether that costs moves."


def _why_no_hint(position: Result) -> str:
    if position.verdict is Verdict.WINNABLE:
        return "No hint: the game is won."
    if position.verdict is Verdict.UNKNOWN:
        return "No hint: no win has been found."
    return "No hint: the game is already lost."


def _blunder_text(blunder: Blunder) -> str:
    board, instead = blunder.before.board, blunder.before.moves[0]
    fault = f"Move {blunder.number} lost the game: the {move_phrase(board, blunder.move)}."
    undo = f"Undo {counted(blunder.undo, 'move')}, and then"
    mend = f"{undo} move the {move_phrase(board, instead)} [{instead}]"
    return f"{wrapped(fault, bold=True)}\n{wrapped(mend)}"


def _warnings(hint: Hint) -> Iterator[str]:
    board = hint.position.board
    if hint.traps:
        repair = ", unless taking cards back repairs it" if hint.may_take_back else ""
        yield f"Traps, each of which loses the game{repair}:"
        for move, phrase in folded(board, hint.traps).items():
            yield wrapped(f"  {move!s:<7} the {phrase}", 10)
    if hint.undecided:
        moves = ", ".join(map(str, hint.undecided))
        yield wrapped(f"Undecided within the limits, so these may lose: {moves}.", 2)
    elif hint.position.tableau_moves and not hint.traps:
        yield "No traps: every legal move keeps the win."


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
    position, (low, high) = analysis.position, usual_range()
    if analysis.risk is None:
        return
    if (par := position.tableau_moves) is not None:
        shorter = _share(deals_below(par))
        longer = _share(SAMPLE - deals_below(par + 1))
        rank = f" Of {SAMPLE:,} sampled deals, {shorter} are shorter and {longer} longer."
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
    if deals in (0, SAMPLE):
        return "all" if deals else "none"
    share = deals / SAMPLE
    return f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{deals:,}"
