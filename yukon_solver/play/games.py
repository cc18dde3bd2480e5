"""What the plain rules can tell the page at once. Each question holds the whole game."""

import re
from collections.abc import Sized
from contextlib import suppress

from yukon_solver.deck import COLUMNS, LETTERS, RANKS
from yukon_solver.errors import InputError
from yukon_solver.game import rules
from yukon_solver.game.game import Game, open_game
from yukon_solver.game.result import Document, count_tableau_moves
from yukon_solver.game.rules import Move
from yukon_solver.render.web import Table

MOST_MOVES = 1000
FOUNDATION_TOUCHED = re.compile("f([1-4])-")


def check_length(moves: Sized) -> None:
    if len(moves) > MOST_MOVES:
        raise InputError(f"a game in the browser has up to {MOST_MOVES:,} moves")


def game_of(question: Document) -> Game:
    moves = question.get("moves", "")
    check_length(moves.split())
    game, _ = open_game(
        seed=question.get("seed"),
        board=question.get("board", ""),
        after=[moves],
        take_back="take-back" in question,
        face_down="face-down" in question,
    )
    check_length(game.moves)
    return game


def table_of(game: Game, question: Document) -> Table:
    """The page writes a take-back as f2-5, to say which foundation gives the card."""
    table, typed = Table.of(game.first), iter(question.get("moves", "").split())
    for move in game.moves:
        touched = FOUNDATION_TOUCHED.match(next(typed, ""))
        table = table.play(move, COLUMNS + int(touched[1]) - 1 if touched else None)
    return table


def table(question: Document) -> Document:
    game = game_of(question)
    board, shown = game.board, table_of(game, question)
    finish = [] if board.hidden else rules.finishing_moves(board)
    legal = [shown.marks(it) | {"may_turn_up": _choices(game, it)} for it in game.legal_moves()]
    house_rules = {"cards may come back": game.take_back, "face down": game.face_down}
    return {
        "title": "Your game" if game.seed is None else f"Seed {game.seed}",
        "rules": ", ".join(name for name, is_on in house_rules.items() if is_on),
        "board": str(board),
        "piles": shown.piles,
        "legal": legal,
        "made": list(map(str, game.moves)),
        "told": _cards_told(game),
        "tableau_moves": count_tableau_moves(game.moves),
        "won": game.won,
        "can_finish": 0 < len(finish) == board.cards_left,
    }


def _cards_told(game: Game) -> list[Document]:
    """Those that the player has named as turning up, and so may have got wrong."""
    moves = enumerate(game.moves if game.seed is None else (), 1)
    return [
        {"number": number, "column": move.source, "letter": LETTERS[move.turns_up]}
        for number, move in moves
        if move.turns_up
    ]


def why_not(question: Document) -> Document:
    """The error names the rule that a move breaks."""
    return {"move": str(game_of(question).play(question.get("move", "")).moves[-1])}


def readable(question: Document) -> Document:
    """How many of the moves of a damaged address can be made."""
    game, made = game_of(question | {"moves": ""}), 0
    with suppress(InputError):
        for text in question.get("moves", "").split()[:MOST_MOVES]:
            game, made = game.play(text), made + 1
    return {"moves": made}


def _choices(game: Game, move: Move) -> str:
    """The cards that a move may turn up, if the page has to ask which it was."""
    unseen = game.board.unseen
    return "".join(LETTERS[rank] for rank in RANKS if unseen[rank] and game.must_be_told(move))
