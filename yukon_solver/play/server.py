"""The server of the page. Its routes are the page's own, and no promise to other programs."""

import errno
import logging
import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import urlencode

import ifaddr
from flask import Flask, Response, abort, render_template, request, send_from_directory
from jinja2 import ChoiceLoader, PackageLoader
from waitress.server import create_server

from yukon_solver import render
from yukon_solver.errors import InputError, quoted
from yukon_solver.game.game import Game
from yukon_solver.game.result import Document
from yukon_solver.limits import MEGABYTE
from yukon_solver.play import drafts, games
from yukon_solver.play.coach import Coach
from yukon_solver.play.games import check_length

THIS_MACHINE = "127.0.0.1"
USUAL_PORT = 8613  # so that bookmarks keep working
THREADS = 12
SECRET_BYTES = 16
MOST_BYTES = MEGABYTE
SHARED = Path(render.__file__).parent / "templates"
TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows may have other ideas
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Server:
    """With a `host`, other devices may reach it, and so every request needs its secret."""

    def __init__(self, host: str | None, port: int | None) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        names = _addresses_for(host) if host else [THIS_MACHINE]
        secret = secrets.token_urlsafe(SECRET_BYTES) if host else None
        listener = _listener(host or THIS_MACHINE, port)
        self._server = create_server(
            create_app(Coach(), names, secret),
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=MOST_BYTES,
        )
        query = f"?secret={secret}" if secret else ""
        self.address = f"http://{names[0]}:{listener.getsockname()[1]}/{query}"

    def address_of(self, game: Game) -> str:
        check_length(game.moves)
        fields = {"board": str(game.first)} if game.seed is None else {"seed": str(game.seed)}
        rules = {"take-back": game.take_back, "face-down": game.face_down}
        fields |= {rule: "1" for rule, is_on in rules.items() if is_on}
        if game.moves:
            fields["moves"] = ",".join(map(str, game.moves))
        return f"{self.address}#{urlencode(fields, safe='/,=')}"

    def start(self, address_to_open: str | None = None) -> None:
        """Serve on threads that end with the process."""
        threading.Thread(target=self._server.run, daemon=True).start()
        if address_to_open:
            threading.Thread(target=webbrowser.open, args=[address_to_open], daemon=True).start()


def _addresses_for(host: str) -> list[str]:
    """Those by which a listener can be reached, the likeliest first. No name is looked up."""
    try:
        if not IPv4Address(host).is_unspecified:
            return [host]
    except ValueError:
        raise InputError(
            f"--host takes an IPv4 address of this machine, or 0.0.0.0 for all, not {quoted(host)}"
        ) from None
    own = [IPv4Address(it.ip) for card in ifaddr.get_adapters() for it in card.ips if it.is_IPv4]
    return [str(it) for it in sorted(own, key=lambda it: (it.is_loopback, it.is_link_local))]


def _listener(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT))
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise InputError(f"{host} is not an address of this machine") from None
        cause = f"cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        raise InputError(f"{cause}; choose another --port, or leave it out") from None


def create_app(
    coach: Coach, hosts: Sequence[str] = (THIS_MACHINE,), secret: str | None = None
) -> Flask:
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=[*hosts, "localhost"], MAX_CONTENT_LENGTH=MOST_BYTES)
    if secret:
        _require(secret, app)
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


def _require(secret: str, app: Flask) -> None:
    """A request that has the secret in its address gets a cookie, which serves for the rest."""
    cookie = f"yukon-{secrets.token_hex(4)}"  # a browser shares cookies among a host's ports

    def is_secret(text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), secret.encode())

    @app.before_request
    def refuse_strangers() -> None:
        if not is_secret(request.args.get("secret")) and not is_secret(request.cookies.get(cookie)):
            abort(403, "Open the whole address that yukon-solve play printed, with its secret.")

    @app.after_request
    def remember(response: Response) -> Response:
        if is_secret(request.args.get("secret")):
            response.set_cookie(cookie, secret, httponly=True, samesite="Lax")
        return response


def _question() -> Document:
    """An object of texts. Another site cannot send JSON without asking first."""
    try:
        question = request.get_json()
    except RecursionError:
        abort(400)
    if not isinstance(question, dict) or not all(type(it) is str for it in question.values()):
        abort(400)
    return question
