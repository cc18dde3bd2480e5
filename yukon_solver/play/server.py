"""Serves the page to this machine alone."""

import logging
import threading
import webbrowser
from collections.abc import Sequence

from waitress.server import create_server

from yukon_solver.errors import InputError
from yukon_solver.game.addresses import fragment_of
from yukon_solver.game.board import Board, Move
from yukon_solver.play.app import MOST_BYTES, create_app
from yukon_solver.play.coach import Coach
from yukon_solver.play.games import check_length

HOST = "127.0.0.1"
THREADS = 8


class Server:
    def __init__(self, port: int) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        try:
            self._server = create_server(
                create_app(Coach()),
                host=HOST,
                port=port,
                threads=THREADS,
                max_request_body_size=MOST_BYTES,
            )
        except OSError as error:
            cause = f"cannot listen on port {port}: {error.strerror}"
            raise InputError(f"{cause}; choose another --port, or leave it out") from None
        self.address = f"http://{HOST}:{self._server.effective_port}/"  # type: ignore[union-attr]

    def address_of(self, start: Board | int, moves: Sequence[Move]) -> str:
        check_length(moves)
        return self.address + fragment_of(start, moves)

    def start(self, address_to_open: str | None = None) -> None:
        """Serve on threads that end with the process."""
        threading.Thread(target=self._server.run, daemon=True).start()
        if address_to_open:
            threading.Thread(target=webbrowser.open, args=[address_to_open], daemon=True).start()
