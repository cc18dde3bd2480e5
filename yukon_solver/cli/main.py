"""The entry point: picks the command, and turns every failure into one line and an exit code."""

import io
import logging
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click
from click.core import ParameterSource

from yukon_solver.cli.solve import solve_command
from yukon_solver.cli.terminal import Exit, Notices, interrupts, notice, show, show_json
from yukon_solver.errors import InputError, RunError
from yukon_solver.outputs import is_closed_pipe
from yukon_solver.version import __version__

PROGRAM = "yukon-solve"
MODULES = {  # of each command
    "deal": "solve",
    **dict.fromkeys(("analyze", "hint"), "advise"),
    **dict.fromkeys(("cnf", "verify"), "check"),
    **dict.fromkeys(("batch", "bench", "find", "stats"), "batches"),
    **dict.fromkeys(("ask", "play"), "serve"),
}
EXAMPLES = """\b
Examples:
  yukon-solve --seed 1                     the shortest win for deal 1
  yukon-solve --seed 1 --html replay.html  and a page that replays it
  yukon-solve --board my-game.txt          your own game, a column to a line
  yukon-solve hint --seed 1 --after 6-4    what to play next, and what not to
  yukon-solve play                         a game in the browser, with a coach
  yukon-solve find --risk 0-9              ten deals that are hard to lose
  yukon-solve batch 1-1e7                  how many deals can be won
"""


class _Commands(click.Group):
    """A command is imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in MODULES else MODULES:  # or all, to suggest one
            module = import_module(f"yukon_solver.cli.{MODULES[name]}")
            self.add_command(getattr(module, f"{name}_command"))
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=_Commands,
    params=list(solve_command.params),
    invoke_without_command=True,
    subcommand_metavar="[COMMAND [ARGS]...]",
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name=PROGRAM, message="%(prog)s %(version)s")
@click.pass_context
def cli(context: click.Context, /, **options: Any) -> Any:
    """Solve Yukon One Suit solitaire: print whether a game can be won, and its shortest win."""
    given = any(
        context.get_parameter_source(name) is ParameterSource.COMMANDLINE for name in options
    )
    if context.invoked_subcommand and given:
        raise InputError(
            f"put the options after the command: {PROGRAM} {context.invoked_subcommand} ..."
        )
    if not given and not context.invoked_subcommand:
        show(context.get_help())
    return context.invoke(solve_command, **options) if given else Exit.ANSWERED


def main() -> NoReturn:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for number in interrupts():
        signal.signal(number, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    log = logging.getLogger("yukon_solver")
    log.addHandler(Notices())
    log.setLevel(logging.INFO)
    log.propagate = False
    code = run()
    try:
        sys.stdout.flush()
    except OSError:  # already reported; keep the interpreter from trying again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if code == Exit.INTERRUPTED:
        os._exit(code)  # without waiting for a scheduler that will not answer
    sys.exit(code)


def run(arguments: list[str] | None = None) -> int:
    """Without arguments, click takes the program's own, and on Windows expands their wildcards."""
    try:
        return int(cli.main(arguments, PROGRAM, standalone_mode=False))
    except SystemExit:  # how click ends on a closed pipe
        return Exit.ANSWERED
    except Exception as error:
        cause = error.__cause__ or error if isinstance(error, click.Abort) else error
        if is_closed_pipe(cause):
            return Exit.ANSWERED
        code, message = _explained(cause)
    notice(f"Error: {' '.join(message.split())}")
    if "--json" in (sys.argv if arguments is None else arguments):
        with suppress(OSError):
            show_json({"error": message})
    return code


def _explained(error: BaseException) -> tuple[Exit, str]:
    match error:
        case KeyboardInterrupt():
            return Exit.INTERRUPTED, "interrupted"
        case click.NoSuchOption(option_name="--take-back" | "--face-down" as rule):
            return (
                Exit.BAD_INPUT,
                f"this command cannot take a house rule; try {PROGRAM} hint {rule}",
            )
        case click.UsageError():
            command = error.ctx.command_path if error.ctx else PROGRAM
            return Exit.BAD_INPUT, f"{error.format_message()} (see {command} --help)"
        case InputError():
            return Exit.BAD_INPUT, str(error)
        case RunError() | OSError():
            return Exit.FAILED, str(error)
        case MemoryError():
            return Exit.FAILED, "the machine has too little free memory; lower --memory"
    return Exit.FAILED, f"internal error, so there is no verdict: {error!r}"
