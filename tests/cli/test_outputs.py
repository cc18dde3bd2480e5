"""No command loses a file, whatever happens to it on the way."""

import json
import os
import resource
import signal
import stat
import subprocess
import threading
from functools import partial
from pathlib import Path

import pytest

from tests.support import ENDLESS, SEED_1, finish, run, start, wait_until
from yukon_solver.engine.runtime import loading

EARLIER = "earlier work\n"
FIND = ("find", "--risk", "0-10")


@pytest.fixture
def old(cli, tmp_path):
    (tmp_path / "old.csv").write_text(EARLIER)
    return tmp_path / "old.csv"


def lines_in(name):
    return Path(name).read_text().splitlines() if Path(name).exists() else []


def into_closed_pipe(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        return run(*arguments, stdout=pipe)


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_batch_keeps_the_old_file_and_the_rows_that_it_knew(old, blow):
    Path("boards").write_text(f"{SEED_1}\n{ENDLESS}")
    Path("old.unfinished-1.csv").write_text(EARLIER)
    command = "batch", "--boards", "boards", "--optimal", "--time-limit", 999, "--csv", old
    undo_nohup = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    process = start(*command, preexec_fn=undo_nohup)
    wait_until(lambda: len(lines_in("old.unfinished-2.csv")) == 2)
    process.send_signal(blow)
    done = finish(process)
    assert done.returncode == 130
    assert "old.unfinished-2.csv" in done.stderr
    assert old.read_text() == Path("old.unfinished-1.csv").read_text() == EARLIER


def test_a_full_disk_keeps_the_old_page(old):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (5000, 5000))
    done = run("--seed", 7, "--html", old, preexec_fn=limit)
    assert (done.returncode, old.read_text()) == (4, EARLIER)
    assert "cannot write" in done.stderr


def test_a_bad_second_output_keeps_the_first(cli, old):
    Path("nowhere").symlink_to("no/such/folder")
    for second in ("nowhere", "/dev/full"):
        assert cli("batch", 1, "--csv", old, "--jsonl", second).code == 4
        assert old.read_text() == EARLIER


def test_links_and_permissions_are_kept(cli, old):
    old.chmod(0o640)
    Path("soft").symlink_to(old)
    cli("batch", 1, "--csv", "soft")
    assert (Path("soft").is_symlink(), stat.S_IMODE(old.stat().st_mode)) == (True, 0o640)
    Path("hard").hardlink_to(old)
    cli("batch", "1-2", "--csv", "hard")
    assert len(lines_in(old)) == 3
    assert sorted(it.name for it in old.parent.iterdir()) == ["hard", "old.csv", "soft"]


def test_a_named_pipe_gets_the_rows(cli):
    os.mkfifo("pipe")
    rows = []
    reader = threading.Thread(target=lambda: rows.extend(lines_in("pipe")))
    reader.start()
    cli("batch", "1-3", "--csv", "pipe")
    reader.join()
    assert len(rows) == 4


@pytest.mark.parametrize("name", ["old.csv", "/dev/stdout"])
def test_a_file_that_is_also_standard_output_is_not_garbled(cli, old, name):
    with old.open("w") as file:
        done = run("batch", "1-5", "--csv", name, stdout=file)
    assert old.read_text() == cli("batch", "1-5", "--csv", "-").out
    assert "5 deals" in done.stderr


def test_a_closed_pipe_leaves_no_file_unfinished(old):
    assert into_closed_pipe("--seed", 7, "--html", old).returncode == 0
    assert "Seed 7" in old.read_text()
    done = into_closed_pipe(*FIND, "--count", 3, "--csv", old)
    assert (done.returncode, done.stderr, len(lines_in(old))) == (0, "", 4)


def test_a_closed_standard_output_is_no_crash(cli):
    done = run("batch", 1, "--csv", "-", "--jsonl", "rows", preexec_fn=partial(os.close, 1))
    assert (done.returncode, len(lines_in("rows"))) == (0, 1)


@pytest.mark.parametrize("option", ["--csv", "--jsonl"])
def test_find_goes_on_in_its_earlier_file(cli, old, option, caplog):
    following = cli(*FIND, "--count", 3, option, old, "--json").json["next_seed"]
    earlier = lines_in(old)
    old.write_text("\n".join(earlier))  # as an editor may leave it, without the last line end
    cli(*FIND, "--count", 2, "--from", following, option, old)
    assert (lines_in(old)[:-2], "going on in it" in caplog.text) == (earlier, True)
    cli(*FIND, "--count", 3, option, old)
    assert len(lines_in(old)) == len(earlier)


def test_find_flushes_each_row(cli):
    process = start(*FIND, "--count", 30_000, "--csv", "rows", stdout=subprocess.PIPE)
    first, _ = process.stdout.readline(), process.kill()
    assert lines_in("rows")[1].startswith(first.split()[1].replace(":", ","))
    finish(process)


def test_find_that_is_interrupted_while_loading_says_where_to_go_on(cli, monkeypatch):
    monkeypatch.setattr(loading, "load", lambda stop: stop.set())
    assert "Go on with --from 0." in cli(*FIND, "--from", 0).out


def test_large_seeds_are_text_in_json(cli):
    for seed, written in ((2**53 - 1, 2**53 - 1), (2**53, str(2**53))):
        for command in (["deal"], ["hint", "--node-limit", 1], ["--quick"]):
            assert cli(*command, "--seed", seed, "--json").json["seed"] == written
        found = cli("find", "--from", seed, "--risk", "0-100", "--count", 1, "--json").json
        assert (found["deals"][0]["seed"], found["next_seed"]) == (written, str(seed + 1))
        assert json.loads(cli("batch", seed, "--jsonl", "-").out)["seed"] == written


def test_a_shell_completes_file_names():
    words = {"COMP_WORDS": "yukon-solve batch --csv ", "COMP_CWORD": "3"}
    assert run(env=words | {"_YUKON_SOLVE_COMPLETE": "bash_complete"}).stdout.startswith("file,")
