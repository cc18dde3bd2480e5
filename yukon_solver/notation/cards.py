"""The tokens of a board: cards and fillers as people write them, and words that are neither."""

import difflib
import functools
import re
from typing import NamedTuple

from yukon_solver.deck import HIDDEN, RANK_LETTERS, RANKS
from yukon_solver.errors import InputError, quoted

NAMES = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
WORDS = NAMES.split()
BACK = "🂠"  # the one spelling of a face-down card, to which face_down.py turns the others
RANK_OF = {BACK: HIDDEN} | {
    spelling: rank
    for rank, word in zip(RANKS, WORDS, strict=True)
    for spelling in (RANK_LETTERS[rank], word, str(rank), f"{rank:02}", f"{rank}.0")
}
SUIT_OF = dict(zip("SHDC♠♥♦♣♤♡♢♧", "SHDC" * 3, strict=True))
SUIT = f"[{''.join(SUIT_OF)}]"
PICTURES = {  # Unicode has a knight between the Jack and the Queen
    0x1F0A0 + 16 * row + rank + (rank > 11): f" {RANK_LETTERS[rank]}{suit} "
    for row, suit in enumerate("SHDC")
    for rank in RANKS
}
SUIT_IN_WORDS = re.compile(r"\s{1,3}of\s{1,3}(?=(spade|heart|diamond|club)s?\b)(.)\w+", re.I)
SUIT_APART = re.compile(r"(?<=\w) ([♠♥♦♣♤♡♢♧])(?!\w)")
RANK_IN_RUN = f"10|[2-9ATJQK{BACK}]"
RUNS = (
    re.compile(f"(?P<rank>{RANK_IN_RUN})(?P<suit>{SUIT}?)"),
    re.compile(f"(?P<suit>{SUIT})(?P<rank>{RANK_IN_RUN})"),
)
SEPARATORS = r"""\s,;|/"'`!\[\]→"""
TOKEN = re.compile(
    rf"""(?: (?<![^\s,;|/"\[:])- )? [^{SEPARATORS}-]+  # a word, with any minus sign of its own
    | \[\ ?\] | (?<![^\s,;|"\[]) -+ (?![^\s,;|"\]])  # an empty box, or lone dashes""",
    re.VERBOSE,
)
FILLER = re.compile(r"[._·-]+|\(?(EMPTY|NONE)\)?|\(\)|\[ ?\]")
FACE_DOWN = re.compile(r"<.*|.+>|-\w{1,3}|[#*▒░█]+|X+|[X#?]+[\dATJQK]+|HIDDEN|\w{0,2}\?.*")
FACE_UP_ONLY = "our game has every card face up; hint --face-down takes an X for each hidden one"
STRANGER = re.compile(r"[^\dATJQKSHDC\W]")  # a letter that no card has


class Card(NamedTuple):
    rank: int
    suit: str = ""


def tokens(text: str) -> list[str]:
    text = SUIT_APART.sub(r"\1", SUIT_IN_WORDS.sub(r"\2", text.translate(PICTURES)))
    return [token for token in TOKEN.findall(text.replace("->", " ")) if token != ">"]


def read_cards(text: str, place: str) -> list[Card]:
    """The cards in some text, separated or run together. `place` says where it is, for errors."""
    found: list[Card] = []
    for token in tokens(text):
        if (cards := cards_in(token)) is None:
            if FACE_DOWN.fullmatch(token.upper()):
                raise InputError(f"{place}: {quoted(token)} is face-down, but {FACE_UP_ONLY}")
            raise InputError(f"{place}: {quoted(token)} is not a card (A, 2 to 10, J, Q or K)")
        found += cards
    return found


@functools.lru_cache(4096)
def cards_in(token: str) -> tuple[Card, ...] | None:
    """Empty for a filler, and None for a token that is neither that nor cards."""
    token = token.upper().removesuffix(".")
    if not token or FILLER.fullmatch(token):
        return ()
    for rank, suit in ((token, ""), (token[:-1], token[-1:]), (token[1:], token[:1])):
        if rank in RANK_OF and (not suit or suit in SUIT_OF):
            return (Card(RANK_OF[rank], SUIT_OF.get(suit, "")),)
    for run in RUNS:
        if not run.sub("", token):
            found = run.finditer(token)
            return tuple(Card(RANK_OF[it["rank"]], SUIT_OF.get(it["suit"], "")) for it in found)
    return None


def is_readable(text: str) -> bool:
    return all(cards_in(token) is not None for token in tokens(text))


def is_prose(text: str) -> bool:
    """Whether text is more like a title or a note than like cards with a slip in them."""
    every = [token.upper() for token in tokens(text)]
    unread = [token for token in every if cards_in(token) is None]
    if not unread or 2 * len(unread) < len(every) - 1:
        return False
    if len(unread) == 1 and (cards_in(every[0]) or _is_near_a_card(unread[0])):
        return False
    words = [token for token in unread if not FACE_DOWN.fullmatch(token)]
    if len(unread) == len(every) and any(len(word) > 2 and word.isalpha() for word in words):
        return True
    return len(STRANGER.findall("".join(words))) > max(1, len("".join(every)) // 5)


def _is_near_a_card(token: str) -> bool:
    """A misspelt rank, or a spreadsheet's error in its place."""
    return token.startswith("#") or bool(difflib.get_close_matches(token[:9], WORDS, cutoff=0.75))
