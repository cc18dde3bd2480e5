"""What a batch answers."""

import csv
import io
from collections import Counter

import pytest

from tests.support import LOST_DEAL, SEED_1, SLOW_SEED, SLOWLY_LOST, cases
from yukon_solver import deal, limits
from yukon_solver.batch import pools, runner, tasks
from yukon_solver.engine import playouts
from yukon_solver.engine.par.prover import ParSearch
from yukon_solver.game import rules

LAST = 2**64 - 1


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("typed", "ranges"),
    [
        ("7", [[7, 7]]),
        ("1..1000", [[1, 1000]]),
        ("1-1_000", [[1, 1000]]),
        ("1\u20131,000", [[1, 1000]]),
        ("1-1.5e3", [[1, 1500]]),
        ("5-9 1-6 20", [[1, 9], [20, 20]]),
        (f"{LAST - 9}-{LAST}", [[str(LAST - 9), str(LAST)]]),
    ],
)
def test_ranges_as_people_type_them(cli, typed, ranges):
    found = cli("batch", *typed.split(), "--json").json
    assert found["ranges"] == ranges
    assert found["deals"] == found["winnable"] == sum(int(b) - int(a) + 1 for a, b in ranges)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9-1", "backward"),
        ("1-1e20", "past the last"),
        ("1-", "not a range"),
        ("1,2", "whole number"),
    ],
)
def test_bad_ranges_are_refused_by_name(refused, typed, cause):
    message = refused("batch", typed)
    assert cause in message
    assert typed in message


@pytest.mark.parametrize("turn", [0, 60])
def test_a_batch_can_say_no(cli, tmp_path, monkeypatch, turn):
    monkeypatch.setattr(tasks, "TURN_SECONDS", turn)
    lost, narrow = ([row["board"] for row in cases(name)] for name in ("unwinnable", "narrow"))
    (tmp_path / "boards").write_text("\n".join([*lost, *narrow, SEED_1]))
    found = cli("batch", "--boards", "boards", "--json", "--csv", "rows").json
    assert sorted(found["unwinnable_deals"]) == sorted(lost)
    assert (found["winnable"], found["unknown"], found["complete"]) == (len(narrow) + 1, 0, True)
    assert [row["board"] for row in rows((tmp_path / "rows").read_text())] == [
        *lost,
        *narrow,
        SEED_1,
    ]


def test_lists_of_boards_as_people_save_them(cli, refused, tmp_path):
    text = f'board,note\r\n\r\n"{SEED_1.lower()}",easy\r\n# lost\r\n{LOST_DEAL}\r\n{SEED_1}\r\n'
    (tmp_path / "boards").write_text(text, "utf-16")
    done = cli("batch", "--boards", "boards", "--json")
    assert (done.json["winnable"], done.json["unwinnable_deals"]) == (1, [LOST_DEAL])
    assert "1 repeat" in done.err
    (tmp_path / "boards").write_text(f"{SEED_1}\n{SEED_1[2:]}")
    assert "line 2: there are six columns" in refused("batch", "--boards", "boards")


def test_wins_are_replayed(cli, monkeypatch):
    replayed = []
    monkeypatch.setattr(tasks, "TURN_SECONDS", 999)  # a chunk that is split has two first deals
    monkeypatch.setattr(rules, "check_win", lambda board, _: replayed.append(board))
    cli("batch", f"0-{2**20 - 1}")
    assert set(replayed) == {deal(seed) for seed in [0, 2**19, *playouts.stuck_deals(range(2**20))]}
    assert len(replayed) > 2


def test_par_statistics_and_rows(cli, tmp_path):
    pars = {row["seed"]: row["par"] for row in cases("par")[:9]}
    found = cli("batch", "1-9", "--optimal", "--out", "a.run", "--csv", "rows", "--json").json
    assert (found["par"], found["unproven"]) == (Counter(pars.values()), 0)
    assert found["easiest_deals"][0] == {"deal": 7, "lower_bound": 5, "tableau_moves": 5}
    written = rows((tmp_path / "rows").read_text())
    facts = [
        (row["seed"], row["tableau_moves"], row["lower_bound"], row["optimal"]) for row in written
    ]
    assert facts == [(seed, value, value, "true") for seed, value in pars.items()]
    text = cli("stats", "a.run").out
    assert "Mean par of 9 winnable deals: 7.111 (95% interval: " in text
    assert "    8  4   44.4% ####" in text


def test_plain_rows_leave_unmeasured_cells_empty(cli):
    assert cli("batch", 1, "--csv", "-").out.splitlines()[1] == f"1,{SEED_1},winnable,,,,,"


def test_results_do_not_depend_on_jobs_or_chunks(cli, monkeypatch):
    command = ["batch", "1-3000", "--player", "foundation-first", "--player", "random"]
    expected = cli(*command, "--jobs", 1, "--json").json, cli(*command, "--csv", "-").out
    assert 2500 < expected[0]["player_wins"]["foundation-first"] < 2700
    monkeypatch.setattr(runner, "PLAYER_CHUNK", 37)
    assert (cli(*command, "--jobs", 5, "--json").json, cli(*command, "--csv", "-").out) == expected


def test_a_deal_that_outgrows_its_share_of_memory_gets_all_of_it(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "processors", lambda: 16)
    (tmp_path / "boards").write_text(f"{SLOWLY_LOST}\n{SEED_1}")
    assert cli("batch", "--boards", "boards", "--memory", 1, "--json").json["unknown"] == 1
    found = cli("batch", "--boards", "boards", "--jobs", 16, "--memory", 16, "--json").json
    assert (found["unwinnable"], found["winnable"]) == (1, 1)


def test_idle_cores_help_a_slow_deal(cli, monkeypatch):
    helped, help_with = [], ParSearch._help
    monkeypatch.setattr(pools, "SLOW_DEAL_NODES", 1000)
    monkeypatch.setattr(limits, "processors", lambda: 2)
    monkeypatch.setattr(ParSearch, "_help", lambda *a: helped.append(help_with(*a)))
    assert cli("batch", 600, "--optimal", "--jobs", 2, "--json").json["par"] == {"9": 1}
    assert helped


def test_unproven_deals_are_shown_with_their_bounds(cli):
    done = cli("batch", SLOW_SEED, "--optimal", "--node-limit", 5000)
    assert done.code == 0
    assert f"in the mean with their bounds: {SLOW_SEED} (par " in done.out


def test_the_text_does_not_claim_certainty(cli):
    assert "99.99961% to 100%, or fewer than 1 loss in 260,000." in cli("batch", "1-1e6").out
