"""Options, help, and what is refused."""

import errno
import json
import os
import sys
from types import SimpleNamespace

import click
import pytest

from tests.support import (
    SEED_1,
    finish,
    run,
    run_json,
    start,
)
from yukon_solver import __version__
from yukon_solver.cli import main, solve
from yukon_solver.engine import engine


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seed", "-1"], "whole number"),
        (["--seed", "1.5"], "whole number"),
        (["--seed", 2**64], "past the last seed"),
        (["--seed", "9" * 5000], "past the last seed"),
        (["--seed", 1, "--seed", 2], "exactly one"),
        (["--quick"], "exactly one"),
        (["--seed", 1, "--time-limit", "nan"], "time limit"),
        (["--seed", 1, "--time-limit", "soon"], "--time-limit"),
        (["--seed", 1, "--memory", 0], "memory"),
        (["--seed", 1, "--jobs", 0], "jobs"),
        (["--seed", 1, "--node-limit", 0], "node limit"),
        (["--seed", 1, "--after", "6-4 1-f"], "move 2 (1-f) is illegal: the 9 needs a foundation"),
        (["hint", "--after", "6-4"], "exactly one"),
        (["verify", "-", "--seed", 1, "--after", "@-"], "not both"),
        (["--seed", 1, "--html", "no/page.html"], "no folder"),
        (["--seed", 1, "deal"], "after the command"),
        (["--position", "KQ/K"], "2 columns"),
        (["solve"], "No such command"),
    ],
)
def test_bad_usage_gets_one_line(refused, arguments, cause):
    assert cause in refused(*arguments)


def test_an_input_is_never_overwritten(refused, tmp_path):
    (tmp_path / "game").write_text(SEED_1)
    os.link("game", "twin")
    (tmp_path / "moves").write_text("6-4")
    assert "will not write" in refused("--board", "game", "--html", "./game")
    assert "will not write" in refused("--board", "game", "--html", "twin")
    assert "will not write" in refused("verify", "--seed", 1, "moves", "--html", "moves")
    assert "will not write" in refused("--seed", 1, "--after", "@moves", "--html", "moves")
    with (tmp_path / "game").open() as game:
        assert finish(start("--board", "-", "--html", "game", stdin=game)).returncode == 2
    assert (tmp_path / "game").read_text() == SEED_1


def test_on_windows_wildcards_are_expanded_and_a_closed_pipe_is_einval(cli, monkeypatch, capsys):
    cli("batch", "1-5", "--out", "shard-1.run")
    cli("batch", "6-9", "--out", "shard-2.run")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(name="nt", environ=os.environ))
    monkeypatch.setattr(sys, "argv", ["yukon-solve", "stats", "shard-*.run", "--json"])
    assert main.run() == 0
    assert json.loads(capsys.readouterr().out)["deals"] == 9

    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(solve, "show", closed)
    assert cli("deal", "--seed", 1).code == 4
    monkeypatch.setattr(sys, "platform", "win32")
    assert cli("deal", "--seed", 1).code == 0


def test_errors_are_json_too(cli):
    assert "whole number" in cli("--seed", "x", "--json").json["error"]


def test_a_crash_is_not_a_verdict(cli, monkeypatch):
    monkeypatch.setattr(engine, "decide", lambda *_: 1 / 0)
    done = cli("--seed", 1)
    assert (done.code, done.out) == (4, "")
    assert "internal error" in done.err


def test_help_and_version(cli):
    assert cli().code == 0
    assert "Examples:" in cli().out
    assert cli("--version").out == f"yukon-solve {__version__}\n"


def test_deal_reads_back_through_a_pipe():
    printed = run("deal", "--seed", 1).stdout
    assert run_json("deal", "--board", "-", stdin=printed) == {"seed": None, "board": SEED_1}
