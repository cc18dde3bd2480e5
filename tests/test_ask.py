"""The line protocol, through a real process."""

import json
import signal
import subprocess

import pytest

from tests.support import COMMAND, ENDLESS, LOST_DEAL, SEED_1, finish, run, start
from yukon_solver import risk
from yukon_solver.ask import MOST_BYTES


def answers_to(*questions, options=()):
    lines = [it if isinstance(it, str) else json.dumps(it) for it in questions]
    done = run("ask", *options, stdin="\n".join(lines))
    assert done.returncode == 0
    return [json.loads(line) for line in done.stdout.splitlines()]


def put(process, question):
    print(json.dumps(question), file=process.stdin, flush=True)


def test_the_answers_are_those_of_the_commands(cli, tmp_path):
    (tmp_path / "moves").write_text("2-f f-2 1-2 auto")
    game = {"board": "KJQ/K/////", "moves": "2-f f-2 1-2 auto", "take_back": True}
    pairs = [
        ({"command": "solve", "seed": 7}, "--seed 7"),
        (
            {"command": "solve", "board": LOST_DEAL, "quick": True},
            f"--position {LOST_DEAL} --quick",
        ),
        ({"command": "hint", "seed": "2", "after": ["4-f"]}, "hint --seed 2 --after 4-f"),
        ({"command": "hint", "seed": 2, "face_down": True}, "hint --seed 2 --face-down"),
        ({"command": "hint", "seed": 1, "node_limit": 900}, "hint --seed 1 --node-limit 900"),
        ({"command": "analyze", "seed": 7}, "analyze --seed 7"),
        ({"command": "verify", **game}, "verify moves --position KJQ/K///// --take-back"),
        (
            {"command": "verify", **game, "review": True},
            "verify moves --position KJQ/K///// --take-back --review",
        ),
    ]
    answers = answers_to(*(question for question, _ in pairs), options=("--time-limit", 600))
    for answer, (_, command) in zip(answers, pairs, strict=True):
        expected = cli(*command.split(), "--jobs", 1, "--time-limit", 600, "--json").json
        unequal = dict.fromkeys(("id", "notices", "seconds"))
        assert answer | unequal == expected | unequal, command


def test_deal_risk_and_notices(cli):
    move = {"from": 6, "count": 1, "to": 4}
    dealt, risky, short = answers_to(
        {"command": "deal", "seed": 1, "after": [move]},
        {"command": "risk", "board": SEED_1, "quick": False, "after": None},
        {"command": "deal", "board": "K//////"},
    )
    assert dealt == {"id": None, **cli("deal", "--seed", 1, "--after", "6-4", "--json").json}
    assert risky == {"id": None, "seed": None, "board": SEED_1, "risk": risk(1)}
    assert "taking the other 51" in short["notices"][0]


def test_an_id_comes_back_as_it_was_written():
    name = '{"a": [1.10, 1e999, 123456789012345678901234567890, "\\u2660", null, true]}'
    done = run("ask", stdin=f'\ufeff{{"id": {name}, "command": "deal", "seed": {2**64 - 1}}}\r\n\n')
    assert done.stdout.startswith(f'{{"id": {name}, "seed": "{2**64 - 1}", ')
    assert done.stdout.count("\n") == 1


def test_a_bad_question_names_its_cause_and_the_next_is_answered():
    hint = {"id": 5, "command": "hint", "seed": 1}
    faults = [
        ("{", "broken"),
        ("[1]", "is an object"),
        ('{"seed": NaN}', "NaN"),
        ('{"seed": 1, "seed": 2}', "twice"),
        ("[" * 100_000, "nested"),
        ('{"id": ' + "[" * 30 + "]" * 30 + "}", "nested"),
        (" " * 3 * MOST_BYTES + "{}", "longer than"),
        ({"id": 5}, "command must be"),
        (hint | {"sead": 1}, "'sead' is not a key"),
        (hint | {"seed": True}, "seed must be"),
        (hint | {"seed": -1}, "seed"),
        (hint | {"seed": 1.2345678901234568e18}, "may have been rounded"),
        (hint | {"seed": 1.5}, "whole number"),
        (hint | {"command": "cancel"}, "needs target"),
        (hint | {"board": SEED_1}, "exactly one"),
        (hint | {"after": "@/etc/passwd"}, "not a move"),
        (hint | {"after": "1-2"}, "after: move 1"),
        (hint | {"time_limit": 0}, "above 0"),
        (hint | {"command": "solve", "take_back": True}, "try hint"),
        (hint | {"command": "verify"}, "needs moves"),
    ]
    *errors, last = answers_to(*(question for question, _ in faults), hint)
    for answer, (question, cause) in zip(errors, faults, strict=True):
        assert cause in answer["error"]
        assert answer["id"] == (5 if isinstance(question, dict) else None)
    assert last["move"]


