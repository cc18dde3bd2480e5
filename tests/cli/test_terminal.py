"""Pipes, colours, progress and Ctrl-C."""

import json
import math
import os
import pty
import select
import signal
from contextlib import nullcontext

import pytest

from tests.support import (
    ENDLESS,
    SEED_1,
    finish,
    run,
    start,
)
from yukon_solver.cli import terminal


def test_a_closed_pipe_is_no_error():
    process = start("batch", "1-1e15", "--csv", "-")
    assert process.stdout.readline().startswith("seed,board,")
    assert process.stdout.readline().startswith(f"1,{SEED_1},winnable")
    process.stdout.close()
    assert (process.wait(100), process.stderr.read()) == (0, "")


def test_a_console_without_unicode():
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    assert run("--seed", 7, "--steps", env=ascii_only).returncode == 0
    assert "not a card" in run("--position", "\u20ac//////", env=ascii_only).stderr


def on_terminal(*arguments, **options):
    leader, follower = pty.openpty()
    process = start(*arguments, stdout=follower, stderr=follower, **options)
    os.close(follower)
    return process, leader


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 4096)
    return seen


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour(env, coloured):
    process, terminal = on_terminal("deal", "--seed", 1, env=env)
    assert (b"\x1b[" in read_until(terminal, b"10")) == coloured
    finish(process)


def test_a_long_search_shows_its_bounds_and_ctrl_c_prints_the_best_win():
    leader, follower = pty.openpty()
    process = start("--position", ENDLESS, "--jobs", 1, "--json", stderr=follower)
    read_until(leader, b"par is ")
    process.send_signal(signal.SIGINT)
    done = finish(process)
    found = json.loads(done.stdout)
    assert (done.returncode, found["verdict"], found["optimal"]) == (130, "winnable", False)
    assert 0 < found["lower_bound"] < found["tableau_moves"]


@pytest.mark.parametrize(("echo_seconds", "aborts"), [(math.inf, False), (0, True)])
def test_only_a_later_ctrl_c_aborts(echo_seconds, aborts, monkeypatch):
    monkeypatch.setattr(terminal, "ECHO_SECONDS", echo_seconds)
    with terminal.stop_on_interrupt() as stop:
        signal.raise_signal(signal.SIGINT)
        assert stop.is_set()
        with pytest.raises(KeyboardInterrupt) if aborts else nullcontext():
            signal.raise_signal(signal.SIGINT)


def test_no_progress_is_shown_off_a_terminal():
    assert run("--position", ENDLESS, "--time-limit", 1.3).stderr == ""
