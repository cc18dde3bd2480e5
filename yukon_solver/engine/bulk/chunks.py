"""Runs the kernels that take many deals at once: dealing, the dive and the simulated players."""

from collections.abc import Iterator, Sequence

from yukon_solver.deck import RANK_LETTERS, from_one_line
from yukon_solver.engine.bounds import check_found_win
from yukon_solver.engine.bulk import players
from yukon_solver.engine.bulk.dealing import LINE, Deals, write_boards
from yukon_solver.engine.bulk.dive import LONGEST_WIN, dive, trace_dives
from yukon_solver.engine.bulk.lanes import Lanes
from yukon_solver.engine.runtime import loading
from yukon_solver.engine.runtime.intrinsics import signed
from yukon_solver.engine.runtime.records import bytes_of, integers
from yukon_solver.engine.tape.moves import MOST_MOVES
from yukon_solver.engine.tape.packing import move_of
from yukon_solver.engine.tape.planes import BASE
from yukon_solver.game.board import Board, deal
from yukon_solver.game.rules import Move
from yukon_solver.players import RISK_TAKER, TRIALS, Player, risk_of

Chunk = Sequence[int | str]  # of seeds, best as a range, or of valid boards in the one-line form

KERNELS = (write_boards, dive, trace_dives, players.count_wins)
LETTERS, RANKS = f"{RANK_LETTERS}/".encode(), bytes(range(BASE + 1))
RANK_OF_LETTER, LETTER_OF_RANK = bytes.maketrans(LETTERS, RANKS), bytes.maketrans(RANKS, LETTERS)
PLAYER_CODES = {
    Player.RANDOM: players.RANDOM,
    Player.FOUNDATION_FIRST: players.FOUNDATION_FIRST,
    Player.BUILDER: players.BUILDER,
}


def board_of(item: int | str) -> Board:
    return deal(item) if isinstance(item, int) else Board(from_one_line(item))


def one_line_deals(seeds: range) -> list[str]:
    """`str(deal(seed))` for many seeds at once."""
    ranks = bytes_of(bytes(LINE * len(seeds)))
    write_boards(_packed(seeds), Lanes(), ranks)
    return [line[1:-1] for line in bytes(ranks).translate(LETTER_OF_RANK).decode().split()]


def stuck_deals(chunk: Chunk) -> list[int]:
    """The indexes of the deals that the dive does not win. The first deal's win is replayed."""
    stuck = integers(len(chunk))
    indexes = sorted(stuck[: dive(_packed(chunk), Lanes(), stuck)])
    if 0 not in indexes:
        (win,) = dives(chunk[:1])
        check_found_win(board_of(chunk[0]), win or ())
    return indexes


def dives(chunk: Chunk) -> Iterator[tuple[Move, ...] | None]:
    """The dive's win of each deal, not yet replayed; None where it has none."""
    lines, lengths = integers(LONGEST_WIN * len(chunk)), integers(len(chunk))
    trace_dives(_packed(chunk), Lanes(), lines, lengths)
    for start, length in zip(range(0, len(lines), LONGEST_WIN), lengths[:], strict=True):
        yield tuple(map(move_of, lines[start : start + length])) if length >= 0 else None


def player_wins(chunk: Chunk, player: Player, trials: int = 1) -> list[int]:
    """For each deal, how many of its trials the player wins."""
    code, steps, wins = PLAYER_CODES[player], integers(MOST_MOVES), integers(len(chunk))
    players.count_wins(_packed(chunk), code, trials, Lanes(), steps, wins)
    return wins[:]


def risk(board: Board) -> float:
    return risk_of(player_wins([str(board)], RISK_TAKER, TRIALS)[0])


def _packed(chunk: Chunk) -> Deals:
    loading.load(KERNELS)
    if isinstance(chunk, range):
        return Deals(number=len(chunk), first_seed=signed(chunk.start), ranks=bytes_of(b""))
    lines = "".join(f"/{deal(it) if isinstance(it, int) else it}/".ljust(LINE) for it in chunk)
    return Deals(number=len(chunk), ranks=bytes_of(lines.encode().translate(RANK_OF_LETTER)))
