"""The play command."""

from functools import partial

import click

from yukon_solver.cli.exits import Exit
from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.cli.options import Position, house_options, position_options
from yukon_solver.cli.output import notice, show
from yukon_solver.cli.waiting import TICK_SECONDS
from yukon_solver.engine.door import ALL_PARTS, prepare


@click.command("play")
@house_options
@partial(position_options, required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8613, or else any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def play_command(position: Position, port: int | None, no_browser: bool) -> Exit:
    """Play in a browser, with the solver at your side. Ctrl-C ends it."""
    from yukon_solver.play.server import Server  # Flask is slow to import

    with stop_on_interrupt() as stop:
        server = Server(port)
        address = server.address_of(position.game)
        server.start(None if no_browser else address)
        show(address)
        notice("The game is at that address. Ctrl-C ends the server.")
        prepare(ALL_PARTS, stop)
        while not stop.wait(TICK_SECONDS):
            pass
    return Exit.INTERRUPTED