def test_a_whole_float_is_a_seed_and_a_doubled_key_keeps_the_id():
    dealt, doubled = answers_to({"command": "deal", "seed": 1.0}, '{"id": 5, "seed": 1, "seed": 2}')
    assert (dealt["board"], doubled["id"]) == (SEED_1, 5)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_ends_it_with_one_error(encoding):
    lines = ('{"command": "deal", "seed": 1}\r\n' * 2).encode(encoding)
    done = subprocess.run([*COMMAND, "ask"], input=lines, capture_output=True)
    assert (done.returncode, "UTF-8" in json.loads(done.stdout)["error"]) == (2, True)


def test_a_cancel_reaches_questions_that_are_under_way_or_far_back():
    slow = [{"id": n % 2, "command": "solve", "board": ENDLESS} for n in range(6)]
    quick = [{"id": "q", "command": "deal", "seed": n} for n in range(500)]
    cancels = [{"id": "c", "command": "cancel", "target": it} for it in (1, 0, 0, "never asked")]
    answers = answers_to(*slow, *quick, *cancels, options=("--time-limit", "inf"))
    assert [it["id"] for it in answers] == [it["id"] for it in slow + quick + cancels]
    assert all(it["cancelled"] and it["moves"] and not it["optimal"] for it in answers[:6])
    assert not any("cancelled" in it for it in answers[6:])
    assert [it["found"] for it in answers[-4:]] == [True, True, False, False]


def test_a_client_that_goes_away_ends_a_search():
    process = start("ask", "--time-limit", "inf")
    put(process, {"command": "deal", "seed": 1})
    put(process, {"command": "solve", "board": ENDLESS})
    process.stdout.readline()
    process.stdout.close()
    assert process.wait(100) == 0


def test_answers_keep_their_order_and_their_limits():
    slow = {"id": 0, "command": "solve", "board": ENDLESS, "time_limit": 0.5}
    answers = answers_to(slow, *({"id": n, "command": "deal", "seed": n} for n in range(1, 300)))
    assert [answer["id"] for answer in answers] == list(range(300))
    assert not answers[0]["optimal"]


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_waiting_program_is_answered_and_a_signal_ends_it(is_busy):
    process = start("ask", "--time-limit", "inf")
    for seed in (2, 7):
        put(process, {"command": "solve", "seed": seed})
        assert json.loads(process.stdout.readline())["seed"] == seed
    if is_busy:
        put(process, {"command": "solve", "board": ENDLESS})
    process.send_signal(signal.SIGTERM)
    assert process.wait(100) == 130
    assert finish(process).stdout == ""


def test_a_closed_pipe_ends_it():
    process = start("ask", "--time-limit", "inf")
    process.stdout.close()
    put(process, {"command": "deal", "seed": 1})
    put(process, {"command": "solve", "board": ENDLESS})
    assert (process.wait(100), process.stderr.read()) == (0, "")


@pytest.mark.parametrize(
    ("line", "is_noticed"),
    [
        (f"2027-01-01,{SEED_1}", True),
        (json.dumps({"id": 1, "board": SEED_1}), True),
        (json.dumps({"board": SEED_1}), False),
        (f'"{SEED_1}",', False),
    ],
)
def test_a_batch_that_drops_names_points_here(cli, tmp_path, line, is_noticed):
    (tmp_path / "boards").write_text(line)
    assert ("yukon-solve ask" in cli("batch", "--boards", "boards").err) == is_noticed
