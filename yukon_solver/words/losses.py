"""Why a game is lost, in a sentence or two."""

from yukon_solver.deck import KING
from yukon_solver.game.board import Place
from yukon_solver.game.deadlock import Deadlock
from yukon_solver.game.result import Result
from yukon_solver.words.moves import card_at
from yukon_solver.words.phrases import card_name, counted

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
