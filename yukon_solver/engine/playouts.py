"""The greedy playout: a line with no table and no backtracking, which wins nearly every deal.

It looks at one top at a time. It puts a stray on that top if it can, a blocker for choice; or else
plays the top to a foundation; or else turns to the next column. After a move it goes on with the
card that the move uncovered. It has won once no blocker is left, and later steps never make one.

A step has no branches, so a whole set of lanes takes it together.
"""

from collections.abc import Iterator, Sequence
from typing import Final

from yukon_solver.deck import DECK_SIZE, RANK_LETTERS, from_one_line
from yukon_solver.engine.bitboard import (
    BASE,
    Bitboard,
    blockers,
    cards,
    census,
    has_slot,
    hash_of,
    move_of,
    one_fewer,
    rank_at,
    strays,
    tops,
)
from yukon_solver.engine.bounds import check_found_win
from yukon_solver.engine.codes import HOME, NO_STEP, card_of, onto_of, step_of
from yukon_solver.engine.dealing import (
    LANES,
    LINE,
    Deals,
    Lanes,
    board_in_lane,
    fill_lanes,
    set_lane,
    write_boards,
)
from yukon_solver.engine.jit import loader
from yukon_solver.engine.jit.bits import (
    GOLDEN,
    below,
    draw_below,
    first,
    fold,
    prefer_wide_vectors,
    signed,
    wrapping_add,
)
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, bytes_of, integers
from yukon_solver.engine.movegen import (
    MOST_MOVES,
    after,
    append_finish,
    append_steps,
    append_tableau_steps,
    bottom_kings,
    column_end,
    move_number,
    movers_onto,
    playable,
    swapped,
)
from yukon_solver.game.board import Board, deal
from yukon_solver.game.rules import Move
from yukon_solver.players import RISK_TAKER, TRIALS, Player, risk_of
from yukon_solver.tuning import FIRST_ROUND, MOST_STEPS, ROUND

VECTOR: Final = 8
LONGEST_WIN: Final = MOST_STEPS + DECK_SIZE
OFF_THE_END: Final = 62  # a place that no bitboard reaches


@kernel
def play_greedily(deals: Deals, lanes: Lanes, stuck: Array[int]) -> int:
    """Write the numbers of the deals that the playout does not win to `stuck`; return how many."""
    prefer_wide_vectors()
    total = 0
    for start in range(0, deals.number, LANES):
        active = fill_lanes(lanes, deals, start)
        for lane in range(LANES):
            board = board_in_lane(lanes, lane)
            lanes.top[lane], lanes.counts[lane] = first(tops(board)), census(board)
            lanes.owner[lane] = start + lane
        for taken in range(1, MOST_STEPS + 1):
            _step_lanes(lanes, active)
            if taken >= FIRST_ROUND and taken % ROUND == 0:
                active = _drop_won(lanes, active)
                if not active:
                    break
        for lane in range(active):
            stuck[total + lane] = lanes.owner[lane]
        total += active
    return total


@kernel
def trace_playouts(deals: Deals, lanes: Lanes, lines: Array[int], lengths: Array[int]) -> None:
    """Write each deal's numbered moves, LONGEST_WIN apart, and their length: -1 if it is stuck."""
    for start in range(0, deals.number, LANES):
        for lane in range(fill_lanes(lanes, deals, start)):
            board, at = board_in_lane(lanes, lane), (start + lane) * LONGEST_WIN
            top, counts, end = first(tops(board)), census(board), at
            for _ in range(MOST_STEPS):
                if not blockers(board):
                    break
                before = board
                board, top, counts, step = _step(board, top, counts, _best_movers(board, top))
                if step != NO_STEP:
                    lines[end] = move_number(before, step)
                    end += 1
            lengths[start + lane] = -1 if blockers(board) else append_finish(lines, end, board) - at


@inlined
def _step_lanes(lanes: Lanes, active: int) -> None:
    """Rounded up to whole vectors. The spare lanes hold old deals, which do no harm.

    In two short loops, the processor overlaps more vectors than in one long one.
    """
    prefer_wide_vectors()
    rounded = (active + VECTOR - 1) & -VECTOR
    for lane in range(rounded):
        lanes.movers[lane] = _best_movers(board_in_lane(lanes, lane), lanes.top[lane])
    for lane in range(rounded):
        top, counts, movers = lanes.top[lane], lanes.counts[lane], lanes.movers[lane]
        board, top, counts, _ = _step(board_in_lane(lanes, lane), top, counts, movers)
        set_lane(lanes, lane, board)
        lanes.top[lane], lanes.counts[lane] = top, counts


@inlined
def _best_movers(board: Bitboard, top: int) -> int:
    movers = movers_onto(board, top) & strays(board)
    return movers & blockers(board) if movers & blockers(board) else movers


@inlined
def _step(board: Bitboard, top: int, counts: int, movers: int) -> tuple[Bitboard, int, int, int]:
    """The bitboard, top and census after one step, and the move that it made.

    A vector pays for every branch, so all three kinds of step share one search for a place and one
    swap: a played card is swapped off the end of the bitboard, and a turn swaps nothing.
    """
    wanted = tops(board)  # the place to find: a mover's, or else the next top's, round the table
    if wanted & ~below(top + 1):
        wanted &= ~below(top + 1)
    if movers:
        wanted = movers
    place, rank = first(wanted), rank_at(board, top)
    end, plays = column_end(board, place), (movers == 0) & has_slot(counts, rank)
    start = middle = stop = 0
    if plays:
        start, middle, stop = top, top + 1, OFF_THE_END + 1
    if movers:
        start, middle, stop = (place, end, top + 1) if top >= end else (top + 1, place, end)
    p0, p1, p2, p3 = swapped(board, start, middle, stop)
    kept = below(OFF_THE_END)
    board = Bitboard(p0 & kept, p1 & kept, p2 & kept, p3 & kept)
    if movers:
        return board, (place if top >= end else end) - 1, counts, step_of(place, top)
    if plays:
        return board, top - 1, one_fewer(counts, rank), step_of(top, HOME)
    return board, place, counts, NO_STEP


