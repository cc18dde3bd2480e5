"""Stored runs: resuming, merging, surviving, and refusing."""

import json
import resource
import signal
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.support import LOST_DEAL, SEED_1, SLOWLY_LOST, finish, run, start, wait_until
from yukon_solver.batch import spans
from yukon_solver.batch.store.database import run_to_write
from yukon_solver.batch.tasks import Answer, RunKind
from yukon_solver.engine.playouts import one_line_deals
from yukon_solver.game.result import Verdict
from yukon_solver.limits import processors

LAST = 2**64 - 1
PLAYER = ("--player", "foundation-first")


def wait_for_work(path):
    """Until the file holds some finished seeds."""
    wait_until(lambda: path.exists() and b"finished0" in path.read_bytes())


def test_a_wider_range_extends_a_run(cli):
    cli("batch", f"{2**63 - 50}-{2**63 + 50}", *PLAYER, "--out", "a.run")
    wider = ("batch", f"{2**63 - 99}-{2**63 + 99}", f"{LAST - 5}-{LAST}", *PLAYER)
    assert cli(*wider, "--out", "a.run", "--csv", "-").out == cli(*wider, "--csv", "-").out
    assert cli("stats", "a.run", "--json").json == cli(*wider, "--json").json


@pytest.mark.slow
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_killed_run_resumes_with_every_deal_counted_once(cli, tmp_path, blow):
    command = ("batch", "1-300000", *PLAYER, "--json")
    process = start(*command, "--out", "a.run", "--jobs", 1)
    wait_for_work(tmp_path / "a.run")
    process.send_signal(blow)
    done, stored = finish(process), cli("stats", "a.run", "--json").json
    assert stored["deals"] < 300_000
    assert not stored["complete"]
    if blow != signal.SIGKILL:
        assert (done.returncode, json.loads(done.stdout)) == (130, stored)
        assert stored["deals"]
    assert cli(*command, "--out", "a.run").json == cli(*command).json


@pytest.mark.slow
def test_all_seeds_can_be_asked_for_and_a_run_in_use_is_refused(cli, refused, tmp_path):
    process = start("batch", f"0-{LAST}", "--out", "a.run", "--jobs", 1)
    wait_for_work(tmp_path / "a.run")
    assert "in use" in refused("batch", "1-10", "--out", "a.run")
    assert "in use" in refused("stats", "a.run")
    process.send_signal(signal.SIGINT)
    assert "Not complete" in finish(process).stdout
    assert (tmp_path / "a.run").stat().st_size < 100_000


def test_a_full_disk_keeps_finished_work(cli, tmp_path):
    boards = one_line_deals(range(2000, 2300))
    (tmp_path / "boards").write_text("\n".join(boards))
    cli("batch", "1-1000", *PLAYER, "--out", "a.run")
    room = (tmp_path / "a.run").stat().st_size + 5000
    command = ("batch", "1-1000", "--boards", "boards", *PLAYER)
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    done = run(*command, "--out", "a.run", preexec_fn=limit)
    assert done.returncode == 4
    assert "finished work is kept" in done.stderr
    assert 1000 <= cli("stats", "a.run", "--json").json["deals"] < 1000 + len(boards)
    assert cli(*command, "--out", "a.run", "--json").json == cli(*command, "--json").json


def test_unknown_deals_are_retried_only_when_a_limit_is_raised(cli, tmp_path):
    (tmp_path / "boards").write_text(SLOWLY_LOST)
    command = ("batch", "--boards", "boards", *PLAYER, "--out", "a.run", "--json")
    first = cli(*command, "--memory", 1)
    assert (first.code, first.json["unknown_deals"]) == (3, [SLOWLY_LOST])
    stored = (tmp_path / "a.run").read_bytes()
    assert cli(*command, "--memory", 1).code == 3
    assert (tmp_path / "a.run").read_bytes() == stored
    last = cli(*command)
    assert (last.code, last.json["deals"], last.json["unwinnable_deals"]) == (0, 1, [SLOWLY_LOST])


def test_unproven_deals_are_retried_and_the_better_answer_merges(cli, tmp_path):
    command = ("batch", "1-3", "--optimal", *PLAYER, "--json")
    assert cli(*command, "--out", "a.run", "--time-limit", 1e-6).json["unproven"] == 3
    assert cli(*command, "--out", "a.run").json == cli(*command).json
    cli("batch", "1-4", "--optimal", "--out", "rough.run", "--time-limit", 1e-6)
    cli("batch", "2-3", "--optimal", "--out", "fine.run")
    for order in (["rough.run", "fine.run"], ["fine.run", "rough.run"]):
        found = cli("stats", *order, "--json").json
        assert (found["deals"], found["unproven"], found["par"]) == (4, 2, {"6": 1, "8": 1})


