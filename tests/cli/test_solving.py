"""Solving a position, as a user or a script meets it."""

import pytest

from tests.support import (
    LOST_DEAL,
    SEED_1,
    SLOW_SEED,
    SLOWLY_LOST,
)
from yukon_solver import Board, Move, deal
from yukon_solver.game import rules
from yukon_solver.game.board import play_all


def test_solving_for_people(cli):
    done = cli("--seed", 1)
    assert done.code == 0
    assert done.out.startswith(
        "Seed 1: Winnable. Par 8: 8 tableau moves, 60 in all, proven optimal."
    )
    assert done.out.count(". Move the ") == 8
    assert done.out.count("-f]") == 52


def test_solving_for_scripts(cli):
    found = cli("--seed", 1, "--json").json
    moves = [Move(move["from"], move["count"], move["to"]) for move in found.pop("moves")]
    rules.check_win(deal(1), moves)
    assert found.pop("nodes") > 0 < found.pop("seconds")
    facts = {"verdict": "winnable", "tableau_moves": 8, "lower_bound": 8, "optimal": True}
    assert found == {"seed": 1, "board": SEED_1, "stuck": [], **facts}


@pytest.mark.parametrize(
    ("arguments", "code", "text", "facts"),
    [
        (["--position", LOST_DEAL], 0, "Unwinnable", ("unwinnable", False)),
        (["--position", SLOWLY_LOST, "--memory", 1], 3, "Unknown", ("unknown", False)),
        (["--seed", SLOW_SEED, "--node-limit", "1e4"], 0, "UNPROVEN", ("winnable", False)),
        (["--seed", 1, "--quick"], 0, "first win found", ("winnable", False)),
        (["--position", "//////"], 0, "Already won", ("winnable", True)),
    ],
)
def test_every_outcome(cli, arguments, code, text, facts):
    done, found = cli(*arguments), cli(*arguments, "--json").json
    assert done.code == code
    assert text in done.out.splitlines()[0]
    assert (found["verdict"], found["optimal"]) == facts


def test_steps_mark_the_moved_cards(cli):
    steps = cli("--position", "KTJ/Q/////", "--steps").out.split("\n\n")[2:]
    assert len(steps) == 5
    assert "[1-2x1]" in steps[0]
    assert steps[0].splitlines()[-1].split() == ["10", "[J]"]
    assert "Foundations: K K K [10]" in steps[1]


def test_after_continues_a_game(cli, tmp_path):
    (tmp_path / "moves").write_text("6-4\n5-6x7")
    board = str(play_all(deal(1), [Move(6, 1, 4), Move(5, 7, 6)]))
    for after in (["Q 6-4 5-6x7"], ["@moves"], ["6-4", "--after", "5-6x7"]):
        for command in (["deal"], ["hint"], ["--quick"]):
            found = cli(*command, "--seed", 1, "--after", *after, "--json").json
            assert (found["seed"], found["board"]) == (None, board)


@pytest.mark.parametrize(
    "arguments",
    [
        "--seed 9 --quick",
        f"--seed {2**64 - 1} --node-limit 1",
        f"--position {LOST_DEAL}",
        f"--position {SLOWLY_LOST}",
        f"analyze --seed {SLOW_SEED} --node-limit 1",
        "analyze --position QK//////",
        f"hint --seed {SLOW_SEED} --node-limit 1",
    ],
)
def test_text_fits_80_columns_and_its_board_reads_back(cli, arguments):
    text = cli(*arguments.split()).out
    assert max(map(len, text.splitlines())) <= 80
    assert str(Board.parse(text)) == cli(*arguments.split(), "--json").json["board"]
