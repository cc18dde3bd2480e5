"""Hints and reviews as the page shows them. It adds no words of its own to them."""

from collections.abc import Iterator

from yukon_solver.advice.hints import Hint, hint_for
from yukon_solver.advice.reviews import review_of
from yukon_solver.engine.door import Engine
from yukon_solver.game.game import Game, Replay
from yukon_solver.game.purposes import Kind
from yukon_solver.game.result import Document, Result, Verdict
from yukon_solver.play.games import table_of
from yukon_solver.render.grades import grade_phrase
from yukon_solver.render.hints import cautions, explanation, folded, outlook, rescue_words
from yukon_solver.render.reviews import tally_sentences
from yukon_solver.render.tables import Table
from yukon_solver.words.moves import move_phrase
from yukon_solver.words.phrases import between, counted


def advice(game: Game, engine: Engine) -> Document:
    hint, table = hint_for(game, engine), table_of(game)
    found = _face_down(hint) if game.board.hidden else _face_up(hint, table)
    if hint.verdict is Verdict.UNWINNABLE:
        found["loss"] = f"{hint.reason} {rescue_words(hint)}"
    elif hint.purpose and hint.purpose.kind is not Kind.FINISH:
        found["aim"] = table.cards_at(hint.purpose.cards[:1])
    return {"verdict": hint.verdict, "hint": hint.move and table.marks(hint.move), **found}


def review(game: Game, engine: Engine) -> Document:
    found = review_of(Replay(game), engine)
    losing = [(n, found.moves[n - 1]) for n in filter(None, [found.losing_move])]
    costly = [
        {
            "number": number,
            "text": f"Move {number} {grade_phrase(it)}: "
            f"the {move_phrase(it.before.board, it.move)}",
            "better": it.better and str(it.better),
        }
        for number, it in losing + found.mishaps() + found.costliest()
    ]
    return {"summary": list(tally_sentences(found)), "costly": costly, "par": _par(found.start)}


def _face_up(hint: Hint, table: Table) -> Document:
    position, board = hint.position, hint.position.board
    if hint.verdict is Verdict.UNWINNABLE:
        slip = hint.slip
        return {
            "headline": f"Move {slip.number} lost the game" if slip else "This game cannot be won",
            "stuck": table.cards_at(position.stuck),
            "last_winnable": slip and slip.number - 1,
            "rescue": list(map(str, hint.rescue.moves if hint.rescue else ())),
            "reason": "That starts the rescue.",
        }
    if position.tableau_moves is None:
        return {"headline": "No verdict within the time limit"}
    to_go = between(position.lower_bound or 0, position.tableau_moves)
    moves = "move" if to_go == "1" else "moves"
    repair = ", unless cards are taken back" if hint.may_take_back else ""
    warnings = [
        *cautions(hint),
        *(
            f"Do not move the {it}: that loses{repair}."
            for it in folded(board, hint.traps).values()
        ),
    ]
    if hint.undecided:
        warnings.append(f"The time ran out on {counted(len(hint.undecided), 'other move')}.")
    return {
        "headline": f"Winnable in {to_go} more tableau {moves}{_doubt(position)}",
        "par": _par(position),
        "reason": explanation(hint),
        "warnings": warnings,
        "held": table.cards_at(board.top_of(hold.column) for hold in hint.holds),
        "line": list(_line(table, position)),
    }


def _face_down(hint: Hint) -> Document:
    """The last move of a rescue turns up a card, so the player makes that one."""
    rescue = list(map(str, hint.rescue.moves[:-1] if hint.rescue else ()))
    return {"headline": outlook(hint), "reason": hint.reason, "rescue": rescue}


def _par(result: Result) -> Document | None:
    if result.tableau_moves is None:
        return None
    text = f"par {between(result.lower_bound or 0, result.tableau_moves)}{_doubt(result)}"
    return {"text": text, "proven": result.optimal}


def _doubt(result: Result) -> str:
    return "" if result.optimal else " (unproven)"


def _line(table: Table, position: Result) -> Iterator[Document]:
    """Each move of the best line, with the piles after it."""
    for move in position.moves:
        marks, table = table.marks(move), table.play(move)
        yield {**marks, "piles": table.piles}
