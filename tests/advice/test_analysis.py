import random

import pytest

from tests.support import LOST_DEAL, SLOW_SEED, SLOWLY_LOST, move_of, random_board, solve_with
from yukon_solver import deal

RISKY = "KJQ/KQ/////"


def test_analysis_agrees_with_solving_each_child_alone(cli):
    rng = random.Random(10)
    for board in [deal(7), *(random_board(rng, rng.randint(5, 22), 3) for _ in range(25))]:
        found = cli("analyze", "--position", board, "--time-limit", "inf", "--json").json
        assert found["tableau_moves"] == solve_with(board).tableau_moves
        assert sorted(map(str, map(move_of, found["moves"]))) == sorted(
            map(str, board.legal_moves())
        )
        totals = []
        for entry in found["moves"]:
            alone = solve_with(board.play(move_of(entry)))
            facts = ("verdict", "tableau_moves", "lower_bound", "optimal")
            assert [entry[key] for key in facts] == [getattr(alone, key) for key in facts]
            totals.append(
                alone.tableau_moves + (entry["to"] != "foundation") if alone.optimal else 99
            )
        assert totals == sorted(totals)


def test_analysis_for_people(cli):
    lines = cli("analyze", "--position", RISKY).out.splitlines()
    assert any(line.startswith("Hint: play ") for line in lines)
    assert [" ".join(line.split()[:4]) for line in lines if line.startswith(("  k", "  w"))] == [
        "keeps par 1-f Q",
        "wastes 1 1-2x2 J",
        "wastes 1 2-f Q",
    ]
    assert "to any empty column" in cli("analyze", "--position", "QK//////").out
    assert cli("analyze", "--position", LOST_DEAL).out.endswith("the game is already lost.\n")


def test_a_full_deal_gets_its_difficulty_and_risk(cli):
    text, found = cli("analyze", "--seed", 7).out, cli("analyze", "--seed", 7, "--json").json
    assert "Length: par 5, where 6 to 9 is usual" in text
    assert found["risk"] == (1000 - found["player_wins"]["foundation-first"]) / 1000
    assert f"Risk: {found['risk']:.1%}" in text


@pytest.mark.parametrize(
    ("seed", "rank"),
    [
        (7, "2% are shorter and 92% longer"),
        (50, "97% are shorter and 0.3% longer"),
        (1144, "0.0008% are shorter and 99.98% longer"),
        (10304, "none are shorter and 99.9992% longer"),
    ],
)
def test_a_deals_rank_is_never_rounded_to_none_or_all(cli, seed, rank):
    assert rank in " ".join(cli("analyze", "--seed", seed).out.split())


def test_analysis_settles_verdicts_first_and_marks_the_rest(cli):
    found = cli("analyze", "--seed", SLOW_SEED, "--node-limit", 20_000, "--json").json
    assert {entry["verdict"] for entry in found["moves"]} == {"winnable"}
    assert not found["optimal"]
    assert "unproven" in cli("analyze", "--seed", SLOW_SEED, "--node-limit", 20_000).out
    assert cli("analyze", "--position", SLOWLY_LOST, "--time-limit", 1e-6).code == 3


def test_no_move_loses_a_game_that_is_lost_already(cli):
    text = cli("analyze", "--position", "//KQJT98765423////").out
    assert "already lost" in text
    assert "loses" not in text
