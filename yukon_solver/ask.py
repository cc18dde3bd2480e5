"""Questions from other programs, a line of JSON each. docs/ask.md has the protocol."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from queue import Empty, Queue
from typing import Any, BinaryIO, NoReturn

from yukon_solver.advice.analysis import analysis_of, risk
from yukon_solver.advice.hints import hint_for
from yukon_solver.advice.reviews import review_of
from yukon_solver.engine.engine import Engine
from yukon_solver.errors import InputError, quoted
from yukon_solver.game.game import Game, open_game
from yukon_solver.game.result import Document
from yukon_solver.limits import Limits, Stop
from yukon_solver.notation.files import without_repeats
from yukon_solver.notation.moves import read_moves
from yukon_solver.notation.numbers import read_seed

MOST_BYTES = 256_000
DEEPEST = 20
MOST_WAITING = 100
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


def fields_in(line: bytes) -> dict[str, Any]:
    if len(line) > MOST_BYTES:
        raise InputError(f"the line is longer than the limit of {MOST_BYTES:,} bytes")
    try:
        fields = json.loads(
            line,
            parse_int=Number,
            parse_float=Number,
            parse_constant=_refuse,
            object_pairs_hook=without_repeats,
        )
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError as error:
        raise InputError(f"the JSON is broken: {error}") from None
    if not isinstance(fields, dict):
        raise InputError('a question is an object, such as {"command": "hint", "seed": 1}')
    return fields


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
}


class Question:
    """A key that is null counts as left out, and so does a flag that is false."""

    def __init__(self, fields: dict[str, Any]) -> None:
        for key, value in fields.items():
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
            seed=self._fields.get("seed"),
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
            nodes = read_seed(self._fields["node_limit"], "the node limit")
        return replace(default, seconds=float(seconds), nodes=nodes)


# Answers a question with the same functions as its command.


def answer_line(limits: Limits, hint_seconds: float, line: bytes, stop: Stop) -> str:
    """It never raises: a failure is an answer too."""
    name = "null"
    try:
        fields = fields_in(line)
        name = as_json(fields.pop("id", None))
        question = Question(fields)
        default = replace(limits, seconds=hint_seconds) if question.command == "hint" else limits
        answer = _answer(question, Engine(question.limits(default), stop))
        if question.notices:
            answer["notices"] = question.notices
    except InputError as error:
        answer = {"error": str(error)}
    except Exception as error:
        answer = {"error": f"internal error, so there is no verdict: {error!r}"}
    return f'{{"id": {name}, {json.dumps(answer).removeprefix("{")}'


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


class Inbox:
    """Reads on a thread of its own, since the next line may come only after an answer."""

    def __init__(self, stream: BinaryIO, stop: Stop) -> None:
        self._lines: Queue[bytes | OSError | None] = Queue(MOST_WAITING)
        self._stop = stop
        threading.Thread(target=self._read, args=[stream], daemon=True).start()

    def has_next(self) -> bool:
        return not self._lines.empty()

    def __iter__(self) -> Iterator[bytes]:
        while not self._stop.is_set():
            with suppress(Empty):
                if (line := self._lines.get(timeout=POLL_SECONDS)) is None:
                    return
                if isinstance(line, OSError):
                    raise line
                yield line

    def _read(self, stream: BinaryIO) -> None:
        try:
            for line in lines_of(stream):
                self._lines.put(line)
            self._lines.put(None)
        except OSError as error:
            self._lines.put(error)
