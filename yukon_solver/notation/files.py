"""Files as people save them, to text and to JSON."""

import json
import re
import sys
import unicodedata
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from yukon_solver.errors import InputError, quoted
from yukon_solver.limits import MEGABYTE
from yukon_solver.notation.faults import ReadError, Why

ENCODINGS = ["utf-8", "windows-1252", "latin-1"]  # in this order, unless there is a byte order mark
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
COLOURS_AND_FENCES = re.compile(r"\x1b\[[0-9;]{0,20}m|^```\w*(?=\r?$)", re.MULTILINE)
INVISIBLE = re.compile("[\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\u2500", "-")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2502\u2503", "|")
)


def read_text(name: str, most_megabytes: int = 1) -> str:
    """The text of a file, or of standard input for `-`."""
    from bs4.dammit import UnicodeDammit  # slow to import; unlike a detector, it never guesses

    if Path(name).is_dir():
        raise InputError(f"{name} is a folder, not a file")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            data = file.read(most_megabytes * MEGABYTE + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > most_megabytes * MEGABYTE:
        raise InputError(f"{name} is larger than the limit of {most_megabytes} MB")
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
    if CONTROL.search(text):
        raise InputError(f"{name} holds binary data, or UTF-16 without its mark; save it as UTF-8")
    return text


def plain(text: str) -> str:
    """Text without what editors slip in: odd spaces, invisible marks, typographic punctuation."""
    if len(text) > MEGABYTE:
        raise InputError("the text is larger than the limit of 1 MB")
    text = INVISIBLE.sub("", COLOURS_AND_FENCES.sub("", text))
    return unicodedata.normalize("NFKC", text).translate(PUNCTUATION)


def is_json(text: str) -> bool:
    return "".join(text.lstrip()[:200].split()).startswith(("{", "[[", "[{"))


def load_json(text: str) -> Any:
    try:
        data = json.loads(text, object_pairs_hook=without_repeats)
    except RecursionError:
        raise ReadError(Why.JSON, detail="is nested too deeply") from None
    except ValueError as error:
        if "}\n{" in text.replace("\r", ""):
            raise ReadError(Why.JSON, detail="has a line for each of several deals") from None
        raise ReadError(Why.JSON, detail=f"is broken: {error}") from None
    if isinstance(data, dict) and data.keys() == {"error"}:
        raise ReadError(Why.JSON, detail=f"is an earlier error: {quoted(str(data['error']), 200)}")
    return data


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise ValueError(f"{quoted(key)} is given twice")
    return fields
