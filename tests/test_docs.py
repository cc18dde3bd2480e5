"""Runs the examples of the README and of the Python manual."""

import doctest
import os
import re
import subprocess
import sysconfig

import pytest

import yukon_solver
from tests.support import ROOT, need
from yukon_solver import (
    Board,
    FaceDownBoard,
    Game,
    Move,
    analyze,
    hint,
    review,
    risk,
    solve,
    solve_many,
)


def examples(text):
    """Each `$ command` of a console block with its output, in which `...` stands for anything."""
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for example in re.split(r"^\$ ", block.replace("\n> ", " "), flags=re.MULTILINE)[1:]:
            yield example.split("\n", 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "programs"),
    [
        ("README.md", ()),
        ("docs/house-rules.md", ()),
        ("docs/ask.md", ("node", "jq")),
        ("docs/checking.md", ("cadical",)),
        ("results/README.md", ()),
    ],
)
def test_the_console_examples(tmp_path, page, programs):
    text = (ROOT / page).read_text()
    for program in programs:
        need(program)
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for language, name in (("text", "my-game.txt"), ("js", "client.mjs"), ("csv", "daily.csv")):
        if block := re.search(f"```{language}\n(.*?)```", text, re.DOTALL):
            (tmp_path / name).write_text(block[1])
    assert list(examples(text))
    for command, output in examples(text):
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        matches = doctest.OutputChecker().check_output(
            output or "...", done.stdout, doctest.ELLIPSIS
        )
        assert matches, done.stdout


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples(page):
    text = (ROOT / page).read_text().replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    outcome = doctest.DocTestRunner().run(test)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize(
    "function", [solve, solve_many, analyze, hint, review, risk, Board, FaceDownBoard, Game, Move]
)
def test_the_examples_in_docstrings(function):
    runner = doctest.DocTestRunner()
    names = {name: getattr(yukon_solver, name) for name in yukon_solver.__all__}
    outcomes = [runner.run(test) for test in doctest.DocTestFinder().find(function, globs=names)]
    assert sum(outcome.attempted for outcome in outcomes)
    assert not any(outcome.failed for outcome in outcomes)


@pytest.mark.slow
def test_the_example_for_a_notebook(capsys):
    manual = (ROOT / "docs" / "python.md").read_text()
    pattern = r"```python\n(import pandas.*?)```\s+```text\n(.*?)```"
    script, output = re.search(pattern, manual, re.S).groups()
    exec(script, {})
    assert capsys.readouterr().out == output
