"""Questions from other programs, a line of JSON each. docs/ask.md has the protocol."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from types import SimpleNamespace
from typing import Any, BinaryIO, NoReturn

from yukon_solver.advice.analysis import analysis_of, risk
from yukon_solver.advice.hints import hint_for
from yukon_solver.advice.reviews import review_of
from yukon_solver.engine.engine import Engine
from yukon_solver.errors import InputError, quoted
from yukon_solver.game.game import Game, open_game
from yukon_solver.game.result import EXACT_IN_A_FLOAT, Document
from yukon_solver.limits import MEGABYTE, Limits, Stop
from yukon_solver.notation.moves import read_moves
from yukon_solver.notation.numbers import read_seed

MOST_BYTES = 256_000
DEEPEST = 20
WAITING_BYTES = 32 * MEGABYTE  # of questions that are read ahead, so that a cancel is seen
BYTES_PER_QUESTION = 2000  # that one takes, beyond its line
POLL_SECONDS = 0.1
TOO_DEEP = f"the JSON is nested more than {DEEPEST} deep"


class Number(str):
    """As it was written, so that no seed or id is rounded."""


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """Those that are not blank. One that is too long is cut off just past the limit."""
    while line := stream.readline(MOST_BYTES + 1):
        if line.strip() or len(line) > MOST_BYTES:
            yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MOST_BYTES)


def fields_in(line: bytes) -> tuple[dict[str, Any], list[str]]:
    """The fields, and any keys that are given twice with different values, which are left out."""
    if len(line) > MOST_BYTES:
        raise InputError(f"the line is longer than the limit of {MOST_BYTES:,} bytes")
    doubled: list[str] = []

    def without_doubled(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        keys = {key for key, value in pairs if fields[key] != value}
        doubled.extend(keys)
        return {key: value for key, value in fields.items() if key not in keys}

    numbers: dict[str, Any] = {
        "parse_int": Number,
        "parse_float": Number,
        "parse_constant": _refuse,
    }
    try:
        fields = json.loads(line.decode("utf-8-sig"), object_pairs_hook=without_doubled, **numbers)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError as error:
        raise InputError(f"the JSON is broken: {error}") from None
    if not isinstance(fields, dict):
        raise InputError('a question is an object, such as {"command": "hint", "seed": 1}')
    return fields, doubled


def as_json(value: Any, depth: int = 0) -> str:
    """The inverse of `fields_in`, for one field."""
    if depth > DEEPEST:
        raise InputError(TOO_DEEP)
    if isinstance(value, list):
        return f"[{', '.join(as_json(item, depth + 1) for item in value)}]"
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)}: {as_json(item, depth + 1)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return value if isinstance(value, Number) else json.dumps(value)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")


# A question's fields, checked and read.

TEXT, FLAG = ((str,), "text"), ((bool,), "true or false")
MOVES = ((str, list), "text or a list of moves")
COUNT = ((Number, str), "a number or a string of digits")
TYPES = {
    "command": TEXT,
    "seed": COUNT,
    "board": TEXT,
    "after": MOVES,
    "moves": MOVES,
    "quick": FLAG,
    "review": FLAG,
    "take_back": FLAG,
    "face_down": FLAG,
    "time_limit": ((Number,), "a number"),
    "node_limit": COUNT,
}
HOUSE_RULES = {"take_back", "face_down"}
OWN_KEYS = {  # that only some commands take
    "solve": {"quick"},
    "hint": HOUSE_RULES,
    "analyze": set(),
    "verify": {"moves", "review", *HOUSE_RULES},
    "deal": HOUSE_RULES,
    "risk": set(),
    "cancel": {"target"},
}


class Question:
    """A key that is null counts as left out, and so does a flag that is false."""

    def __init__(self, fields: dict[str, Any]) -> None:
        for key, value in fields.items():
            if key == "target":  # an id, which may be anything
                continue
            if key not in TYPES:
                raise InputError(f"{quoted(key)} is not a key; there are id, {', '.join(TYPES)}")
            if value is not None and type(value) not in TYPES[key][0]:
                raise InputError(f"{key} must be {TYPES[key][1]}, not {quoted(as_json(value))}")
        self._fields = {key: it for key, it in fields.items() if it is not None and it is not False}
        self.notices: list[str] = []
        self.command: str = self._fields.get("command", "")
        if self.command not in OWN_KEYS:
            raise InputError(f"command must be one of {', '.join(OWN_KEYS)}")
        for key in self._fields.keys() - OWN_KEYS[self.command]:
            if takers := [command for command, keys in OWN_KEYS.items() if key in keys]:
                raise InputError(f"{self.command} cannot take {key}; try {takers[0]}")

    def has(self, key: str) -> bool:
        return key in self._fields

    def game(self) -> Game:
        if self.has("seed") == self.has("board"):
            raise InputError("give exactly one of seed and board")
        game, notices = open_game(
            seed=self._digits("seed") if self.has("seed") else None,
            board=self._fields.get("board", ""),
            after=[self.moves("after")] if self.has("after") else [],
            take_back=self.has("take_back"),
            face_down=self.has("face_down"),
        )
        self.notices += notices
        return game

    def moves(self, key: str) -> str:
        if not self.has(key):
            raise InputError(f"{self.command} needs {key}")
        moves = self._fields[key]
        if isinstance(moves, list):
            return " ".join(moves) if all(type(it) is str for it in moves) else as_json(moves)
        return str(moves)

    def limits(self, default: Limits) -> Limits:
        seconds, nodes = self._fields.get("time_limit", default.seconds), default.nodes
        if self.has("node_limit"):
            nodes = read_seed(self._digits("node_limit"), "the node limit")
        return replace(default, seconds=float(seconds), nodes=nodes)

    def target(self) -> str:
        if not self.has("target"):
            raise InputError("cancel needs target, the id of an earlier question")
        return as_json(self._fields["target"])

    def _digits(self, key: str) -> str:
        """A number with a point or an exponent has been through a float, and may be rounded."""
        text = self._fields[key]
        if not isinstance(text, Number) or text.lstrip("-").isdigit():
            return str(text)
        if key == "seed" and float(text) > EXACT_IN_A_FLOAT:
            raise InputError(f"the seed {text} may have been rounded; send its digits as a string")
        return re.sub(r"\.0+$", "", text)


class Ticket:
    """A line on its way to an answer. Making one never raises: a failure is an answer too."""

    def __init__(self, line: bytes) -> None:
        self.name, self.size = "null", len(line) + BYTES_PER_QUESTION
        self.is_cancelled = False
        self.question: Question | None = None
        self.answer: Document = {}  # if there is no question to work on
        try:
            fields, doubled = fields_in(line)
            self.name = as_json(fields.pop("id", None))
            if doubled:
                raise InputError(f"{quoted(doubled[0])} is given twice")
            self.question = Question(fields)
        except InputError as error:
            self.answer = {"error": str(error)}


class Inbox:
    """Reads on a thread of its own: the next line may cancel a question, or come only after it."""

    def __init__(self, stream: BinaryIO, stop: Stop) -> None:
        self._waiting: SimpleQueue[Ticket | Exception | None] = SimpleQueue()
        self._unanswered: dict[str, set[Ticket]] = {}  # by their ids
        self._bytes, self._changed, self._stop = 0, threading.Condition(), stop
        threading.Thread(target=self._read, args=[stream], daemon=True).start()

    def has_next(self) -> bool:
        return not self._waiting.empty()

    def __iter__(self) -> Iterator[Ticket]:
        while not self._stop.is_set():
            with suppress(Empty):
                if (ticket := self._waiting.get(timeout=POLL_SECONDS)) is None:
                    return
                if isinstance(ticket, Exception):
                    raise ticket
                yield ticket

    def close(self, ticket: Ticket) -> None:
        """From now on, it cannot be cancelled."""
        with self._changed:
            namesakes = self._unanswered.get(ticket.name, set())
            namesakes.discard(ticket)
            if not namesakes:
                self._unanswered.pop(ticket.name, None)
            self._bytes -= ticket.size
            self._changed.notify()

    def _read(self, stream: BinaryIO) -> None:
        try:
            for number, line in enumerate(lines_of(stream)):
                if not number and not json.detect_encoding(line).startswith("utf-8"):
                    raise InputError("the input is UTF-16 or UTF-32; write it as UTF-8")
                self._admit(Ticket(line))
            self._waiting.put(None)
        except Exception as error:
            self._waiting.put(error)

    def _admit(self, ticket: Ticket) -> None:
        with self._changed:
            if ticket.question and ticket.question.command == "cancel":
                ticket.answer, ticket.question = self._cancel(ticket.question), None
            if ticket.question and ticket.name != "null":
                self._unanswered.setdefault(ticket.name, set()).add(ticket)
            self._bytes += ticket.size
            self._waiting.put(ticket)
            self._changed.wait_for(lambda: self._bytes < WAITING_BYTES)

    def _cancel(self, question: Question) -> Document:
        try:
            tickets = self._unanswered.pop(question.target(), set())
        except InputError as error:
            return {"error": str(error)}
        for ticket in tickets:
            ticket.is_cancelled = True
        return {"found": bool(tickets)}


def answer_line(
    inbox: Inbox, limits: Limits, hint_seconds: float, ticket: Ticket, end: Stop
) -> str:
    answer = ticket.answer
    if question := ticket.question:
        default = replace(limits, seconds=hint_seconds) if question.command == "hint" else limits
        stop = SimpleNamespace(is_set=lambda: ticket.is_cancelled or end.is_set())
        try:
            answer = _answer(question, Engine(question.limits(default), stop))
            answer |= {"notices": question.notices} if question.notices else {}
        except InputError as error:
            answer = {"error": str(error)}
        except Exception as error:
            answer = {"error": f"internal error, so there is no verdict: {error!r}"}
    inbox.close(ticket)
    answer |= {"cancelled": True} if ticket.is_cancelled else {}
    return f'{{"id": {ticket.name}, {json.dumps(answer).removeprefix("{")}'


def _answer(question: Question, engine: Engine) -> Document:
    game = question.game()
    match question.command:
        case "solve":
            return engine.solve(game.to_solve, quick=question.has("quick")).to_dict()
        case "hint":
            return hint_for(game, engine).to_dict()
        case "analyze":
            return analysis_of(game.to_solve, engine).to_dict()
        case "verify":
            played = game.from_here().replay(typed := read_moves(question.moves("moves")))
            question.notices += typed.notices
            return (review_of(played, engine) if question.has("review") else played).to_dict()
        case "risk":
            return {**game.to_dict(), "risk": risk(game.to_solve)}
    return game.to_dict()
