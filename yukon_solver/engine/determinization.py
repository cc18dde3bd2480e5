"""Estimates a face-down position by determinization: it deals the unseen cards in many ways, and
plays each dealing out with a rollout policy that sees only what a player would.

Face-down cards never move, so they stay off the bitboard.
"""

from yukon_solver import tuning
from yukon_solver.deck import COLUMNS, DECK_SIZE, HIDDEN, KING
from yukon_solver.engine.bitboard import (
    BASE,
    Bitboard,
    bases,
    bitboard_of_ranks,
    census,
    column_up_to,
    fitting_on,
    has_slot,
    of_rank,
    one_fewer,
    rank_at,
    strays,
    tops,
)
from yukon_solver.engine.codes import HOME, NO_STEP, card_of, onto_of, step_of
from yukon_solver.engine.deadlocks import is_deadlocked
from yukon_solver.engine.jit.bits import (
    GOLDEN,
    below,
    bit,
    bit_at,
    count,
    draw_below,
    first,
    fold,
    lowest_bit,
    wrapping_add,
)
from yukon_solver.engine.jit.kernels import inlined, kernel
from yukon_solver.engine.jit.records import Array, Record, integers
from yukon_solver.engine.movegen import (
    MOST_MOVES,
    after,
    append_steps,
    append_tableau_steps,
    bottom_kings,
    column_end,
    playable,
)
from yukon_solver.game.board import Board


class Observation(Record):
    p0: int
    p1: int
    p2: int
    p3: int
    counts: int  # the `census`, with the face-down cards
    depths: int  # how many cards of each column are face down, in eight bits a column


def observation_of(board: Board) -> Observation:
    ranks: list[int] = []
    for column in board.columns:
        ranks += (BASE, *column[column.count(HIDDEN) :])
    return Observation(
        **bitboard_of_ranks([*ranks, BASE])._asdict(),
        counts=sum(cards << (4 * rank) for rank, cards in enumerate(board.left)),
        depths=sum(column.count(HIDDEN) << (8 * n) for n, column in enumerate(board.columns)),
    )


@inlined
def visible_board(seen: Observation) -> Bitboard:
    return Bitboard(seen.p0, seen.p1, seen.p2, seen.p3)


@inlined
def depth_of(depths: int, column: int) -> int:
    return (depths >> (8 * column)) & 255


@inlined
def column_of(board: Bitboard, place: int) -> int:
    """From 0."""
    return count(bases(board) & below(place + 1)) - 1


@inlined
def hiding_bases(board: Bitboard, depths: int) -> int:
    """The bases that stand for face-down cards."""
    found, untried = 0, bases(board)
    for column in range(COLUMNS):
        found |= lowest_bit(untried) if depth_of(depths, column) else 0
        untried &= untried - 1
    return found


@inlined
def with_card(board: Bitboard, top: int, rank: int) -> Bitboard:
    """With a new card on a top. Adding the later bits to a plane shifts them up."""
    later, place = ~below(top + 1), top + 1
    return Bitboard(
        (board.p0 + (board.p0 & later)) | (bit_at(rank, 0) << place),
        (board.p1 + (board.p1 & later)) | (bit_at(rank, 1) << place),
        (board.p2 + (board.p2 & later)) | (bit_at(rank, 2) << place),
        (board.p3 + (board.p3 & later)) | (bit_at(rank, 3) << place),
    )


@inlined
def copies_of(counts: int, rank: int) -> int:
    return (counts >> (4 * rank)) & 15


# The dealings depend only on which cards are unseen. So all the moves of a position are tried on
# the same ones, and a position always gets the same count.


@kernel
def count_losses(
    seen: Observation, samples: int, most: int, dealing: Array[int], steps: Array[int]
) -> int:
    """It stops counting at `most`."""
    unseen, losses = seen.counts - census(visible_board(seen)), 0
    for sample in range(samples):
        state = _shuffle(unseen, fold(fold(1, unseen), sample), dealing)
        losses += 0 if _wins(seen, dealing, state, steps) else 1
        if losses >= most:
            break
    return losses


