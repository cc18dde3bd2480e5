"""No command loses a file, whatever happens to it on the way."""

import errno
import json
import os
import resource
import shlex
import signal
import stat
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from tests.support import ENDLESS, SEED_1, finish, run, start, wait_until
from yukon_solver.engine.jit import loader
from yukon_solver.outputs import is_closed_pipe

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


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))


@pytest.mark.parametrize("option", ["--csv", "--jsonl"])
def test_a_full_disk_leaves_no_half_row_in_a_new_file(cli, option):
    done = run("find", "--risk", "0-100", "--count", 200, option, "new", preexec_fn=fill_the_disk)
    assert (done.returncode, Path("new").read_text()[-1]) == (4, "\n")


def test_a_file_that_could_only_be_written_over_is_refused(refused, old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: not Path(path).is_dir())
    assert "takes no new files" in refused("batch", 1, "--csv", old)


def test_a_bad_file_name_on_windows_is_no_closed_pipe(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "par?.csv"))


def test_a_full_disk_keeps_the_old_page(old):
    Path("hard").hardlink_to(old)
    done = run("--seed", 7, "--html", old, preexec_fn=fill_the_disk)
    assert (done.returncode, old.read_text()) == (4, EARLIER)
    assert "cannot write" in done.stderr


def test_a_bad_second_output_keeps_the_first(cli, old):
    Path("nowhere").symlink_to("no/such/folder")
    for second in ("nowhere", "/dev/full"):
        assert cli("batch", 1, "--csv", old, "--jsonl", second).code == 4
        assert old.read_text() == EARLIER


def test_soft_links_and_permissions_are_kept(cli, old):
    old.chmod(0o640)
    Path("soft").symlink_to(old)
    cli("batch", 1, "--csv", "soft")
    assert (Path("soft").is_symlink(), stat.S_IMODE(old.stat().st_mode)) == (True, 0o640)
    Path("hard").hardlink_to(old)
    cli("batch", "1-2", "--csv", "hard")
    assert (len(lines_in(old)), len(lines_in("hard"))) == (2, 3)  # renamed, not written over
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
    monkeypatch.setattr(loader, "load", lambda _, stop: stop.set())
    assert "Go on with: yukon-solve find --from 0 --risk 0-10\n" in cli(*FIND, "--from", 0).out


def test_after_an_interrupt_the_advice_goes_on_in_the_file_with_the_finds(cli, old):
    process = start(*FIND, "--count", 30_000, "--csv", old)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    _, *command = shlex.split(finish(process).stdout.split("Go on with:")[1])
    earlier = lines_in("old.unfinished-1.csv")
    assert cli(*command, "--count", 2).code == 0
    assert (lines_in("old.unfinished-1.csv")[:-2], old.read_text()) == (earlier, EARLIER)


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda text: text.replace(",", ";"), (), "not as find writes it"),
        (lambda text: text.replace("\n", ",note\n"), (), "not as find writes it"),
        (lambda text: f"my notes\n{text}", (), "not as find writes it"),
        (lambda text: text[:-2], (), "line 4 is not a whole row"),
        (lambda text: text[:-30], (), "line 4 is not a whole row"),
        (str, ("--par", "9-9"), "not found with these filters"),
        (str, ("--risk", "50-100"), "not found with these filters"),
        (str, ("--from", 2), "--from must be 4 or more"),
    ],
)
def test_find_refuses_a_file_that_it_cannot_go_on_in(cli, refused, old, change, options, cause):
    cli("find", "--risk", "0-100", "--count", 3, "--csv", old)
    old.write_text(text := change(old.read_text()))
    assert cause in refused("find", "--risk", "0-100", "--from", 4, "--csv", old, *options)
    assert old.read_text() == text
    assert cli("find", "--risk", "0-100", "--count", 1, "--csv", old).code == 0
    assert len(lines_in(old)) == 2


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
