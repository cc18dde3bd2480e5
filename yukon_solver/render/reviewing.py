"""Replayed and reviewed games for people."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from yukon_solver.advice.grading import Grade, GradedMove
from yukon_solver.advice.reviews import Review
from yukon_solver.game.game import Replay
from yukon_solver.game.lines import Line
from yukon_solver.game.purposes import purpose_of
from yukon_solver.game.result import Verdict, count_tableau_moves
from yukon_solver.game.rules import Move
from yukon_solver.render.coaching import grade_phrase
from yukon_solver.render.solutions import loss_text
from yukon_solver.render.text import draw_board, sections, wrapped
from yukon_solver.words import counted, listed, move_phrase, purpose_sentences, verdict_sentence

MOST_LISTED = 5


def outcome_sentence(played: Replay) -> str:
    if played.won:
        tableau = counted(count_tableau_moves(played.game.moves), "tableau move")
        if taken := sum(move.is_take_back for move in played.game.moves):
            tableau += f", {counted(taken, 'take-back')}"
        return f"The moves win: {tableau}, {len(played.game.moves):,} in all."
    if played.illegal_move:
        return f"Move {played.fault}."
    return f"Every move is legal, but {played.reason}."


def replay_text(played: Replay) -> str:
    return sections(wrapped(outcome_sentence(played), bold=True), *_boards(played))


def review_text(review: Review) -> str:
    """It leads with the turning point, if there is one."""
    played, losing = review.replay, review.losing_move
    outcome = wrapped(outcome_sentence(played), bold=not losing)
    if losing:
        lead = [*_turning_point(review.moves[losing - 1], losing, len(review.moves))]
        last = [outcome, *([_end_board(played)] if losing < len(review.moves) else [])]
    else:
        lead, last = [outcome, *_boards(played), loss_text(review.start)], []
    tally = "\n".join(map(wrapped, tally_sentences(review)))
    return sections(*lead, "\n".join(_costliest(review)), tally, *last)


def tally_sentences(review: Review) -> Iterator[str]:
    losing = review.losing_move
    yield f"At the start: {verdict_sentence(review.start)}"
    graded = review.moves[: losing - 1] if losing else review.moves
    if graded and review.start.verdict is not Verdict.UNWINNABLE:
        counts = Counter(map(_kind, graded))
        scope = counted(len(graded), "move") + (" before the losing one" if losing else "")
        yield f"Of the {scope}, {', '.join(f'{n:,} {kind}' for kind, n in sorted(counts.items()))}."
    if losing and (later := len(review.moves) - losing):
        yield f"The game was already lost for the {counted(later, 'move')} after it: no grades."
    if review.moves and review.end.board.cards_left and not losing:
        yield f"At the end: {verdict_sentence(review.end)}"


def _kind(graded: GradedMove) -> str:
    if graded.grade is Grade.KEEPS_PAR:
        return "kept par"
    kinds = {
        Grade.TAKES_BACK: "took a card back",
        Grade.LOSES: "needed a rescue",
        Grade.LOST: "came in a lost position",
    }
    if graded.grade in kinds:
        return kinds[graded.grade]
    return "lengthened the win" if graded.better else "went unproven"


def _boards(played: Replay) -> list[str]:
    return [draw_board(played.game.first), *([_end_board(played)] if played.game.moves else [])]


def _end_board(played: Replay) -> str:
    """`--board` knows the latest position by this heading."""
    return f"After move {len(played.game.moves)}:\n{draw_board(played.game.board)}"


def _turning_point(graded: GradedMove, number: int, moves: int) -> Iterator[str]:
    headline = wrapped(f"Move {number} lost the game. Before it:", bold=True)
    yield f"{headline}\n{draw_board(graded.before.board)}"
    yield "\n".join(_comparison(graded, "", "Wins:"))
    heading = f"After move {number}:" if number == moves else "That left:"
    yield f"{heading}\n{draw_board(graded.after.board, graded.after.stuck)}"
    yield loss_text(graded.after)


def _costliest(review: Review) -> Iterator[str]:
    costly = review.costliest()
    for number, graded in [*review.mishaps(), *costly[:MOST_LISTED]]:
        yield wrapped(f"Move {number} {grade_phrase(graded)}:", bold=True)
        yield from _comparison(graded, "  ", "Better:")
    for waste, group in groupby(costly[MOST_LISTED:], key=lambda it: grade_phrase(it[1])):
        *others, last = sorted(number for number, _ in group)
        numbers = listed([*map(str, others), str(last)])
        yield wrapped(f"Each of moves {numbers} {waste}." if others else f"Move {last} {waste}.")


def why_better(graded: GradedMove) -> str:
    """What the better move achieves."""
    board = graded.before.board
    purpose = purpose_of(Line(board, graded.before.moves), board)
    return purpose_sentences(board, replace(purpose, then=None, must_move=()))


def _comparison(graded: GradedMove, margin: str, instead: str) -> Iterator[str]:
    pairs: list[tuple[str, Move | None]] = [("Played:", graded.move), (instead, graded.better)]
    for label, move in pairs:
        if move:
            phrase = move_phrase(graded.before.board, move)
            yield wrapped(f"{margin}{label:<8}{move!s:<7} the {phrase}", len(margin) + 16)
    if graded.better:
        yield wrapped(f"{margin}{'':<16}{why_better(graded)}", len(margin) + 16)
