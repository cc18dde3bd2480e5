"""What a move is for, and what to hold back, in words. Nothing here is worked out from the game."""

from yukon_solver.game.board import Board, Place
from yukon_solver.game.lines import Need
from yukon_solver.game.purposes import Kind, Purpose
from yukon_solver.words.moves import card_at
from yukon_solver.words.phrases import card_name, counted


def purpose_sentences(board: Board, purpose: Purpose) -> str:
    if purpose.kind is Kind.FINISH:
        return "Foundation moves alone now win." if purpose.moves else "That wins the game."
    if purpose.kind is Kind.PLAYS:
        return _why_spare(board, purpose.cards)
    uncovered = f"the {card_name(board.rank_at(purpose.cards[0]))} beneath it"
    sentences = [f"That {_effect(board, purpose, uncovered)}{_when(purpose)}."]
    if purpose.then and purpose.then.kind is not Kind.BUILDS:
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
        case Kind.FREES if len(purpose.cards) == board.cards_left:
            return f"frees {uncovered}, and then every card can go up"
        case Kind.FREES if others:
            return f"frees {uncovered} to go up, with {len(others)} more to follow"
        case Kind.FREES:
            return f"frees {uncovered} to go up"
        case Kind.UNCOVERS:
            return f"uncovers {uncovered}, to go up"
        case Kind.LANDING:
            return f"uncovers {uncovered}, for {others[0]} to land on"
        case Kind.EMPTIES:
            return f"empties column {purpose.column}, for {first} to move there"
        case Kind.PARTS:
            return f"parts {others[0]} from {first}, so that it can land there"
    return f"only puts {first} in order"


def _when(purpose: Purpose) -> str:
    if purpose.kind in (Kind.FREES, Kind.BUILDS):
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
