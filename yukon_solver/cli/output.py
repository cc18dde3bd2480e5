"""Results go to standard output or a file, and everything else to standard error."""

import json
import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import click

from yukon_solver.outputs import Outputs


def show(text: str, *, aside: bool = False) -> None:
    """`aside` is for when a file has taken standard output."""
    click.echo(text, err=aside, color=False if os.environ.get("NO_COLOR") else None)


def show_json(document: dict[str, Any]) -> None:
    click.echo(json.dumps(document))


def notice(text: str) -> None:
    with suppress(OSError):
        click.echo(text, err=True)


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        notice(f"Note: {text}.")


def write_page(outputs: Outputs, name: str, page: str) -> None:
    outputs.open(name).write(page.encode("ascii", "xmlcharrefreplace").decode())


class Notices(logging.Handler):
    """Prints what the package logs, each kind of message once."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in self._said:
            self._said.add(record.getMessage())
            notes([record.getMessage()])
