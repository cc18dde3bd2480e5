"""What the plain rules can tell the page at once. Each question holds the whole game."""

from collections.abc import Sized
from contextlib import suppress

from yukon_solver.advice.replay import continued
from yukon_solver.deck import LETTERS, RANKS
from yukon_solver.errors import InputError
from yukon_solver.game import rules
from yukon_solver.game.board import Board, Move
from yukon_solver.game.house.face_down import FaceDownBoard
from yukon_solver.game.house.games import Game
from yukon_solver.game.house.moves import TakeBack
from yukon_solver.game.house.rules import House
from yukon_solver.game.reading import board_in, move_in
from yukon_solver.game.result import Document, count_tableau_moves
from yukon_solver.notation.moves import read_moves
from yukon_solver.notation.numbers import read_seed
from yukon_solver.render.tables import Table, tables_of

MOST_MOVES = 1000


def check_length(moves: Sized) -> None:
    if len(moves) > MOST_MOVES:
        raise InputError(f"a game in the browser has up to {MOST_MOVES:,} moves")


def game_of(question: Document) -> Game:
    typed = read_moves(question.get("moves", ""))
    check_length(typed.moves)
    return continued(_begun(question), typed)


def table_of(game: Game) -> Table:
    *_, last = tables_of(game.first, game.moves)
    return last


def table(question: Document) -> Document:
    game = game_of(question)
    board, shown = game.board, table_of(game)
    finish = rules.finishing_moves(board) if isinstance(board, Board) else []
    legal = game.house.legal_moves(board)
    return {
        "title": f"Seed {game.origin}" if isinstance(game.origin, int) else "Your game",
        "board": str(board),
        "piles": shown.piles,
        "legal": [shown.marks(move) | {"may_turn_up": _choices(game, move)} for move in legal],
        "tableau_moves": count_tableau_moves(game.moves),
        "won": not board.cards_left,
        "can_finish": 0 < len(finish) == board.cards_left,
    }


def why_not(question: Document) -> Document:
    """The error names the rule that a move breaks."""
    game = game_of(question)
    return {"move": str(move_in(question.get("move", ""), game.board, game.house))}


def readable(question: Document) -> Document:
    """How many of the moves of a damaged address can be made."""
    game, made = _begun(question), 0
    with suppress(InputError):
        for text in question.get("moves", "").split()[:MOST_MOVES]:
            game, made = continued(game, read_moves(text)), made + 1
    return {"moves": made}


def _begun(question: Document) -> Game:
    house = House("take-back" in question, "face-down" in question)
    if "seed" in question:
        return Game.begun(read_seed(question["seed"]), house)
    return Game.begun(board_in(question.get("board", ""), house)[0], house)


def _choices(game: Game, move: Move) -> str:
    """The cards that a move may turn up, if the page has to ask which it was."""
    board = game.board
    if game.house.dealt or isinstance(move, TakeBack) or not isinstance(board, FaceDownBoard):
        return ""
    return "".join(LETTERS[rank] for rank in RANKS if board.unseen[rank] and board.turns_up(move))
