import json
import os
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import settings

from tests.support import need
from yukon_solver.cli.main import run
from yukon_solver.engine.engine import ALL_PARTS, prepare

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("NO_COLOR", None)


def pytest_configure():
    """This runs before the workers start, so they and the commands all find the kernels cached."""
    prepare(ALL_PARTS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in (it for it in items if "browser" in it.fixturenames):
        item.add_marker("slow")


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        code = run([str(argument) for argument in arguments])
        return Done(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def refused(cli):
    """Runs a command that must be refused in one line, and returns that line."""

    def invoke(*arguments):
        done = cli(*arguments)
        assert (done.code, done.out) == (2, "")
        (line,) = (line for line in done.err.splitlines() if not line.startswith("Note:"))
        return line

    return invoke


@pytest.fixture
def verify(cli, tmp_path):
    def invoke(board, moves, *options):
        (tmp_path / "moves").write_text(moves)
        return cli("verify", "--position", board, "moves", *options)

    return invoke


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium-browser") or need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
