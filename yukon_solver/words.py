"""The phrases that the terminal, the pages and JSON share. They name cards, and hold no codes."""

from collections.abc import Sequence
from typing import NamedTuple

from yukon_solver.deck import ACE, KING, rank_name
from yukon_solver.game.board import Board, Place, positions
from yukon_solver.game.deadlock import Deadlock
from yukon_solver.game.lines import Line, Need
from yukon_solver.game.purposes import Purpose, PurposeKind, first_use
from yukon_solver.game.result import Result, Verdict
from yukon_solver.game.rules import Move, moved_rank
from yukon_solver.tuning import SAMPLES

LONG_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
ORDINALS = ("first", "second", "third", "fourth")
MOST_NAMED = 4  # cards of a run, or moves of a rescue
ONE_WAY = "This assumes that no card comes back from a foundation, which some apps allow."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def between(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def card_name(rank: int) -> str:
    """A rank as it is spoken."""
    return LONG_NAMES.get(rank, str(rank))


def one(rank: int) -> str:
    return f"{'an' if rank in (ACE, 8) else 'a'} {card_name(rank)}"


def card_at(board: Board, card: Place) -> str:
    """Where a column holds a rank twice, the card is told apart by what lies on it."""
    column, rank = board.columns[card.column - 1], board.rank_at(card)
    name, cover = card_name(rank), column[card.place : card.place + 1]
    if column.count(rank) == 1:
        return f"the {name} in column {card.column}"
    if not cover:
        return f"the {name} at the end of column {card.column}"
    if column.count(cover[0]) == 1:
        return f"the {name} under the {card_name(cover[0])} in column {card.column}"
    nth = ORDINALS[column[card.place :].count(rank)]
    return f"the {nth} {name} from the end of column {card.column}"


def move_phrase(board: Board, move: Move, *, any_column: bool = False) -> str:
    """What goes where, to follow "move the". It names the card by what rides on it, since a column
    can hold its rank twice. `any_column` is for a move that stands for all empty columns."""
    riders = f" (and {move.count - 1} more)" if move.count > 1 else ""
    source = "a foundation" if move.is_take_back else f"column {move.source}"
    card = f"{rank_name(moved_rank(board, move))}{riders} from {source}"
    if move.is_play:
        return f"{card} to a foundation"
    if landing := board.columns[int(move.target) - 1]:
        return f"{card} onto the {rank_name(landing[-1])} in column {move.target}"
    return f"{card} to any empty column" if any_column else f"{card} to empty column {move.target}"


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


def chance_sentence(chance: float) -> str:
    """Never rounded to none or to all."""
    share = "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
    return f"Estimated chance of winning: {share}."


def run_phrase(board: Board, cards: Sequence[Place]) -> str:
    """To follow "play"."""
    names = [card_name(board.rank_at(card)) for card in cards]
    if len(names) > MOST_NAMED:
        return f"{card_at(board, cards[0])} and {len(names) - 1} more cards to the foundations"
    others = (f"the {name}" for name in names[1:])
    return f"{listed([card_at(board, cards[0]), *others])} to the foundations"


# What a move is for


def purpose_sentences(board: Board, purpose: Purpose) -> str:
    if purpose.kind is PurposeKind.FINISH:
        return "Foundation moves alone now win." if purpose.moves else "That wins the game."
    if purpose.kind is PurposeKind.PLAYS:
        return why_spare(board, purpose)
    between = len(purpose.moves) - 1
    when = f" after {counted(between, 'more move')}" if between else " next"
    sentences = [f"That {effect(board, purpose, when)}."]
    if purpose.then and purpose.then.kind is not PurposeKind.BUILDS:
        later = "Doing so" if purpose.kind is PurposeKind.FREES else "That later move"
        sentences.append(f"{later} {effect(board, purpose.then, is_later=True)}.")
    if purpose.must_move:
        sentences.append(_why_it_must_move(board, purpose.must_move))
    return " ".join(sentences)


def effect(board: Board, purpose: Purpose, when: str = "", *, is_later: bool = False) -> str:
    """To follow "That". `when` says how soon the purpose is achieved."""
    kind, cards = purpose.kind, purpose.cards
    if kind is PurposeKind.TURNS_UP:
        return f"turns up a card in column {cards[0].column}"
    if kind is PurposeKind.PREPARES:
        return "brings back a card, without which none of the face-down ones can turn up"
    if kind is PurposeKind.EMPTIES:
        mover = f", for {card_at(board, cards[0])} to move there{when}" if cards else ""
        return f"empties column {purpose.column}{mover}"
    names = [card_name(board.rank_at(card)) for card in cards]
    if kind is PurposeKind.PARTS:
        apart = f"leaves the {names[1]} and the {names[0]} in different columns"
        return f"{apart}, so that the {names[1]} can land on the {names[0]}{when}"
    if kind is PurposeKind.BUILDS:
        return f"only puts the {names[0]} on the {names[1]}"
    uncovered = card_at(board, cards[0]) if is_later else f"the {names[0]} beneath it"
    if kind is PurposeKind.LANDING:
        return f"uncovers {uncovered}, for {card_at(board, cards[1])} to land on{when}"
    if kind is PurposeKind.UNCOVERS:
        return f"uncovers {uncovered}, to go up{when}" if purpose.moves else f"uncovers {uncovered}"
    if len(cards) == board.cards_left:
        return f"frees {uncovered}, and then every card can go up"
    if cards[1:]:
        return f"frees {uncovered}, and then {len(cards)} cards can go up"
    return f"frees {uncovered} to go up"


def why_spare(board: Board, purpose: Purpose) -> str:
    """Why the first card of a run is not needed as a landing."""
    rank, movers = board.rank_at(purpose.cards[0]), purpose.landing_elsewhere
    if rank == ACE:
        return "Nothing can land on an Ace, so it is no use in the columns."
    name, lower = card_name(rank), card_name(rank - 1)
    if not board.left[rank - 1]:
        return f"Every {lower} has gone up, so no card can need the {name} to land on."
    only = f"Only {one(rank - 1)} could land on the {name}"
    if not movers:
        return f"{only}, and no {lower} needs a landing in this plan."
    return f"{only}, and {listed([card_at(board, it) for it in movers])} will use another {name}."


def _why_it_must_move(board: Board, cards: tuple[Place, ...]) -> str:
    name, under = (card_name(board.rank_at(card)) for card in (cards[0], cards[0].beneath))
    if len(cards) == 1:
        return f"The last {name} cannot go up before the {under} beneath it, so it has to move."
    copies = {2: f"Both {name}s left", 3: f"All three {name}s left", 4: f"All four {name}s"}
    return f"{copies[len(cards)]} lie on lower cards, so one of them has to move."


def need_phrase(board: Board, need: Need) -> str:
    use = "will land on it" if need.is_landing else "needs that foundation first"
    return f"{card_at(board, need.by)} {use}"


def sampling_sentence(losses: int, next_best: int | None) -> str:
    """`next_best` is None if there was no time to compare the other moves."""
    tried = f"In {SAMPLES} trial games it lost {losses or 'none'}"
    if next_best is None:
        return f"{tried}."
    if next_best <= losses:
        return f"{tried}, and no other move was clearly safer."
    return f"{tried}, while the next best move lost {next_best}."


class Remark(NamedTuple):
    purpose: str
    left_down: dict[Place, str]  # the cards that could go up, but that a later move needs


def remarks(result: Result) -> dict[int, Remark]:
    """A few words for each tableau move of a win, by the number of the move, from 1."""
    line, found = Line(result.board, result.moves), {}
    boards = positions(result.board, result.moves)
    for number, (board, move) in enumerate(zip(boards, result.moves, strict=False), 1):
        if move.cost:
            purpose = first_use(line)
            when = f" at move {number + len(purpose.moves)}"
            needs = {need.card: _leave(board, need) for need in line.needs()}
            found[number] = Remark(effect(board, purpose, when), needs)
        if len(found) == result.tableau_moves:
            break
        line.advance()
    return found


def _leave(board: Board, need: Need) -> str:
    return (
        f"leave {card_at(board, need.card)} down: {need_phrase(board, need)}, at move {need.move}"
    )


# Lost games


def rescue_sentence(board: Board, verdict: Verdict, moves: Sequence[Move]) -> str:
    """Unless the verdict is a win, any moves only turn up a face-down card."""
    if verdict is Verdict.UNWINNABLE:
        return "It is lost even if cards may come back from the foundations."
    if not moves:
        return "The limits left open whether taking cards back from the foundations would save it."
    gain = "save the game" if verdict is Verdict.WINNABLE else "turn up another card"
    return f"If cards may come back from the foundations, you can {gain}: {_steps(board, moves)}."


def rescue_purpose(board: Board, moves: Sequence[Move]) -> str:
    """Of the first move of a rescue."""
    first, after = moves[0], board.after(moves[0])
    if moves[1:]:
        rest = _steps(after, moves[1:])
        return f"That is the first of {len(moves)} moves that save the game. Next, {rest}."
    rank = moved_rank(board, first)
    if any(move.target == first.target for move in after.legal_moves()):
        return f"That gives {one(rank - 1)} somewhere to land, and the game can be won again."
    return f"That frees a foundation for another {card_name(rank)}, and the game can be won again."


def _steps(board: Board, moves: Sequence[Move]) -> str:
    steps = [f"the {move_phrase(*it)}" for it in zip(positions(board, moves), moves, strict=False)]
    if len(steps) > MOST_NAMED:
        steps[MOST_NAMED - 1 :] = [f"make {len(steps) - MOST_NAMED + 1} more moves"]
    return "move " + ", then ".join(steps)


def why_lost(result: Result) -> str:
    """For an unwinnable position."""
    if result.board.hidden:
        return "No sequence of moves turns up another card, whatever the hidden ones are."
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
