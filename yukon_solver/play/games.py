"""What the plain rules can tell the page at once. Each question holds the whole game."""

from collections import Counter
from collections.abc import Sized
from dataclasses import dataclass
from itertools import chain

from yukon_solver.advice.replay import Replay, legal_replay
from yukon_solver.deck import (
    COPIES,
    ONE_LINE,
    RANKS,
    foundation_names,
    from_one_line,
    missing_cards_notices,
)
from yukon_solver.errors import InputError
from yukon_solver.game import rules
from yukon_solver.game.board import Board, Move, board_in
from yukon_solver.game.deals import deal
from yukon_solver.game.result import Document, count_tableau_moves
from yukon_solver.notation.boards import read_board
from yukon_solver.notation.moves import read_moves
from yukon_solver.notation.numbers import read_seed
from yukon_solver.render.tables import Table, tables_of

MOST_MOVES = 1000


def check_length(moves: Sized) -> None:
    if len(moves) > MOST_MOVES:
        raise InputError(f"a game in the browser has up to {MOST_MOVES:,} moves")


@dataclass(frozen=True)
class Game:
    title: str
    played: Replay
    table: Table

    @classmethod
    def of(cls, question: Document) -> "Game":
        if "seed" in question:
            seed = read_seed(question["seed"])
            title, start = f"Seed {seed}", deal(seed)
        else:
            title, start = "Your game", Board(read_board(question.get("board", "")).columns)
        typed = read_moves(question.get("moves", ""))
        check_length(typed.moves)
        played = legal_replay(start, typed)
        *_, table = tables_of(start, played.moves)
        return cls(title, played, table)


def table(question: Document) -> Document:
    game = Game.of(question)
    board = game.table.board
    finish = rules.finishing_moves(board)
    return {
        "title": game.title,
        "board": str(board),
        "piles": game.table.piles,
        "legal": [game.table.marks(move) for move in board.legal_moves()],
        "tableau_moves": count_tableau_moves(game.played.moves),
        "won": not board.cards_left,
        "finish": [str(move) for move in finish if len(finish) == board.cards_left],
    }


def why_not(question: Document) -> Document:
    """The error names the rule that a move breaks."""
    return {"move": str(Move.parse(question.get("move", ""), Game.of(question).table.board))}


def read(question: Document) -> Document:
    board, notices = board_in(question.get("text", ""))
    others = [it for it in notices if it not in missing_cards_notices(board.columns)]
    return {"board": str(board), "notices": others}  # `check` gives that one


def check(question: Document) -> Document:
    """For a board that is still being entered, and so may not add up."""
    if not ONE_LINE.fullmatch(text := question.get("board", "")):
        raise InputError("this is not a board in the one-line form")
    columns = from_one_line(text)
    used = Counter(chain(*columns))
    left = [COPIES - used[rank] for rank in RANKS]
    try:
        board = Board(columns)
    except InputError as error:
        return {"left": left, "fault": str(error)}
    if not board.cards_left:
        return {"left": left, "fault": "there are no cards yet"}
    shown = foundation_names(board.foundations)
    return {
        "left": left,
        "foundations": shown,
        "notice": next(iter(missing_cards_notices(columns)), None),
    }
