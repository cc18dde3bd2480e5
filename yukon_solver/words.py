"""The phrases that the terminal, the pages and JSON share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yukon_solver.deck import FOUNDATION, KING, rank_name
from yukon_solver.game.board import Board, Place
from yukon_solver.game.deadlock import Deadlock
from yukon_solver.game.lines import Line, Need
from yukon_solver.game.purposes import Purpose, PurposeKind, first_use
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move, moved_rank

LONG_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def between(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def card_name(rank: int) -> str:
    """A rank as it is spoken."""
    return LONG_NAMES.get(rank, str(rank))


# Moves and verdicts in words.


def move_phrase(board: Board, move: Move, *, any_column: bool = False) -> str:
    """What goes where, to follow "move the". It names the card by what rides on it, since a column
    can hold its rank twice. `any_column` is for a move that stands for all empty columns."""
    riders = f" (and {move.count - 1} more)" if move.count > 1 else ""
    source = "a foundation" if move.is_take_back else f"column {move.source}"
    card = f"{rank_name(moved_rank(board, move))}{riders} from {source}"
    if move.target == FOUNDATION:
        return f"{card} to a foundation"
    if landing := board.columns[move.target - 1]:
        return f"{card} onto the {rank_name(landing[-1])} in column {move.target}"
    return f"{card} to any empty column" if any_column else f"{card} to empty column {move.target}"


def card_at(board: Board, card: Place) -> str:
    """Rows count down the column as it is drawn, and are named only if it holds a rank twice."""
    column, rank = board.columns[card.column - 1], board.rank_at(card)
    if column.count(rank) == 1:
        return f"the {card_name(rank)} in column {card.column}"
    row = "at the end" if card.place == len(column) else f"in row {card.place}"
    return f"the {card_name(rank)} {row} of column {card.column}"


def typed(moves: Iterable[object]) -> str:
    """As `--after` takes them."""
    return " ".join(map(str, moves))


def verdict_sentence(result: Result, *, quick: bool = False) -> str:
    if result.verdict is Verdict.UNWINNABLE:
        return "Unwinnable: it is proven that no sequence of moves wins."
    if result.tableau_moves is None:
        return "Unknown: the search stopped before a verdict. Raise its limits."
    if not result.moves:
        return "Already won: every card is on a foundation."
    length = f"{counted(result.tableau_moves, 'tableau move')}, {len(result.moves):,} in all"
    if result.optimal:
        return f"Winnable. Par {result.tableau_moves}: {length}, proven optimal."
    if quick:
        return f"Winnable. The first win found: {length}; unproven, so shorter ones may exist."
    return f"Winnable. Best win so far: {length}; UNPROVEN: par is at least {result.lower_bound}."


# What a move is for, and what to hold back, in words. Nothing here is worked out from the game.


def purpose_sentences(board: Board, purpose: Purpose) -> str:
    if purpose.kind is PurposeKind.FINISH:
        return "Foundation moves alone now win." if purpose.moves else "That wins the game."
    if purpose.kind is PurposeKind.PLAYS:
        return _why_spare(board, purpose.cards)
    uncovered = f"the {card_name(board.rank_at(purpose.cards[0]))} beneath it"
    sentences = [f"That {_effect(board, purpose, uncovered)}{_when(purpose)}."]
    if purpose.then and purpose.then.kind is not PurposeKind.BUILDS:
        uncovered = card_at(board, purpose.then.cards[0])
        sentences.append(f"That move in turn {_effect(board, purpose.then, uncovered)}.")
    if purpose.must_move:
        sentences.append(_why_it_must_move(board, purpose.must_move))
    return " ".join(sentences)


def need_sentence(board: Board, need: Need) -> str:
    use = "lands on it" if need.is_landing else "takes that place first"
    return f"In the plan, {card_at(board, need.by)} {use}."


def _effect(board: Board, purpose: Purpose, uncovered: str) -> str:
    first, *others = (card_at(board, card) for card in purpose.cards)
    match purpose.kind:
        case PurposeKind.FREES if len(purpose.cards) == board.cards_left:
            return f"frees {uncovered}, and then every card can go up"
        case PurposeKind.FREES if others:
            return f"frees {uncovered} to go up, with {len(others)} more to follow"
        case PurposeKind.FREES:
            return f"frees {uncovered} to go up"
        case PurposeKind.UNCOVERS:
            return f"uncovers {uncovered}, to go up"
        case PurposeKind.LANDING:
            return f"uncovers {uncovered}, for {others[0]} to land on"
        case PurposeKind.EMPTIES:
            return f"empties column {purpose.column}, for {first} to move there"
        case PurposeKind.PARTS:
            return f"parts {others[0]} from {first}, so that it can land there"
    return f"only puts {first} in order"


def _when(purpose: Purpose) -> str:
    if purpose.kind in (PurposeKind.FREES, PurposeKind.BUILDS):
        return ""
    between = len(purpose.moves) - 1
    return f" after {counted(between, 'more move')}" if between else " next"


def _why_spare(board: Board, cards: tuple[Place, ...]) -> str:
    if len(cards) > 1:
        return f"The plan has no more use for these {len(cards)} cards in the columns."
    if board.left[board.rank_at(cards[0]) - 1]:
        return "The plan has no more use for it in the columns."
    return "No lower card is left to land on it, so it is safe to play."


def _why_it_must_move(board: Board, cards: tuple[Place, ...]) -> str:
    name, under = (card_name(board.rank_at(card)) for card in (cards[0], cards[0].beneath))
    if len(cards) == 1:
        return f"The last {name} cannot go up before the {under} beneath it, so it has to move."
    copies = {2: f"Both {name}s left", 3: f"All three {name}s left", 4: f"All four {name}s"}
    return f"{copies[len(cards)]} lie on lower cards, so one of them has to move."


# A few words for each tableau move of a win.


class Remark(NamedTuple):
    purpose: str
    left_down: dict[Place, str]  # the cards that could go up, but that a later move needs


def remarks(result: Result) -> dict[int, Remark]:
    """By the number of the move, from 1."""
    line, board, found = Line(result.board, result.moves), result.board, {}
    for number, move in enumerate(result.moves, 1):
        if move.target != FOUNDATION:
            needs = {need.card: _leave(board, need) for need in line.needs()}
            found[number] = Remark(_in_brief(board, first_use(line), number), needs)
        if len(found) == result.tableau_moves:
            break
        line.advance()
        board = board.play(move)
    return found


def _in_brief(board: Board, purpose: Purpose, number: int) -> str:
    names = [card_name(board.rank_at(card)) for card in purpose.cards]
    later = f"move {number + len(purpose.moves)}"
    match purpose.kind:
        case PurposeKind.FREES:
            return f"frees the {names[0]} beneath it"
        case PurposeKind.UNCOVERS:
            return f"uncovers the {names[0]} beneath it, which goes up at {later}"
        case PurposeKind.LANDING:
            return f"uncovers the {names[0]} beneath it, for {later} to land on"
        case PurposeKind.EMPTIES:
            return f"empties column {purpose.column} for the King of {later}"
        case PurposeKind.PARTS:
            return f"parts the {names[1]} of {later} from the {names[0]} that it lands on"
    return "only puts the cards in order"


def _leave(board: Board, need: Need) -> str:
    use = "lands on it" if need.is_landing else "takes its place on the foundations"
    return f"leave {card_at(board, need.card)} down: move {need.move} {use}"


# Advice on a face-down board, in words.


def reason_unseen(board: Board, move: Move | None, purpose: Purpose) -> str:
    if not move:
        return "No sequence of moves turns up another card, whatever the hidden ones are."
    is_safe = move.target == FOUNDATION and not board.left[moved_rank(board, move) - 1]
    safety = " No lower card is left to land on it, so it is safe to play." if is_safe else ""
    return f"That {_effect_unseen(board, purpose)}.{safety}"


def chance_sentence(chance: float) -> str:
    """Never rounded to none or to all."""
    share = "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"about {chance:.0%}"
    return f"Chance of winning: {share}. That is an estimate."


def _effect_unseen(board: Board, purpose: Purpose) -> str:
    if purpose.kind is PurposeKind.PREPARES:
        return f"makes way for {typed(purpose.moves)}"
    if purpose.kind is PurposeKind.EMPTIES:
        return f"empties column {purpose.column}"
    (card,) = purpose.cards
    if purpose.kind is PurposeKind.UNCOVERS:
        return f"uncovers the {card_name(board.rank_at(card))} beneath it"
    if purpose.moves:
        return f"lets {typed(purpose.moves)} turn up a card in column {card.column}"
    return f"turns up a card in column {card.column}"


# Why a game is lost, in a sentence or two.

ONE_WAY = "This assumes that no card comes back from a foundation, which some apps allow."


def why_lost(result: Result) -> str:
    """For an unwinnable position."""
    lock = Deadlock(result.board)
    if not (root := lock.culprit()):
        searched = f", through {counted(result.nodes, 'position')}," if result.nodes else ""
        return f"No one card is to blame: every line of play was followed{searched} to a dead end."
    card, under = card_at(result.board, root), card_name(lock.rank[root.beneath])
    return (
        f"The {card.removeprefix('the ')} has to get off the {under} beneath it, but "
        f"{_why_no_landing(lock, root)}. Nor can it go to a foundation: {_why_no_play(lock, root)}."
    )


def _why_no_landing(lock: Deadlock, card: Place) -> str:
    if lock.rank[card] == KING:
        return "no other column can ever be emptied for it"
    landings, name = lock.landings(card), card_name(lock.rank[card] + 1)
    every = f"the only {name} left" if len(landings) == 1 else f"every {name}"
    joined = [landing for landing in landings if lock.are_joined(card, landing)]
    if not joined:
        return f"{every} is buried under a card that cannot leave"
    if joined != landings:
        return f"{every} is either trapped in the same column or buried for good in another"
    if min(joined) > card:
        return f"{every} lies on top of it in the same column, and cannot move away"
    if max(joined) < card:
        return f"{every} lies beneath it in the same column"
    return f"{every} is trapped with it in the same column"


def _why_no_play(lock: Deadlock, card: Place) -> str:
    """Each stuck card of a lower rank stops one foundation short of this one."""
    lower = [lock.rank[it] for it in lock.stuck if lock.rank[it] < lock.rank[card]]
    rank = min(lower, key=lambda rank: (-lower.count(rank), rank))
    copies = list(lock.rank.values()).count(lock.rank[card])
    if lower.count(rank) < copies and not lock.may_be_uncovered(card):
        return f"the {card_name(lock.rank[card.above])} on it can never leave"
    which = "the" if lower.count(rank) == 1 else "a"
    return f"{which} stuck {card_name(rank)} would have to go up first"


# What taking cards back can do for a lost game, in words.


def rescue_sentence(verdict: Verdict, moves: Sequence[Move], *, is_allowed: bool) -> str:
    """Unless the verdict is a win, any moves only turn up a face-down card."""
    if verdict is Verdict.UNWINNABLE:
        return "It is lost even if cards may come back from the foundations."
    if not moves:
        return "The limits left open whether taking cards back from the foundations would save it."
    gain = "make it winnable again" if verdict is Verdict.WINNABLE else "turn up another card"
    if is_allowed:
        return f"Rescue: take back from the foundations to {gain}: {typed(moves)}"
    return f"If your game lets cards come back from the foundations, you can {gain}: {typed(moves)}"
