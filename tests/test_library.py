"""The public names."""

import json
import pickle
import subprocess
import sys
import threading
from itertools import count, islice

import numpy as np
import pandas as pd
import pytest

import yukon_solver
from tests.support import ENDLESS, LOST_DEAL
from yukon_solver import (
    Board,
    Game,
    InputError,
    Move,
    analyze,
    deal,
    hint,
    review,
    solve,
    solve_many,
)


@pytest.mark.parametrize("name", ["solve", "analyze", "hint"])
@pytest.mark.parametrize("start", [7, Board.parse(LOST_DEAL)], ids=["seed", "board"])
def test_to_dict_is_the_json_of_the_command(cli, name, start):
    position = ["--seed" if isinstance(start, int) else "--position", start]
    printed = cli(*[name][name == "solve" :], *position, "--jobs", 1, "--json").json
    found = getattr(yukon_solver, name)(start, jobs=1)
    assert found.to_dict() | {"seconds": 0} == printed | {"seconds": 0}
    assert found.seed == (start if isinstance(start, int) else None)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_review_takes_moves_in_any_form_and_is_the_json_of_the_command(verify):
    board, typed = Board.parse("KJQ/KQ/////"), ["1-3x3", "2-f", "7-f"]
    printed = verify(board, " ".join(typed), "--review", "--json").json
    objects = [Move(1, 3, 3), Move(2, 1, "foundation"), Move(7, 1, "foundation")]
    assert all(review(board, it).to_dict() == printed for it in (typed, objects, " ".join(typed)))
    assert printed["illegal_move"] == 3


def test_playing_moves_loads_no_compiled_code():
    script = (
        "import sys; from yukon_solver import *\n"
        "def report(): print(*sys.modules.keys() & {'llvmlite.binding', 'numba', 'numpy'})\n"
        "Game(1).play('6-4').legal_moves(), report(), solve(1), report()"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["", "llvmlite.binding"]


def test_an_illegal_move_names_its_rule():
    with pytest.raises(InputError, match="the 9 cannot go on the Q"):
        deal(1).play(Move(1, 1, 2))
    with pytest.raises(InputError, match="not one move"):
        Move.parse("6-4 5-f", deal(1))


def test_solve_many_reads_only_a_little_ahead_and_keeps_the_order():
    seeds = count(1)
    results = list(islice(solve_many(seeds, quick=True, jobs=2), 300))
    assert [result.seed for result in results] == list(range(1, 301))
    assert next(seeds) < 400


def test_solve_many_stops_its_threads_when_it_is_dropped():
    before = set(threading.enumerate())
    results = solve_many([7, *[Board.parse(ENDLESS)] * 9], time_limit=float("inf"))
    assert next(results).tableau_moves == 5
    del results
    assert set(threading.enumerate()) <= before


def test_a_bad_board_among_many_raises_in_its_turn():
    results = solve_many([7, -1])
    assert next(results).moves == solve(7, jobs=1).moves
    with pytest.raises(InputError):
        next(results)


def test_numpy_numbers_count_as_plain_ones():
    found = solve(984, node_limit=np.uint64(100), memory=np.int32(4096), jobs=np.int8(1))
    assert not found.optimal
    move = Move(*np.array([6, 1, 4]))
    assert json.dumps(move.to_dict()) == '{"from": 6, "count": 1, "to": 4}'
    assert json.dumps(Board([np.array([13], np.uint8), *[()] * 6]).columns[0]) == "[13]"


def test_a_program_ends_although_solve_many_is_still_at_work():
    script = (
        "from yukon_solver import *\n"
        f"results = solve_many([7] + [Board.parse({ENDLESS!r})] * 9, time_limit=float('inf'))\n"
        "next(results)"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=200).returncode == 0


def test_no_result_has_a_long_repr():
    lost, analysis = hint(Board.parse("KJQ//////")), analyze(7)
    game = review(7, solve(7, quick=True).moves[:9])
    results = [solve(1), analysis, analysis.moves[0], analysis.hint, analysis.hint.purpose, game]
    results += [lost, lost.rescue, hint(1, face_down=True), Game(1), hint(deal(1), node_limit=1)]
    assert max(len(repr(result)) for result in results) <= 300
    assert repr(results[0]) == "<Result for seed 1: winnable, par 8>"


def test_a_notebook_draws_each_card_that_is_face_up():
    assert deal(1)._repr_html_().count("&spades;") == 52
    assert Game(1, face_down=True)._repr_html_().count("&spades;") == 52 - 21


def test_pandas_gets_par_and_whole_boards():
    table = pd.DataFrame(solve_many([1, 2]))
    assert (list(table.tableau_moves), list(table.optimal)) == ([8, 6], [True, True])
    assert table.board[1] == deal(2)


def test_a_review_sums_what_was_wasted():
    game = review(Board.parse("KJQ/KQ/////"), "1-3 2-f")
    assert (game.wasted, game.to_dict()["wasted"]) == ((2, 2), [2, 2])
