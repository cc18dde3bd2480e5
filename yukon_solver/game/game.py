"""A game so far: where it began, under which rules, and its moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from yukon_solver.deck import MAX_SEED
from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.forks import no_fork
from yukon_solver.game import rules
from yukon_solver.game.board import (
    Board,
    board_and_seed,
    face_up,
    play_all,
    read_position,
    turned_down,
)
from yukon_solver.game.result import Document, json_seed
from yukon_solver.game.rules import Move

if TYPE_CHECKING:
    from yukon_solver.notation.moves import MoveList, TypedMove


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """An immutable game, from a seed or a board. Only it knows a seed's face-down cards.

    >>> game = Game(Board.parse("KJQ/K/////"), take_back=True).play("2-f")
    >>> print(game.board, *game.legal_moves()[-1:], game.won)
    KJQ////// f-7 False
    """

    seed: int | None
    first: Board
    take_back: bool
    moves: tuple[Move, ...]
    board: Board  # what the player sees once those are made
    _dealt: Board | None  # with every card up

    def __init__(self, start: Board | int, *, take_back: bool = False, face_down: bool = False):
        first, seed = (start, None) if isinstance(start, Board) else board_and_seed(start)
        dealt = first if face_down and seed is not None else None
        first = turned_down(dealt) if dealt else first
        self.__dict__.update(seed=seed, first=first, take_back=take_back, moves=(), board=first)
        self.__dict__["_dealt"] = dealt

    @property
    def face_down(self) -> bool:
        return self.first.hidden > 0

    @property
    def won(self) -> bool:
        return not self.board.cards_left

    @property
    def board_seed(self) -> int | None:
        """The seed of the very board, so none once it has been played on."""
        return None if self.moves else self.seed

    @property
    def to_solve(self) -> Board | int:
        """What the searches of our own game take."""
        board = face_up(self.board)
        return board if self.board_seed is None else self.board_seed

    def legal_moves(self) -> list[Move]:
        return self.board.legal_moves() + (rules.take_backs(self.board) if self.take_back else [])

    def play(self, move: Move | str) -> "Game":
        """The game after a `Move` or a typed one. An illegal one raises an `InputError`."""
        if isinstance(move, str):
            return self._then([self._resolved(rules.read_typed(move))])
        if not (move.is_take_back and self.take_back):
            Board.play(self.board, move)  # which names any rule that it breaks
        return self._then([self.board.naming_turned_card(move, self._dealt)])

    def must_be_told(self, move: Move) -> bool:
        """Whether a legal move turns up a card that the game does not know."""
        return not self._dealt and rules.turns_up(self.board, move)

    def from_here(self) -> "Game":
        """Without its past."""
        return self._changed(seed=None, first=self.board, moves=()) if self.moves else self

    def replay(self, typed: "MoveList") -> "Replay":
        """Make the moves of a list, up to the first illegal one."""
        game, last_rank, moves = self.from_here(), None, []
        for number, entry in enumerate(typed.moves, 1):
            names_last = entry.rank_may_be_last and entry.rank == last_rank
            try:
                moves.append(game._resolved(replace(entry, rank=None) if names_last else entry))
            except IllegalMoveError as error:
                return Replay(self._reaching(game.board, moves), number, str(error), str(entry))
            except InputError as error:
                raise error.at(f"move {number}") from None
            last_rank = rules.moved_rank(game.board, moves[-1])
            game = game._changed(board=game.board.after(moves[-1]))
        game = self._reaching(game.board, moves)
        game = game._then(rules.finishing_moves(face_up(game.board))) if typed.auto else game
        if game.won:
            return Replay(game)
        cause = "foundation moves alone cannot finish" if typed.auto else "the moves stop"
        cards = game.board.cards_left
        return Replay(game, reason=f"{cause}, with {cards} card{'s' * (cards > 1)} left")

    def to_dict(self) -> Document:
        """What `yukon-solve deal --json` prints."""
        return {"seed": json_seed(self.board_seed), "board": str(self.board)}

    def __repr__(self) -> str:
        start = "a board" if self.seed is None else f"seed {self.seed}"
        return f"<Game from {start}, at {self.board} after {len(self.moves)} moves>"

    def _repr_html_(self) -> str:
        return self.board._repr_html_()

    def _resolved(self, typed: "TypedMove") -> Move:
        move = rules.resolve(typed, self.board, take_back=self.take_back)
        return self.board.naming_turned_card(move, self._dealt)

    def _then(self, moves: list[Move]) -> "Game":
        return self._reaching(play_all(self.board, moves), moves)

    def _reaching(self, board: Board, moves: list[Move]) -> "Game":
        return self._changed(board=board, moves=(*self.moves, *moves))

    def _changed(self, **fields: Any) -> "Game":
        game = object.__new__(Game)
        game.__dict__.update(self.__dict__, **fields)
        return game


@dataclass(frozen=True)
class Replay:
    """How far a list of moves got."""

    game: Game  # with the legal moves, and those that `auto` made
    illegal_move: int | None = None  # its number, from 1
    reason: str | None = None  # why the moves do not win
    typed: str | None = None  # the illegal move as it was given

    @property
    def won(self) -> bool:
        return self.reason is None

    @property
    def fault(self) -> str:
        return f"{self.illegal_move} ({self.typed}) is illegal: {self.reason}"

    def to_dict(self) -> Document:
        """What `yukon-solve verify --json` prints."""
        facts = {"won": self.won, "illegal_move": self.illegal_move, "reason": self.reason}
        return {**facts, "board": str(self.game.board)}


def open_game(
    *,
    seed: str | None = None,
    board: str = "",
    after: Iterable[str] = (),
    take_back: bool = False,
    face_down: bool = False,
    ignore_suits: bool = False,
) -> tuple[Game, list[str]]:
    """The game that some texts describe, for the commands, `ask` and the page, and notices."""
    notices: tuple[str, ...] = ()
    start: Board | int
    if seed is None:
        start, notices = read_position(board, face_down=face_down, ignore_suits=ignore_suits)
    else:
        start = read_number(seed)
    game = Game(start, take_back=take_back, face_down=face_down)
    for text in after:
        with no_fork:
            from yukon_solver.notation.moves import read_moves  # slow to import

        try:
            played = game.replay(typed := read_moves(text))
            if played.illegal_move:
                raise InputError(f"move {played.fault}")
        except InputError as error:
            raise error.at("after") from None
        game, notices = played.game, (*notices, *typed.notices)
    return game, list(notices)


def read_number(text: str, what: str = "a seed") -> int:
    """Plain digits do without the forgiving readers, which are slow to import."""
    if text.isascii() and text.isdigit() and len(text) < len(str(MAX_SEED)):
        return int(text)
    with no_fork:
        from yukon_solver.notation.numbers import read_seed

    return read_seed(text, what)
