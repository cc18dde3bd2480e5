"""The play command."""

import random
from functools import partial

import click

from yukon_solver.cli.exits import Exit
from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.cli.options import Position, house_options, position_options
from yukon_solver.cli.output import notice, show
from yukon_solver.cli.waiting import TICK_SECONDS
from yukon_solver.engine.door import ALL_PARTS, prepare
from yukon_solver.game.house.games import Game
from yukon_solver.game.house.rules import OUR_GAME, House


@click.command("play")
@house_options
@partial(position_options, required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8613, or else any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def play_command(position: Position | House, port: int | None, no_browser: bool) -> Exit:
    """Play in a browser, with the solver at your side. Ctrl-C ends it."""
    from yukon_solver.play.server import Server  # Flask is slow to import

    with stop_on_interrupt() as stop:
        server = Server(port)
        if isinstance(position, Position):
            address = server.address_of(position.game)
        elif position == OUR_GAME:
            address = server.address  # where the page picks a deal
        else:
            address = server.address_of(Game.begun(random.getrandbits(32), position))
        server.start(None if no_browser else address)
        show(address)
        notice("The game is at that address. Ctrl-C ends the server.")
        prepare(ALL_PARTS, stop)
        while not stop.wait(TICK_SECONDS):
            pass
    return Exit.INTERRUPTED
