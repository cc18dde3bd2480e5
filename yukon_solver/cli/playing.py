"""The play command."""

from functools import partial

import click

from yukon_solver.cli.exits import Exit
from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.cli.options import Position, position_options
from yukon_solver.cli.output import notice, show
from yukon_solver.cli.waiting import TICK_SECONDS
from yukon_solver.engine.runtime import loading


@click.command("play")
@partial(position_options, required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def play_command(position: Position | None, port: int, no_browser: bool) -> Exit:
    """Play in a browser, with the solver at your side. Ctrl-C ends it."""
    from yukon_solver.play.server import Server  # Flask is slow to import

    with stop_on_interrupt() as stop:
        server = Server(port)
        address = server.address_of(position.origin, position.after) if position else server.address
        server.start(None if no_browser else address)
        show(address)
        notice("The game is at that address. Ctrl-C ends the server.")
        loading.load(stop)
        while not stop.wait(TICK_SECONDS):
            pass
    return Exit.INTERRUPTED
