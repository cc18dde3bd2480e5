"""Hints for people."""

from collections.abc import Iterator, Sequence

from yukon_solver.advice.hints import Hint
from yukon_solver.advice.slips import Slip
from yukon_solver.game import rules
from yukon_solver.game.board import Board
from yukon_solver.game.purposes import Kind
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move
from yukon_solver.render.boards import draw_board
from yukon_solver.render.paragraphs import sections, wrapped
from yukon_solver.render.solutions import heading, loss_text
from yukon_solver.words.face_down import chance_sentence
from yukon_solver.words.moves import card_at, move_phrase, typed
from yukon_solver.words.phrases import card_name, counted, listed
from yukon_solver.words.rescues import rescue_sentence

MOST_NAMED = 4  # cards of a run
MOST_FORETOLD = 12  # moves, unless they are all plays


def hint_text(hint: Hint) -> str:
    if hint.position.board.hidden:
        return _face_down_text(hint)
    position = hint.position
    board = f"{heading(position)}\n{draw_board(position.board, position.stuck)}"
    if position.verdict is not Verdict.UNWINNABLE:
        return sections(board, "\n".join([advice_text(hint), *_warnings(hint)]))
    loss, slip = loss_text(position, last=""), _slip_text(hint.slip) if hint.slip else ""
    rescue = wrapped(rescue_words(hint), bold=hint.may_take_back)
    if hint.move:
        return sections(rescue, "Without that:", board, loss, slip)
    return sections(board, loss, slip, rescue)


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
    if purpose.kind in (Kind.FINISH, Kind.PLAYS) and purpose.moves:
        names = [card_name(board.rank_at(card)) for card in purpose.cards]
        cards = f"the {listed(names)}" if len(names) <= MOST_NAMED else f"{len(names)} cards"
        what = f"play {cards} to the foundations: {typed([hint.move, *purpose.moves])}"
        then = []
    else:
        what = f"move the {move_phrase(board, hint.move)} [{hint.move}]"
        is_brief = purpose.kind is Kind.FREES or len(purpose.moves) <= MOST_FORETOLD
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


def _slip_text(slip: Slip) -> str:
    board, instead = slip.before.board, slip.before.moves[0]
    fault = f"Move {slip.number} lost the game: the {move_phrase(board, slip.move)}."
    undo = f"Undo {counted(slip.undo, 'move')}, and then"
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
