"""Typed moves, through verify."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yukon_solver import Board, InputError, Move, deal
from yukon_solver.notation.moves import read_moves


@pytest.mark.parametrize("options", [[], ["--json"], ["--steps"], ["--quick"]])
def test_verify_reads_what_the_solver_prints(cli, verify, options):
    done = verify(deal(2), cli("--seed", 2, *options).out, "--json")
    assert done.code == 0
    assert done.json == {"won": True, "illegal_move": None, "reason": None, "board": "//////"}


def test_no_wrapped_remark_is_taken_for_a_move(cli, verify):
    for seed in range(3, 13):
        assert verify(deal(seed), cli("--seed", seed, "--quick").out).code == 0


@pytest.mark.parametrize(
    "moves",
    [
        "1-2 1-f 2-f 2-f 1-f",
        "1-2x1,auto",
        "1. 1 -> 2\r\n2. 1\u2013F # the ten\r\nAUTO",
        "My game\n1-2 auto",
        "J 1-2 10 1-f J 2-f auto",
        "1-2 J 1-f 10 2-f J auto",
        "1-2 1-f jack 2-f auto",
        "1 1-2\n2 1-f\n3 auto",
        "#1 1-2\n#2 auto\nThanks for looking!",
        "Move 1: 1-2\nMove 2: auto",
        "* 1-2 (the Jack)\n* auto",
        "Attempt 2\n1. Move 1-2\n2. Move 1-f\nauto",
        "12 1h 2h 2f 1H",
        "No undo allowed\n1-2 1-f 2-f 2-f 1h",
    ],
)
def test_verify_reads_typed_moves(verify, moves):
    assert verify("KTJ/Q/////", moves).code == 0


@pytest.mark.parametrize(
    ("moves", "number", "reason", "board"),
    [
        ("1-2 2-f", 2, "the J needs a foundation that shows 10", "KT/QJ/////"),
        ("1-2x2", 1, "the 10 cannot go on the Q on column 2", "KTJ/Q/////"),
        ("2-1", 1, "column 2 has no 10 to put on column 1", "KTJ/Q/////"),
        ("2-3x1", 1, "column 3 is empty and takes only a King, not the Q", "KTJ/Q/////"),
        ("Q 1-f", 1, "that moves the J, not a Q", "KTJ/Q/////"),
        ("4-f", 1, "column 4 is empty", "KTJ/Q/////"),
        ("1-8", 1, "there is no column 8", "KTJ/Q/////"),
        ("1-2", None, "the moves stop, with 4 cards left", "KT/QJ/////"),
        ("auto", None, "foundation moves alone cannot finish, with 4 cards left", "KTJ/Q/////"),
    ],
)
def test_verify_names_the_fault(verify, moves, number, reason, board):
    done = verify("KTJ/Q/////", moves, "--json")
    assert done.code == 1
    assert done.json == {"won": False, "illegal_move": number, "reason": reason, "board": board}


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("1-2", "1-2x1 or 1-2x2"),
        ("1-f\n1-z", "line 2: '1-z'"),
        ("1-2", "1st Q 1-2 or 2nd Q 1-2"),
        ("Queen onto the King\n1-f", "line 1"),
        ("King into column 2\n1-f", "line 1"),
        ("1-f\nKing into column 2", "line 2"),
        ("Play 2\n1-f", "line 1"),
        ("undo\n1-f", "may undo moves"),
        ("1-f\nf to 2", "back from a foundation"),
        ("1-f f-1", "back from a foundation"),
        ("1-f\nundo", "'undo' may undo moves"),
        ("1-f\nOops, I took that back", "may undo moves"),
        ("1-f (undone)", "may undo moves"),
        ("  1. Move the Q [1-2x1]\nundo", "may undo moves"),
        ("1-f 2h 1-f", "'2h' may be a move or not"),
        ("21 1-f", "'21' may be a move or not"),
        ("auto 1-f", "after the closing auto"),
        ('{"moves": [{"from": "1"}]}', "move 1"),
    ],
)
def test_unclear_moves_are_bad_input(verify, moves, cause):
    done = verify("KQQ/K/////", moves)
    assert done.code == 2
    assert cause in done.err


def test_a_card_that_is_there_twice_is_named_from_the_top():
    board = Board.parse("KQQ/K/////")
    assert [Move.parse(f"{nth} Q 1-2", board).count for nth in ("1st", "2nd")] == [1, 2]


def test_a_move_that_is_commented_out_is_quoted(verify):
    assert "line 1: skipped '# 1-f'" in verify("KQ//////", "# 1-f\nauto").err


@given(st.text() | st.text("123fQ-x #,.\n[]{}auto"))
def test_any_text_is_refused_or_is_moves_that_read_back(text):
    try:
        written = list(map(str, read_moves(text).moves))
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert list(map(str, read_moves("\n".join(written)).moves)) == written


@pytest.mark.parametrize("options", [[], ["--review"], ["--json"]])
@pytest.mark.parametrize("moves", ["1-3", "1-3 2-f 2-f", "1-3 2-f 2-f 3-1", "1-f auto", "1-3 7-f"])
def test_the_position_that_verify_reaches_reads_back(cli, verify, moves, options):
    reached = verify("KJQ/KQ/////", moves, "--json").json
    done = cli("deal", "--position", verify("KJQ/KQ/////", moves, *options).out, "--json")
    assert done.json["board"] == reached["board"]
    assert ("illegal" in done.err) == bool(reached["illegal_move"])


def test_numbers_in_a_worded_move_are_said_to_be_columns(verify):
    done = verify("KTJ/Q/////", "1 to 2\n1 to foundation\nauto")
    assert done.code == 0
    assert "'1 to 2' for columns, not cards" in done.err