@inlined
def _drop_won(lanes: Lanes, active: int) -> int:
    kept = 0
    for lane in range(active):
        board = board_in_lane(lanes, lane)
        set_lane(lanes, kept, board)
        lanes.top[kept], lanes.counts[kept] = lanes.top[lane], lanes.counts[lane]
        lanes.owner[kept] = lanes.owner[lane]
        kept += 1 if blockers(board) else 0
    return kept


# Simulated players, who never look ahead. Stored runs depend on their exact draws.

MOST_TURNS: Final = 5000
RANDOM, FOUNDATION_FIRST, BUILDER = range(3)


@kernel
def count_wins(
    deals: Deals, player: int, trials: int, lanes: Lanes, steps: Array[int], wins: Array[int]
) -> None:
    """Add to each deal's `wins` how many of its trials 0 to `trials` - 1 a player wins."""
    for start in range(0, deals.number, LANES):
        for lane in range(fill_lanes(lanes, deals, start)):
            for trial in range(trials):
                wins[start + lane] += (
                    1 if _wins(board_in_lane(lanes, lane), player, trial, steps) else 0
                )


@inlined
def _wins(board: Bitboard, player: int, trial: int, steps: Array[int]) -> bool:
    state, counts = fold(hash_of(board), trial), census(board)
    for _ in range(MOST_TURNS):
        total = _list_choices(board, counts, player, steps)
        if not total:
            break
        state = wrapping_add(state, GOLDEN)
        step = steps[draw_below(state, total)]
        if onto_of(step) == HOME:
            counts = one_fewer(counts, rank_at(board, card_of(step)))
        board = after(board, step)
    return not cards(board)


@inlined
def _list_choices(board: Bitboard, counts: int, player: int, steps: Array[int]) -> int:
    """The first of the player's lists that has a move."""
    if player == BUILDER:
        total = append_tableau_steps(steps, 0, board, strays(board))
        if total:
            return total
    total = append_steps(steps, 0, playable(board, counts), HOME)
    if total and player != RANDOM:
        return total
    return append_tableau_steps(steps, total, board, ~bottom_kings(board))


# Runs the kernels that take many deals at once: dealing, the playout and the simulated players.

Chunk = Sequence[int | str]  # of seeds, best as a range, or of valid boards in the one-line form

BULK_KERNELS = (write_boards, play_greedily, trace_playouts, count_wins)
ONE_LINE_LETTERS, PLACE_RANKS = f"{RANK_LETTERS}/".encode(), bytes(range(BASE + 1))
RANK_OF_LETTER, LETTER_OF_RANK = (
    bytes.maketrans(ONE_LINE_LETTERS, PLACE_RANKS),
    bytes.maketrans(PLACE_RANKS, ONE_LINE_LETTERS),
)
PLAYER_CODES = {
    Player.RANDOM: RANDOM,
    Player.FOUNDATION_FIRST: FOUNDATION_FIRST,
    Player.BUILDER: BUILDER,
}


def board_of(item: int | str) -> Board:
    return deal(item) if isinstance(item, int) else Board(from_one_line(item))


def one_line_deals(seeds: range) -> list[str]:
    """`str(deal(seed))` for many seeds at once."""
    ranks = bytes_of(bytes(LINE * len(seeds)))
    write_boards(_packed(seeds), Lanes(), ranks)
    return [line[1:-1] for line in bytes(ranks).translate(LETTER_OF_RANK).decode().split()]


def stuck_deals(chunk: Chunk) -> list[int]:
    """The indexes of the deals that the playout does not win. The first deal's win is replayed."""
    stuck = integers(len(chunk))
    indexes = sorted(stuck[: play_greedily(_packed(chunk), Lanes(), stuck)])
    if 0 not in indexes:
        (win,) = greedy_wins(chunk[:1])
        check_found_win(board_of(chunk[0]), win or ())
    return indexes


def greedy_wins(chunk: Chunk) -> Iterator[tuple[Move, ...] | None]:
    """The playout's win of each deal, not yet replayed; None where it has none."""
    lines, lengths = integers(LONGEST_WIN * len(chunk)), integers(len(chunk))
    trace_playouts(_packed(chunk), Lanes(), lines, lengths)
    for start, length in zip(range(0, len(lines), LONGEST_WIN), lengths[:], strict=True):
        yield tuple(map(move_of, lines[start : start + length])) if length >= 0 else None


def player_wins(chunk: Chunk, player: Player, trials: int = 1) -> list[int]:
    """For each deal, how many of its trials the player wins."""
    code, steps, wins = PLAYER_CODES[player], integers(MOST_MOVES), integers(len(chunk))
    count_wins(_packed(chunk), code, trials, Lanes(), steps, wins)
    return wins[:]


def risk_of_deal(board: Board) -> float:
    return risk_of(player_wins([str(board)], RISK_TAKER, TRIALS)[0])


def _packed(chunk: Chunk) -> Deals:
    loader.load(BULK_KERNELS)
    if isinstance(chunk, range):
        return Deals(number=len(chunk), first_seed=signed(chunk.start), ranks=bytes_of(b""))
    lines = "".join(f"/{deal(it) if isinstance(it, int) else it}/".ljust(LINE) for it in chunk)
    return Deals(number=len(chunk), ranks=bytes_of(lines.encode().translate(RANK_OF_LETTER)))
