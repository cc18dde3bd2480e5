"""A game so far: where it began, under which rules, and its moves."""

from dataclasses import dataclass, replace
from functools import reduce

from yukon_solver.game.board import Board, Move
from yukon_solver.game.deals import board_and_seed, json_seed
from yukon_solver.game.house.face_down import AnyBoard, FaceDownBoard, as_seen
from yukon_solver.game.house.rules import OUR_GAME, House, face_up, play
from yukon_solver.game.result import Document


@dataclass(frozen=True)
class Game:
    house: House
    origin: AnyBoard | int  # as it was given
    first: AnyBoard
    moves: tuple[Move, ...]
    board: AnyBoard  # once those are made

    @classmethod
    def begun(cls, origin: AnyBoard | int, house: House = OUR_GAME) -> "Game":
        board: AnyBoard
        if isinstance(origin, FaceDownBoard):
            board = as_seen(origin.columns, origin.foundations)
            return cls(house, board, board, (), board)
        dealt, seed = board_and_seed(origin)
        board = dealt
        if seed is not None and house.face_down:
            house, board = replace(house, dealt=dealt), FaceDownBoard.dealt(dealt)
        return cls(house, board if seed is None else seed, board, (), board)

    def then(self, *moves: Move) -> "Game":
        return replace(self, moves=self.moves + moves, board=reduce(play, moves, self.board))

    def from_here(self) -> "Game":
        """Without its past."""
        return Game(self.house, self.board, self.board, (), self.board) if self.moves else self

    @property
    def seed(self) -> int | None:
        """That of the very board, so none once it has been played on."""
        return self.origin if isinstance(self.origin, int) and not self.moves else None

    @property
    def start(self) -> Board | int:
        """What the searches of our own game take."""
        return face_up(self.board) if self.seed is None else self.seed

    def to_dict(self) -> Document:
        """What `yukon-solve deal --json` prints."""
        return {"seed": json_seed(self.seed), "board": str(self.board)}