@inlined
def _shuffle(unseen: int, state: int, dealing: Array[int]) -> int:
    """Each card takes a random place among those so far. Returns the generator's new state."""
    total = 0
    for rank in range(1, KING + 1):
        for _ in range(copies_of(unseen, rank)):
            state = wrapping_add(state, GOLDEN)
            other = draw_below(state, total + 1)
            dealing[total] = dealing[other]
            dealing[other] = rank
            total += 1
    return state


@inlined
def _wins(seen: Observation, dealing: Array[int], state: int, steps: Array[int]) -> bool:
    """A game counts as won once every card is up, unless the deadlock test shows otherwise."""
    board, counts, depths, idle = visible_board(seen), seen.counts, seen.depths, 0
    while depths:
        hiding = hiding_bases(board, depths)
        if hiding & tops(board):
            base = first(hiding & tops(board))
            column = column_of(board, base)
            depths -= bit(8 * column)
            index = depth_of(depths, column)  # the dealing has column after column
            for earlier in range(column):
                index += depth_of(seen.depths, earlier)
            board = with_card(board, base, dealing[index])
            continue
        state = wrapping_add(state, GOLDEN)
        step = rollout_step(board, counts, depths, idle, state, steps)
        if step == NO_STEP:
            return False
        if onto_of(step) == HOME:
            counts = one_fewer(counts, rank_at(board, card_of(step)))
        is_loose = (strays(board) | hiding << 1) & bit(card_of(step))
        idle = 0 if is_loose or onto_of(step) == HOME else idle + 1
        board = after(board, step)
    return not is_deadlocked(board)


def sampled_losses(board: Board, samples: int, most: int) -> int:
    """How many dealings of the unseen cards the rollout policy loses, counted up to `most`."""
    return count_losses(
        observation_of(board), samples, most, integers(DECK_SIZE), integers(MOST_MOVES)
    )


# The rollout policy scores each move by the weights in tuning.py, and makes the best one.


@inlined
def rollout_step(
    board: Bitboard, counts: int, depths: int, idle: int, state: int, steps: Array[int]
) -> int:
    """NO_STEP if the policy gives up. `state` is for its whims."""
    lowest = of_rank(board, first(counts) >> 2)
    if lowest & tops(board):
        return step_of(first(lowest & tops(board)), HOME)
    lids = hiding_bases(board, depths) << 1
    loose = strays(board) | lids
    allowed = loose if idle >= tuning.MOST_IDLE else lids | ~bottom_kings(board)
    total = append_steps(steps, 0, playable(board, counts), HOME)
    best, chosen = 0, NO_STEP
    for choice in range(append_tableau_steps(steps, total, board, allowed)):
        card, onto = card_of(steps[choice]), onto_of(steps[choice])
        score = draw_below(fold(state, choice), tuning.WHIM)
        if onto == HOME:
            rank = rank_at(board, card)
            score += (
                tuning.PLAY + tuning.PER_COPY * copies_of(counts, rank) + tuning.PER_RANK * rank
            )
            score += 0 if loose & bit(card) else tuning.FROM_A_RUN
        if lids & bit(card):
            score += tuning.TURNS_UP + tuning.PER_DEPTH * depth_of(depths, column_of(board, card))
        elif onto == HOME or loose & bit(card):
            score += _worth_of_uncovering(board, card - 1, lids, loose, lowest)
        else:
            score += _worth_of_sideways(board, card, onto, lids, counts) + tuning.PER_IDLE * idle
        if chosen == NO_STEP or score > best:
            best, chosen = score, steps[choice]
    return chosen


@inlined
def _worth_of_uncovering(board: Bitboard, spot: int, lids: int, loose: int, lowest: int) -> int:
    movers = fitting_on(board, spot) & ~column_up_to(board, spot + 1)
    worth = tuning.LANDING_FOR_LID if movers & lids else 0
    worth += tuning.LANDING_FOR_STRAY if movers & loose else 0
    return worth + (tuning.SAFE_PLAY if lowest & bit(spot) else 0)


@inlined
def _worth_of_sideways(board: Bitboard, card: int, onto: int, lids: int, counts: int) -> int:
    worth = tuning.SIDEWAYS + (tuning.BARES_A_PLAY if has_slot(counts, rank_at(board, onto)) else 0)
    for top in (column_end(board, card) - 1, onto):
        worth += (
            tuning.PARTS_A_LID if fitting_on(board, top) & column_up_to(board, top) & lids else 0
        )
    return worth
