"""A question's fields, checked and read."""

from dataclasses import replace
from typing import Any

from yukon_solver.ask.lines import Number, as_json
from yukon_solver.errors import InputError, quoted
from yukon_solver.game.game import Game, open_game
from yukon_solver.limits import Limits
from yukon_solver.notation.numbers import read_seed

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