def test_a_node_limit_is_stored_and_a_higher_one_retries(cli, tmp_path):
    command = ("batch", "1-3", "--optimal", "--out", "a.run", "--json", "--node-limit")
    assert cli(*command, 10).json["unproven"] == 3
    stored = (tmp_path / "a.run").read_bytes()
    assert cli(*command, 9).json["unproven"] == 3
    assert (tmp_path / "a.run").read_bytes() == stored
    assert cli(*command, "1e9").json["unproven"] == 0


def test_many_jobs_still_stop_and_keep_their_work(cli, tmp_path):
    process = start("batch", "1-1e6", "--optimal", "--jobs", 64, "--out", "a.run", "--json")
    wait_for_work(tmp_path / "a.run")
    threads = len(list(Path(f"/proc/{process.pid}/task").iterdir()))
    process.send_signal(signal.SIGINT)
    assert (
        json.loads(finish(process).stdout)["deals"] == cli("stats", "a.run", "--json").json["deals"]
    )
    assert threads <= 3 * processors() + 4


@pytest.mark.parametrize("suffix", ["-journal", "-wal"])
def test_a_file_that_sqlite_would_delete_is_left_alone(refused, tmp_path, suffix):
    (tmp_path / f"travel{suffix}").write_text("Day one: we set out early.")
    assert "in the way" in refused("batch", 7, "--out", "travel")
    assert [file.name for file in tmp_path.iterdir()] == [f"travel{suffix}"]


def test_an_unknown_seed_is_settled_by_another_run_or_a_retry(cli, tmp_path):
    with run_to_write(tmp_path / "doubt.run", RunKind()) as stored:
        stored.request([(1, 9)], [])
        stored.finish([(1, 9)], [])
        stored.add([Answer(5, Verdict.UNKNOWN, time_limit=1, megabytes=1)])
        stored.commit()
    cli("batch", "4-6", "--out", "sure.run")
    assert cli("stats", "doubt.run", "--json").json["unknown_deals"] == [5]
    for order in (["doubt.run", "sure.run"], ["sure.run", "doubt.run"]):
        assert cli("stats", *order, "--json").json["winnable"] == 9
    assert cli("batch", "1-9", "--out", "doubt.run", "--json").json["winnable"] == 9


def test_shards_merge_and_gaps_are_pointed_out(cli, refused):
    for name, seeds in (("a", "1-100"), ("b", "101-250"), ("c", "301-400"), ("d", "200-210")):
        cli("batch", seeds, *PLAYER, "--out", name)
    whole = cli("batch", "1-250", "301-400", *PLAYER, "--json").json
    assert cli("stats", "c", "a", "b", "./a", "--json").json == whole
    assert "Gaps between the finished seeds: 251-300." in cli("stats", "a", "b", "c").out
    assert "shares deals" in refused("stats", "b", "d")


def test_overlapping_plain_runs_count_each_deal_once(cli, tmp_path):
    (tmp_path / "boards").write_text(f"{LOST_DEAL}\n{SEED_1}")
    cli("batch", "1-100", "--boards", "boards", "--out", "a")
    cli("batch", "51-150", "--boards", "boards", "--out", "b")
    found = cli("stats", "a", "b", "--json").json
    assert (found["deals"], found["unwinnable_deals"]) == (152, [LOST_DEAL])


def test_other_files_are_refused_and_stay_untouched(cli, refused, tmp_path):
    (tmp_path / "notes").write_text("my notes")
    cli("batch", 7, "--optimal", "--out", "optimal")
    for name in ("newer", "cut"):
        cli("batch", 7, "--out", name)
    for name, sql in (("foreign", "CREATE TABLE t (x)"), ("newer", "PRAGMA user_version = 3")):
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            connection.execute(sql)
    (tmp_path / "cut").write_bytes((tmp_path / "cut").read_bytes()[:5000])
    cli("batch", 7, "--out", "plain")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    causes = {"notes": "not a yukon-solve run", "foreign": "not a yukon-solve run"}
    causes |= {"optimal": "another kind", "newer": "newer format", "cut": "damaged"}
    for name, cause in causes.items():
        assert cause in refused("batch", 7, "--out", name, "--csv", "rows")
        assert cause in refused("stats", "plain", name)
    assert "No such file" in refused("stats", "missing")
    assert "holds a run" in refused("batch", 7, "--csv", "plain")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_many_lone_seeds_are_not_gone_through_again_for_each(cli, monkeypatch):
    handled, union = [], spans.union
    monkeypatch.setattr(spans, "union", lambda it: handled.extend(it := list(it)) or union(it))
    assert cli("batch", *range(1, 1000, 2), "--out", "a.run", "--json").json["deals"] == 500
    assert len(handled) < 10 * 500
    assert cli("batch", "1-999", "--out", "a.run", "--json").json["ranges"] == [[1, 999]]
    assert cli("stats", "a.run", "--json").json["ranges"] == [[1, 999]]
