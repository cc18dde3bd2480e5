"""The commands that keep the solver running for someone else: `ask` and `play`."""

import io
import select
import sys
import threading
from contextlib import closing
from functools import partial
from itertools import takewhile

import click
from click.core import ParameterSource

from yukon_solver.ask import Inbox, answer_line
from yukon_solver.cli.options import Position, house_options, limit_options, position_options
from yukon_solver.cli.terminal import TICK_SECONDS, Exit, notice, show, show_json, stop_on_interrupt
from yukon_solver.engine.engine import ALL_PARTS, prepare
from yukon_solver.errors import InputError
from yukon_solver.limits import HINT_SECONDS, Limits
from yukon_solver.threads import in_order

LONGEST_QR_TEXT = 400  # whose code still fits 80 columns


@click.command("ask")
@limit_options
def ask_command(limits: Limits) -> Exit:
    """Answer a program's questions: a line of JSON out for each line in.

    \b
    {"id": 1, "command": "hint", "seed": 1, "after": "6-4"}

    The commands are solve, hint, analyze, verify, deal, risk and cancel. The time and node limits
    are for each question, and a hint has 2 seconds by default.
    """
    source = click.get_current_context().get_parameter_source("time_limit")
    hint_seconds = HINT_SECONDS if source is ParameterSource.DEFAULT else limits.seconds
    # Python cannot end while a thread waits on its own sys.stdin.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    with stop_on_interrupt() as stop:
        prepare(ALL_PARTS, stop)
        each = limits.shared_by(limits.threads)
        inbox, hung_up = Inbox(stream, stop), _watch_output(stop)
        answer = partial(answer_line, inbox, each, hint_seconds)
        with closing(in_order(answer, inbox, limits.threads, stop, inbox.has_next)) as answers:
            try:
                for text in takewhile(lambda _: not stop.is_set(), answers):  # none is cut short
                    click.echo(text)
            except InputError as error:  # the client is waiting for a line
                show_json({"id": None, "error": str(error)})
                raise
        return Exit.INTERRUPTED if stop.is_set() and not hung_up.is_set() else Exit.ANSWERED


def _watch_output(stop: threading.Event) -> threading.Event:
    """Sets `stop`, and the event that it gives, once nobody is left to read standard output."""
    hung_up = threading.Event()

    def watch() -> None:
        if sys.platform != "win32":  # where only the next write can tell
            output = select.poll()
            output.register(sys.stdout, select.POLLHUP)
            output.poll()
            hung_up.set()
            stop.set()

    threading.Thread(target=watch, daemon=True).start()
    return hung_up


@click.command("play")
@house_options
@partial(position_options, required=False)
@click.option("--host", metavar="ADDRESS", help="Listen here, for other devices, with a secret.")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8613, or else any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def play_command(position: Position, host: str | None, port: int | None, no_browser: bool) -> Exit:
    """Play in a browser, with the solver at your side. Ctrl-C ends it."""
    from yukon_solver.play.server import Server  # Flask is slow to import

    with stop_on_interrupt() as stop:
        server, game = Server(host, port), position.game
        is_chosen = position.is_given or game.take_back or game.face_down
        address = server.address_of(game) if is_chosen else server.address
        server.start(None if no_browser or host else address)
        show(address)
        if host:
            notice(_qr_code(address if len(address) <= LONGEST_QR_TEXT else server.address))
        notice("The game is at that address. Ctrl-C ends the server.")
        prepare(ALL_PARTS, stop)
        while not stop.wait(TICK_SECONDS):
            pass
    return Exit.INTERRUPTED


def _qr_code(text: str) -> str:
    import segno  # slow to import

    segno.make(text, error="L").terminal(drawing := io.StringIO(), compact=True)
    return drawing.getvalue()
