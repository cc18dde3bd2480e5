"""find, and the exports that carry moves."""

import csv
import io
import json
import shutil
import signal

import pandas
import pytest

from tests.support import LOST_DEAL, ROOT, SEED_1, cases, finish, move_of, start
from yukon_solver import Board, analyze
from yukon_solver.batch import find
from yukon_solver.game import rules

PARS = {int(row["seed"]): int(row["par"]) for row in cases("par")}
LAST = 2**64 - 1


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def check_wins(lines):
    for line in lines:
        moves = list(map(move_of, line["moves"]))
        rules.check_win(Board.parse(line["board"]), moves)
        assert line["tableau_moves"] == sum(move.target != "foundation" for move in moves)


@pytest.mark.parametrize(("low", "high"), [(0, 5), (7, 7), (9, 20)])
@pytest.mark.parametrize("jobs", [1, 2])
def test_find_gives_the_first_seeds_of_a_par(cli, low, high, jobs):
    found = cli(
        "find", "--from", 3, "--count", 4, "--par", f"{low}-{high}", "--jobs", jobs, "--json"
    )
    expected = [(seed, par) for seed, par in PARS.items() if seed >= 3 and low <= par <= high][:4]
    assert [(it["seed"], it["tableau_moves"]) for it in found.json["deals"]] == expected
    assert found.json["next_seed"] == expected[-1][0] + 1


def test_find_by_risk_agrees_with_analyze_and_includes_its_ends(cli):
    risks = {seed: analyze(seed, node_limit=1).risk for seed in range(1, 9)}
    low, *_, high = sorted(risks.values())[2:6]
    found = cli("find", "--count", 4, "--risk", f"{low:.1%}-{high:.1%}", "--json").json["deals"]
    assert {it["seed"]: it["risk"] for it in found} == {
        s: r for s, r in risks.items() if low <= r <= high
    }
    assert {it["tableau_moves"] for it in found} == {None}


def test_find_proves_no_more_than_it_is_asked(cli, monkeypatch):
    judged, judge = [], find._judge
    monkeypatch.setattr(find, "_judge", lambda *it: judged.append(judge(*it)) or judged[-1])
    cli("find", "--par", "0-5", "--risk", "0-100", "--count", 2)
    assert max(it.result.lower_bound for it in judged) == 6
    assert all(it.risk is None for it in judged if it.fits is False)


def test_find_reports_the_seeds_that_a_limit_leaves_open(cli):
    done = cli("find", "--from", LAST - 2, "--par", "0-9", "--node-limit", 1, "--json")
    assert (done.code, done.json["undecided"]) == (3, [str(LAST - n) for n in (2, 1, 0)])
    assert done.json["next_seed"] is None


def test_find_writes_solutions(cli, tmp_path):
    cli("find", "--risk", "10-100", "--count", 3, "--jsonl", "a.jsonl", "--csv", "a.csv")
    lines = lines_of((tmp_path / "a.jsonl").read_text())
    check_wins(lines)
    rows = csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text()))
    assert [(int(it["seed"]), float(it["risk"])) for it in rows] == [
        (it["seed"], it["risk"]) for it in lines
    ]
    assert all(line["tableau_moves"] == PARS[line["seed"]] for line in lines)


def test_a_hopeless_find_explains_itself_and_says_where_to_go_on():
    process = start("find", "--par", "0-0")
    assert "0 deals found among" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    done = finish(process)
    assert done.returncode == 130
    assert "Go on with: yukon-solve find --par 0-0 --from " in done.stdout


@pytest.mark.parametrize("filters", [[], ["--par", "5-1"], ["--par", "1.5"], ["--risk", "200-300"]])
def test_find_refuses_a_bad_filters(refused, filters):
    assert any(word in refused("find", *filters) for word in ("--par", "--risk", "backward"))


def test_stored_moves_survive_resuming_and_merging_and_read_back(cli, verify, tmp_path):
    (tmp_path / "boards").write_text(LOST_DEAL)
    cli("batch", "2-3", "--optimal", "--node-limit", 1, "--out", "a.run")
    cli("batch", LAST, "--boards", "boards", "--optimal", "--out", "b.run")
    resumed = cli("batch", "1-4", "--optimal", "--out", "a.run", "--jsonl", "-").out
    cli("stats", "b.run", "a.run", "--jsonl", "all.jsonl")
    text = (tmp_path / "all.jsonl").read_text()
    *wins, loss = lines_of(text)
    assert text.startswith(resumed)
    assert [line["seed"] for line in wins] == [1, 2, 3, 4, str(LAST)]
    assert all(line["optimal"] for line in wins)
    check_wins(wins)
    assert loss | {"nodes": 0, "seconds": 0} == cli("--position", LOST_DEAL, "--json").json | {
        "nodes": 0,
        "seconds": 0,
    }
    assert verify(SEED_1, text.splitlines()[0]).code == 0
    assert cli("batch", "--boards", "all.jsonl", "--json").json["deals"] == 6
    table = pandas.read_json("all.jsonl", lines=True, dtype={"seed": "UInt64"})
    assert table["tableau_moves"][0] == 8
    assert list(map(int, table["seed"].dropna())) == [1, 2, 3, 4, LAST]


@pytest.mark.parametrize("options", [[], ["--optimal"]], ids=["verdicts only", "format 1"])
def test_batch_works_out_the_moves_that_a_run_lacks_and_stats_says_why_it_cannot(
    cli, tmp_path, options, caplog
):
    if options:
        shutil.copy(ROOT / "tests" / "runs" / "format-1" / "optimal.sqlite", "a.run")
    lines = lines_of(cli("batch", "1-5", *options, "--out", "a.run", "--jsonl", "-").out)
    check_wins(line for line in lines if line["verdict"] == "winnable")
    assert lines[0]["optimal"] == bool(options)
    assert lines_of(cli("stats", "a.run", "--jsonl", "-").out)[0]["moves"] is None
    assert ("format 1" if options else "without --optimal") in caplog.text


def test_each_deal_says_whether_each_player_won(cli, tmp_path):
    players = ("--player", "foundation-first", "--player", "random")
    found = cli("batch", "1-200", *players, "--csv", "a.csv", "--jsonl", "a.jsonl", "--json").json
    table, lines = pandas.read_csv("a.csv"), lines_of((tmp_path / "a.jsonl").read_text())
    assert list(table.columns[-3:]) == ["seconds", "random", "foundation-first"]
    for player, wins in found["player_wins"].items():
        assert table[player].sum() == wins
        assert [line["players"][player] for line in lines] == list(table[player])
