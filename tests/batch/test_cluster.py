"""A real Dask cluster on this machine, with worker processes."""

import json
import os
import signal
import sys
import threading

import dask
import pytest
from distributed import Client, LocalCluster

from tests.support import ENDLESS, LOST_DEAL, finish, start, wait_until
from yukon_solver.batch import pools

COMMAND = ("batch", "1-300000", "--boards", "boards", "--player", "foundation-first", "--json")


@pytest.fixture
def cluster(cli, tmp_path):
    (tmp_path / "boards").write_text(LOST_DEAL)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
    ):
        yield cluster


def busy_workers(cluster):
    return [
        address for address, state in list(cluster.scheduler.workers.items()) if state.processing
    ]


@pytest.mark.slow
def test_a_lost_worker_changes_nothing(cli, cluster):
    with Client(cluster) as client:
        process_ids = client.run(os.getpid)
    process = start(*COMMAND, "--scheduler", cluster.scheduler_address)
    victim, *_ = wait_until(lambda: cluster.scheduler.n_tasks > 8 and busy_workers(cluster))
    os.kill(process_ids[victim], signal.SIGKILL)
    assert process.poll() is None
    done = finish(process)
    assert victim not in cluster.scheduler.workers
    assert (done.returncode, json.loads(done.stdout)) == (0, cli(*COMMAND).json)


@pytest.mark.slow
def test_a_lost_scheduler_fails_the_run_and_keeps_its_work(cli, cluster, tmp_path):
    command = ("batch", "1-1e15", "--out", "a.run", "--scheduler", cluster.scheduler_address)
    process, stored = start(*command), tmp_path / "a.run"
    wait_until(lambda: stored.exists() and b"finished0" in stored.read_bytes())
    cluster.close()
    assert finish(process).returncode == 4
    assert cli("stats", "a.run", "--json").json["deals"] > 0


@pytest.mark.slow
def test_a_scheduler_lost_while_a_result_is_fetched_gives_no_traceback(cluster):
    asked = threading.Event()

    def answer_that_it_is_missing(keys, **_):
        asked.set()
        return {"status": "error", "keys": keys}

    cluster.scheduler.handlers["gather"] = answer_that_it_is_missing
    process = start("batch", "1-1e15", "--scheduler", cluster.scheduler_address)
    wait_until(asked.is_set)
    cluster.close()
    assert finish(process).returncode == 4  # `finish` refuses a traceback


@pytest.mark.slow
def test_ctrl_c_stops_the_searches_on_the_workers(cluster, tmp_path):
    (tmp_path / "boards").write_text(ENDLESS)
    options = ("--optimal", "--time-limit", "inf", "--scheduler", cluster.scheduler_address)
    process = start("batch", "--boards", "boards", *options)
    with Client(cluster) as client:

        def executing():
            return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

        wait_until(executing)
        process.send_signal(signal.SIGINT)
        assert finish(process).returncode == 130
        wait_until(lambda: not executing())


@pytest.mark.slow
def test_a_frozen_scheduler_does_not_block_ctrl_c(cluster, cli, tmp_path):
    command = ("batch", "1-1e15", "--out", "a.run", "--scheduler", cluster.scheduler_address)
    process, stored = start(*command), tmp_path / "a.run"
    wait_until(lambda: stored.exists() and b"finished0" in stored.read_bytes())
    asked, thaw = threading.Event(), threading.Event()
    cluster.scheduler.handlers["ncores"] = lambda **_: asked.set() or (thaw.wait() and {})
    try:
        wait_until(asked.is_set)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        thaw.set()
        process.kill()
    assert cli("stats", "a.run", "--json").json["deals"] > 0


@pytest.mark.parametrize(("killings", "code"), [(3, 0), (99, 4)])
def test_a_chunk_is_blamed_only_if_it_keeps_killing_workers(cli, monkeypatch, killings, code):
    left, perform = [killings], pools.perform

    def deadly(task, *others):
        if 5 in task.numbers and left[0]:
            left[0] -= 1
            raise ChildProcessError
        return perform(task, *others)

    monkeypatch.setattr(pools, "perform", deadly)
    monkeypatch.setattr(pools._Threads, "lost_its_worker", lambda *_: True)
    done = cli("batch", "4-7", "--optimal", "--json")
    assert done.code == code
    assert "seeds 5-5 kills" in done.err if code else done.json["deals"] == 4


def test_without_dask_the_extra_is_named(refused, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in refused("batch", 1, "--scheduler", "127.0.0.1:8786")


def test_a_dask_of_another_version_is_named(cli, cluster):
    cluster.scheduler.handlers["versions"] = lambda **_: {
        "packages": {"python": "3.9.1.final.0", "distributed": "2020.1.0"}
    }
    done = cli("batch", 1, "--scheduler", cluster.scheduler_address)
    assert done.code == 4
    assert "the scheduler has Dask 2020.1.0 on Python 3.9, not Dask" in done.err
