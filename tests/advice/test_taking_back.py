"""Rescues, against the cases and against a search by the plain rules."""

import random

import pytest

from tests.support import LOST_DEAL, cases, random_board
from yukon_solver import Board, hint, review, solve, tuning
from yukon_solver.advice.lost_games import rescue_of
from yukon_solver.engine.engine import Engine
from yukon_solver.game.board import positions
from yukon_solver.game.game import Game
from yukon_solver.limits import Limits

TRAP = "KJQ/K/////"


def length_of(rescue):
    return {"winnable": str(len(rescue.moves)), "unwinnable": "lost"}[rescue.verdict]


def test_every_known_rescue_is_found_and_is_the_shortest():
    for row in cases("rescues"):
        board = Board.parse(row["board"])
        rescue = hint(board, time_limit=600).rescue
        assert length_of(rescue) == row["rescue"], board
        if rescue.moves:
            *_, last = positions(board, rescue.moves)
            assert (last, rescue.is_shortest) == (rescue.board, True)
            assert solve(last, quick=True).verdict == "winnable"


def fewest_moves_to_a_winnable_position(board):
    """With no cut at all, but for the order of the columns."""
    layer, seen, moves = [board], set(), 0
    while not any(solve(it, quick=True).moves for it in layer):
        after = (it.after(move) for it in layer for move in Game(it, take_back=True).legal_moves())
        fresh = {key: it for it in after if (key := tuple(sorted(it.columns))) not in seen}
        layer, moves = list(fresh.values()), moves + 1
        seen.update(fresh)
        if not layer:
            return "lost"
    return str(moves)


def test_the_search_agrees_with_the_plain_rules():
    rng, lengths = random.Random(1), set()
    boards = [random_board(rng, rng.randint(3, 9), rng.randint(1, 2)) for _ in range(150)]
    for board in [*boards, Board.parse(LOST_DEAL)]:
        if rescue := hint(board, time_limit=600).rescue:
            assert length_of(rescue) == fewest_moves_to_a_winnable_position(board), board
            lengths.add(length_of(rescue))
    assert lengths >= {"1", "2", "3", "lost"}


def test_a_limit_leaves_the_rescue_unknown(monkeypatch):
    board = next(Board.parse(it["board"]) for it in cases("rescues") if it["rescue"] == "11")
    monkeypatch.setattr(tuning, "VERDICT_SLICE", 1)
    rescues = [rescue_of(board, Engine(Limits(600, nodes=nodes))) for nodes in (1, None)]
    assert [(it.verdict, len(it.moves)) for it in rescues] == [("unknown", 0), ("winnable", 11)]


def test_a_hint_gives_the_rescue_and_leads_with_it_if_it_is_allowed(cli):
    game = ("hint", "--position", TRAP, "--after", "2-f")
    assert " ".join(cli(*game).out.split()).endswith("a foundation to empty column 2. [f-2]")
    assert cli(*game, "--take-back").out.startswith("Hint: move the K from a foundation")
    found, back = (
        cli(*game, "--take-back", "--json").json,
        {"from": "foundation", "count": 1, "to": 2},
    )
    assert (found["verdict"], found["move"], found["rescue"]["moves"]) == (
        "unwinnable",
        back,
        [back],
    )
    assert cli(*game, "--json").json["move"] is None
    assert "unless you take" in cli("hint", "--position", TRAP, "--take-back").out
    assert "gives a Queen somewhere to land" in found["reason"]
    assert "move the K from a foundation" in found["rescue"]["reason"]
    assert "lost even if" in cli("hint", "--position", LOST_DEAL).out


def test_the_losing_move_is_found_across_take_backs(cli):
    game = ("hint", "--position", TRAP, "--take-back", "--json", "--after")
    assert cli(*game, "2-f f-2 2-f 1-3").json["slip"]["losing_move"] == 3
    assert cli(*game, "2-f f-2").json["rescue"] is None


def test_verify_and_review_name_a_take_back(verify):
    moves = "2-f f-2 1-2 auto"
    assert "1 tableau move, 1 take-back" in verify(TRAP, moves, "--take-back").out
    assert "Move 2 takes a card back" in verify(TRAP, moves, "--take-back", "--review").out
    game = review(Board.parse(TRAP), moves, take_back=True)
    assert (game.won, game.losing_move, game.moves[1].grade) == (True, None, "takes back")
    assert review(Board.parse(TRAP), [it.move for it in game.moves], take_back=True).won
    assert "shows the J" in verify(TRAP, "f-1", "--take-back", "--json").json["reason"]


def test_without_the_flag_a_take_back_is_refused(refused):
    assert "--take-back" in refused("deal", "--position", TRAP, "--after", "2-f f-2")


@pytest.mark.parametrize("rule", ["--take-back", "--face-down"])
@pytest.mark.parametrize("command", ["--seed 1", "analyze --seed 1", "batch 1", "find", "cnf"])
def test_other_commands_point_to_hint(refused, command, rule):
    assert f"hint {rule}" in refused(*command.split(), rule)
