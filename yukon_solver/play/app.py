"""The routes. They are the page's own, and no promise to other programs."""

from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, abort, render_template, request, send_from_directory
from jinja2 import ChoiceLoader, PackageLoader

from yukon_solver import render
from yukon_solver.errors import InputError
from yukon_solver.game.result import Document
from yukon_solver.limits import MEGABYTE
from yukon_solver.play import drafts, games
from yukon_solver.play.coach import Coach

MOST_BYTES = MEGABYTE
SHARED = Path(render.__file__).parent / "templates"
TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows may have other ideas
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def create_app(coach: Coach) -> Flask:
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MOST_BYTES)
    loaders = [PackageLoader("yukon_solver.play"), PackageLoader("yukon_solver.render")]
    app.jinja_env.loader = ChoiceLoader(loaders)
    questions: dict[str, Callable[[Document], Document]] = {
        "table": games.table,
        "why-not": games.why_not,
        "readable": games.readable,
        "read": drafts.read,
        "check": drafts.check,
        "advice": coach.advice,
        "review": coach.review,
    }

    @app.get("/")
    def page() -> str:
        return render_template("play.html")

    @app.get("/shared/<any('table.js', 'table.css'):name>")
    def shared(name: str) -> Response:
        return send_from_directory(SHARED, name)

    @app.post("/api/<name>")
    def answer(name: str) -> Document:
        """A player's slip is an ordinary answer. Only a request that is not the page's fails."""
        if request.origin not in (None, request.host_url.rstrip("/")):
            abort(403)
        try:
            return (questions.get(name) or abort(404))(_question())
        except InputError as error:
            return {"error": error.cause}

    @app.after_request
    def guarded(response: Response) -> Response:
        response.headers.update(HEADERS)
        if response.status_code == 200 and Path(request.path).suffix in TYPES:
            response.mimetype = TYPES[Path(request.path).suffix]
        return response

    return app


def _question() -> Document:
    """An object of texts. Another site cannot send JSON without asking first."""
    try:
        question = request.get_json()
    except RecursionError:
        abort(400)
    if not isinstance(question, dict) or not all(type(it) is str for it in question.values()):
        abort(400)
    return question
