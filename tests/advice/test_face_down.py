"""Reading face-down boards, and advice that does not peek."""

import random
from functools import reduce

import pytest

from benchmarks.house import careless_start
from tests.support import ROOT
from yukon_solver import Board, FaceDownBoard, InputError, deal, hint
from yukon_solver.engine.determinization import sampled_losses
from yukon_solver.game.game import Game
from yukon_solver.game.rules import turns_up

SEED_1 = "9/XQ4A8Q/XX57J37/XXX5285K/XXXX29426/XXXXX7386Q/XXXXXXJ9TK4"
SMALL = "KQJ/XQ/K////+KQJT"


def spelled(mark, gap=" "):
    return "\n".join(gap.join(column).replace("X", mark) for column in SEED_1.split("/"))


@pytest.mark.parametrize(
    "text",
    [
        *(spelled(mark) for mark in ("?", "??", "X", "x", "XX", "#", "##", "*")),
        *(spelled(mark, gap) for mark in "?X#" for gap in ("", ", ")),
        SEED_1.replace("X", "?"),
        SEED_1.replace("X", "??"),
        spelled("[]"),
        f"# from my phone\n{spelled('#')}",
        "\n".join(f"Column {n}: {it}" for n, it in enumerate(spelled("??").split("\n"), 1)),
        *(
            (ROOT / "tests" / "boards" / name).read_text()
            for name in (
                "refused/face-down-marks.txt",
                "misread/minus-marks-face-down.txt",
                "typed/solvitaire-face-down.json",
            )
        ),
    ],
)
def test_hidden_cards_are_read_as_people_type_them(text):
    assert str(FaceDownBoard.parse(text)) == SEED_1
    with pytest.raises(InputError):
        Board.parse(text)


def test_our_own_output_is_read_back(cli):
    game = ("deal", "--seed", 1, "--face-down")
    assert cli(*game, "--json").json["board"] == SEED_1
    for start in (
        ("deal", "--seed", 2, "--face-down"),
        ("deal", "--face-down", "--position", SMALL),
    ):
        board = cli(*start, "--json").json["board"]
        for text in (cli(*start).out, cli(*start, "--json").out, cli("hint", *start[1:]).out):
            assert str(FaceDownBoard.parse(text)) == board


@pytest.mark.parametrize(
    ("board", "after", "message"),
    [
        ("KQJ/XQ/K////", "", "state any foundations"),
        ("KQJ/XQ/K////+KQQT", "", "too many Qs"),
        ("KQJ/QX/K////+KQJT", "", "turn it up"),
        ("KXJ/QQ/K////+KQJT", "", "on a face-up one"),
        (SMALL, "2-3", "say which, as in 2-3x1=Q"),
        (SMALL, "2-3=5", "all four have been seen"),
        (SMALL, "2-3=Z", "not one card"),
        (SMALL, "1-f=K", "turns up none"),
        (SMALL, "2-4x2", "cannot be picked up"),
    ],
)
def test_a_fault_is_named(refused, board, after, message):
    assert message in refused("hint", "--face-down", "--position", board, "--after", after)


def test_without_the_flag_the_message_names_it(refused):
    assert "--face-down" in refused("hint", "--position", SEED_1)


def test_once_every_card_is_up_the_proofs_take_over(cli, verify):
    found = cli("hint", "--face-down", "--position", SMALL, "--after", "2-3=K", "--json").json
    assert (found["verdict"], found["optimal"]) == ("winnable", True)
    assert verify(SMALL, "2-3 = K auto", "--face-down", "--html", "page.html").code == 0


def test_deals_that_look_the_same_get_the_same_hint(cli, monkeypatch):
    """The hidden cards of seed 1 are shuffled among themselves."""
    expected = cli("hint", "--seed", 1, "--face-down", "--json")
    assert (expected.code, expected.json["verdict"]) == (0, "unknown")
    assert 0 < expected.json["win_chance"] < 1
    hidden = [rank for n, column in enumerate(deal(1).columns) for rank in column[:n]]
    for seed in range(3):
        random.Random(seed).shuffle(hidden)
        cards = iter(hidden)
        other = Board(
            [[*(next(cards) for _ in range(n)), *it[n:]] for n, it in enumerate(deal(1).columns)]
        )
        monkeypatch.setattr("yukon_solver.game.board.deal", lambda _, other=other: other)
        assert Game(1, face_down=True)._dealt == other
        assert cli("hint", "--seed", 1, "--face-down", "--json").json == expected.json


@pytest.mark.parametrize("take_back", [False, True])
@pytest.mark.slow
def test_hints_never_circle_and_their_purposes_come_true(take_back):
    kinds, ends = set(), set()
    for game in map(careless_start, range(16)):
        seen, game = set(), game._changed(take_back=take_back)
        while (board := game.board).hidden:
            assert board not in seen
            seen.add(board)
            advice = hint(game, time_limit=600)
            if not advice.move:
                break
            kinds |= {advice.purpose.kind, advice.move.source}
            planned = reduce(Game.play, (advice.move, *advice.purpose.moves), game)
            last = advice.purpose.then or advice.purpose
            assert board.hidden - planned.board.hidden == (last.kind == "turns up")
            assert advice.reason
            game = game.play(advice.move)
        ends.add(not board.hidden or advice.verdict)
    assert kinds >= {"turns up", "uncovers", "landing"}
    assert ("foundation" in kinds) == take_back
    assert ends == ({True} if take_back else {True, "unwinnable"})


@pytest.mark.slow
def test_unwinnable_is_said_only_when_no_card_can_ever_turn_up():
    dead = 0
    for board in (careless_start(seed).board for seed in range(60)):
        if board.hidden and hint(board, time_limit=600).verdict == "unwinnable":
            waiting, seen = [board], {board}
            while waiting:
                board = waiting.pop()
                assert not any(turns_up(board, move) for move in board.legal_moves())
                fresh = {*map(board.after, board.legal_moves())} - seen
                waiting += fresh
                seen |= fresh
            dead += 1
    assert dead


def test_the_rollout_policy_wins_nearly_every_deal():
    """Hints are only as good as it is. A policy that merely plays at random loses far more."""
    losses = [sampled_losses(Game(seed, face_down=True).board, 500, 500) for seed in range(40)]
    assert 0 < sum(losses) < 0.02 * 500 * len(losses)
