"""From what the forgiving readers give to boards and legal moves."""

from dataclasses import replace

from yukon_solver.deck import COLUMN_NUMBERS, FOUNDATION, HIDDEN, rank_name
from yukon_solver.errors import IllegalMoveError, InputError
from yukon_solver.game.addresses import game_in
from yukon_solver.game.board import Board, Move, moved_rank, rank_wanted
from yukon_solver.game.house.face_down import AnyBoard, FaceDownBoard, as_seen
from yukon_solver.game.house.games import Game
from yukon_solver.game.house.moves import TakeBack, Turning
from yukon_solver.game.house.rules import OUR_GAME, House, face_up, play, rank_of, why_illegal
from yukon_solver.game.rules import finishing_moves, play_all
from yukon_solver.notation.boards import read_board
from yukon_solver.notation.cards import FACE_UP_ONLY
from yukon_solver.notation.face_down import read_face_down
from yukon_solver.notation.moves import TypedMove, read_move, read_moves
from yukon_solver.notation.numbers import read_seed


def board_in(
    text: str, house: House, *, ignore_suits: bool = False
) -> tuple[AnyBoard, tuple[str, ...]]:
    """The board that a text gives or that an address has reached, and notices."""
    game = game_in(text) or {"board": text}
    if "face-down" in game and not house.face_down:
        raise InputError(f"that game has face-down cards, but {FACE_UP_ONLY}")
    house = replace(house, take_back=house.take_back or "take-back" in game)
    notices: tuple[str, ...] = ()
    if "seed" in game:
        begun = Game.begun(read_seed(game["seed"]), house)
        house, board = begun.house, begun.board
    elif house.face_down:
        columns, foundations, notices = read_face_down(game["board"], ignore_suits=ignore_suits)
        board = as_seen(columns, foundations)
    else:
        columns, notices = read_board(game["board"], ignore_suits=ignore_suits)
        board = Board(columns)
    made = read_moves(game.get("moves", ""))
    for typed in made.moves:
        board = play(board, resolve(typed, board, house))
    if made.auto:
        board = play_all(face_up(board), finishing_moves(face_up(board)))
    return board, notices


def face_up_board_in(text: str, *, ignore_suits: bool) -> tuple[Board, tuple[str, ...]]:
    board, notices = board_in(text, OUR_GAME, ignore_suits=ignore_suits)
    return face_up(board), notices


def move_in(text: str, board: AnyBoard, house: House = OUR_GAME) -> Move:
    return resolve(read_move(text), board, house)


def resolve(typed: TypedMove, board: AnyBoard, house: House = OUR_GAME) -> Move:
    """The legal move that a typed one stands for. Only a broken rule is an `IllegalMoveError`."""
    if typed.source is None:
        return _take_back(typed, board, house)
    move = _from_a_column(typed, typed.source, board)
    if isinstance(board, FaceDownBoard) and board.turns_up(move):
        return Turning(move.source, move.count, move.target, _turned_up(typed, board, house))
    if typed.turns_up:
        raise InputError(f"{typed} names a card that turns up, but that move turns up none")
    return move


def _take_back(typed: TypedMove, board: AnyBoard, house: House) -> TakeBack:
    if not house.take_back:
        raise InputError(
            f"{typed} takes a card back from a foundation; hint, verify, deal and play allow "
            "that with --take-back"
        )
    play(board, move := TakeBack(int(typed.target)))
    if typed.rank not in (None, rank := rank_of(board, move)):
        raise IllegalMoveError(
            f"that moves the {rank_name(rank)}, not a {rank_name(typed.rank or 0)}"
        )
    return move


def _turned_up(typed: TypedMove, board: FaceDownBoard, house: House) -> int:
    rank, index = typed.turns_up, (typed.source or 0) - 1
    if house.dealt:
        rank = house.dealt.columns[index][board.columns[index].count(HIDDEN) - 1]
    if not rank:
        raise InputError(f"{typed} turns up a card; say which, as in {typed}=Q")
    if typed.turns_up not in (None, rank):
        raise InputError(f"{typed} names the wrong card: the {rank_name(rank)} turns up")
    if not board.unseen[rank]:
        raise InputError(f"{typed}: no {rank_name(rank)} can turn up, as all four have been seen")
    return rank


def _from_a_column(typed: TypedMove, source: int, board: AnyBoard) -> Move:
    moves = [Move(source, count, typed.target) for count in _counts_meant(typed, source, board)]
    legal = [move for move in moves if not why_illegal(board, move)]
    if not legal:
        raise IllegalMoveError(why_illegal(board, moves[0]))
    if len(legal) > 1:
        rank = moved_rank(board, legal[0])
        named = (replace(typed, rank=rank, copy=copy) for copy in range(1, len(legal) + 1))
        raise InputError(
            f"{typed} could be {' or '.join(map(str, legal))}; say which, or name the card, "
            f"counting from the column's top card: {' or '.join(map(str, named))}"
        )
    return legal[0]


def _counts_meant(typed: TypedMove, source: int, board: AnyBoard) -> list[int]:
    """Never empty: where no count fits, one that lets the rules say what is wrong."""
    target, rank = typed.target, typed.rank
    if source not in COLUMN_NUMBERS or not board.columns[source - 1]:
        return [1]
    ranks = board.columns[source - 1][::-1]
    count = 1 if typed.count is None and target == FOUNDATION else typed.count
    if count is not None:
        if rank and 1 <= count <= len(ranks) and ranks[count - 1] != rank:
            found = rank_name(ranks[count - 1])
            raise IllegalMoveError(f"that moves the {found}, not a {rank_name(rank)}")
        return [count]
    if not rank and target != FOUNDATION and target in COLUMN_NUMBERS and target != source:
        rank = rank_wanted(board.columns[target - 1])
    if rank and rank not in ranks:
        wanted = rank_name(rank)
        raise IllegalMoveError(f"column {source} has no {wanted} to put on column {target}")
    counts = [n for n, found in enumerate(ranks, 1) if found == rank] or [1]
    if typed.copy and typed.copy > len(counts):
        raise IllegalMoveError(f"column {source} has only {len(counts)} of that card")
    return [counts[typed.copy - 1]] if typed.copy else counts
