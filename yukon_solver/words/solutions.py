"""A few words for each tableau move of a win."""

from typing import NamedTuple

from yukon_solver.deck import FOUNDATION
from yukon_solver.game.board import Board, Place
from yukon_solver.game.lines import Line, Need
from yukon_solver.game.purposes import Kind, Purpose, first_use
from yukon_solver.game.result import Result
from yukon_solver.words.moves import card_at
from yukon_solver.words.phrases import card_name


class Remark(NamedTuple):
    purpose: str
    left_down: dict[Place, str]  # the cards that could go up, but that a later move needs


def remarks(result: Result) -> dict[int, Remark]:
    """By the number of the move, from 1."""
    line, board, found = Line(result.board, result.moves), result.board, {}
    for number, move in enumerate(result.moves, 1):
        if move.target != FOUNDATION:
            needs = {need.card: _leave(board, need) for need in line.needs()}
            found[number] = Remark(_in_brief(board, first_use(line), number), needs)
        if len(found) == result.tableau_moves:
            break
        line.advance()
        board = board.play(move)
    return found


def _in_brief(board: Board, purpose: Purpose, number: int) -> str:
    names = [card_name(board.rank_at(card)) for card in purpose.cards]
    later = f"move {number + len(purpose.moves)}"
    match purpose.kind:
        case Kind.FREES:
            return f"frees the {names[0]} beneath it"
        case Kind.UNCOVERS:
            return f"uncovers the {names[0]} beneath it, which goes up at {later}"
        case Kind.LANDING:
            return f"uncovers the {names[0]} beneath it, for {later} to land on"
        case Kind.EMPTIES:
            return f"empties column {purpose.column} for the King of {later}"
        case Kind.PARTS:
            return f"parts the {names[1]} of {later} from the {names[0]} that it lands on"
    return "only puts the cards in order"


def _leave(board: Board, need: Need) -> str:
    use = "lands on it" if need.is_landing else "takes its place on the foundations"
    return f"leave {card_at(board, need.card)} down: move {need.move} {use}"
