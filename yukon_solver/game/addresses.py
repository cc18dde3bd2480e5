"""The address of a game in the browser, which holds the game: `#seed=1&moves=6-4x1,5-f&at=1`."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode

from yukon_solver.errors import InputError, quoted
from yukon_solver.game.house.rules import House

RULES = ("take-back", "face-down")
ADDRESS = re.compile(r"\s*<?(?:(?:https?://)?[\w.:]+/)?#((?:seed|board)=[^\s>]*)>?\s*")


def fragment_of(start: object, moves: Sequence[object], house: House) -> str:
    """For a game from a seed or a board."""
    game = {"seed" if isinstance(start, int) else "board": str(start)}
    game |= {
        rule: "1"
        for rule, is_on in zip(RULES, (house.take_back, house.face_down), strict=True)
        if is_on
    }
    if moves:
        game["moves"] = ",".join(map(str, moves))
    return f"#{urlencode(game, safe='/,=')}"


def game_in(text: str) -> dict[str, str] | None:
    """If the text is an address: its `seed` or `board`, house rules, and `moves` not undone."""
    if not (found := ADDRESS.fullmatch(text)):
        return None
    game = dict(parse_qsl(found[1], keep_blank_values=True))
    moves = game.get("moves", "").split(",")
    made = game.pop("at", str(len(moves)))
    if not made.isdecimal() or len(made) > 9 or game.keys() - {"seed", "board", "moves", *RULES}:
        raise InputError(f"{quoted(found[1], 60)} is not the address of a whole game")
    return game | {"moves": " ".join(moves[: int(made)])}
