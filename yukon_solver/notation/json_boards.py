"""Boards in JSON: Solvitaire's deals, our own output, or just a list of columns."""

import json
import re
from typing import Any

from yukon_solver.errors import InputError, quoted
from yukon_solver.notation.cards import FACE_UP_ONLY, Card, read_cards
from yukon_solver.notation.layouts.model import Frame, Layout

JSON_START = re.compile(r"\s*(\{|\[\s*[\[{])")
COLUMN_KEYS = ("tableau piles", "board", "columns", "tableau")
OTHER_PILES = ("stock", "waste", "cells", "reserve")
MIXED_CASE = re.compile(r'[\dAJQK][shdc]", "\w{1,2}[SHDC]"')  # Solvitaire's face-down cards


def is_json(text: str) -> bool:
    return JSON_START.match(text) is not None


def load_json(text: str) -> Any:
    try:
        data = json.loads(text, object_pairs_hook=without_repeats)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        if getattr(error, "msg", "") == "Extra data" and "}\n{" in text.replace("\r", ""):
            raise InputError("the JSON has a line for each of several deals; give one") from None
        raise InputError(f"the JSON is broken: {error}") from None
    if isinstance(data, dict) and data.keys() == {"error"}:
        raise InputError(f"the JSON is an earlier error: {quoted(str(data['error']), 200)}")
    return data


def json_layout(text: str) -> Layout:
    data = load_json(text)
    fields = data if isinstance(data, dict) else {"columns": data}
    for name in OTHER_PILES:
        if _cards(fields.get(name) or [], name):
            raise InputError(f"the JSON has cards in {name!r}, but this game has only columns")
    piles = next((fields[key] for key in COLUMN_KEYS if key in fields), None)
    piles = piles.split("/") if isinstance(piles, str) else piles
    if not isinstance(piles, list):
        raise InputError('the JSON has no list of columns under "tableau piles"')
    cards = [_cards(pile, f"column {number}") for number, pile in enumerate(piles, 1)]
    if "tableau piles" in fields and any(MIXED_CASE.search(json.dumps(it)) for it in piles):
        raise InputError(f"Solvitaire's lower case marks face-down cards, but {FACE_UP_ONLY}")
    note = "a move was illegal; this is the board before it"
    assumed = (note,) if fields.get("illegal_move") else ()
    return Layout("JSON", cards, Frame.WHOLE, assumed, _foundations(fields))


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise ValueError(f"{quoted(key)} is given twice")
    return fields


def _cards(pile: Any, place: str) -> list[Card]:
    items = pile if isinstance(pile, list) else [pile]
    if not all(type(item) in (str, int, float) for item in items):
        raise InputError(f"{place}: expected a list of cards")
    if any(type(item) is not str and not 1 <= item <= 13 for item in items):
        raise InputError(f"{place}: a card's number is from 1 to 13")
    return [card for item in items for card in read_cards(str(item), place)]


def _foundations(fields: dict[str, Any]) -> list[int] | None:
    """The highest rank of each entry, which is a pile or a card."""
    if not (stated := fields.get("foundations")):
        return None
    piles = stated if isinstance(stated, list) else [stated]
    return [max((card.rank for card in _cards(p or [], "foundations")), default=0) for p in piles]
