"""Answers a question with the same functions as its command."""

import json
from dataclasses import replace

from yukon_solver.advice.analysis import analysis_of, risk
from yukon_solver.advice.hints import hint_for
from yukon_solver.advice.reviews import review_of
from yukon_solver.ask.lines import as_json, fields_in
from yukon_solver.ask.questions import Question
from yukon_solver.engine.door import Engine
from yukon_solver.errors import InputError
from yukon_solver.game.result import Document
from yukon_solver.limits import Limits, Stop
from yukon_solver.notation.moves import read_moves


def answer_line(line: bytes, limits: Limits, hint_seconds: float, stop: Stop) -> str:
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
