"""Serves the page to this machine alone."""

import logging
import os
import socket
import threading
import webbrowser
from contextlib import suppress
from urllib.parse import urlencode

from waitress.server import create_server

from yukon_solver.errors import InputError
from yukon_solver.game.game import Game
from yukon_solver.play.app import MOST_BYTES, create_app
from yukon_solver.play.coach import Coach
from yukon_solver.play.games import check_length

HOST = "127.0.0.1"
USUAL_PORT = 8613  # so that bookmarks keep working
THREADS = 12


class Server:
    def __init__(self, port: int | None) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        listener = _listener(port)
        self._server = create_server(
            create_app(Coach()),
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=MOST_BYTES,
        )
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/"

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


def _listener(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        cause = f"cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        raise InputError(f"{cause}; choose another --port, or leave it out") from None
