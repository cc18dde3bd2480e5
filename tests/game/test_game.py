"""Whole games, under any rules."""

import pickle
import random

import pytest

from yukon_solver import Board, FaceDownBoard, Game, InputError, Move, deal, hint, solve

TRAP = Board.parse("KJQ/K/////")
RULES = [{"take_back": back, "face_down": down} for back in (False, True) for down in (False, True)]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_loop_of_hint_and_play_wins(rules):
    game = Game(2, **rules)
    while not game.won:
        move = hint(game, time_limit=600).move
        assert move in game.legal_moves()
        game = game.play(move)
    assert game.board == Board([()] * 7)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_moves_typed_moves_and_addresses_reach_the_same_board(rules):
    rng, game = random.Random(3), Game(5, **rules)
    for _ in range(150):
        move = rng.choice(game.legal_moves())
        typed, game = game.play(str(move)), game.play(move)
        assert typed == game
    flags = "".join(f"&{rule.replace('_', '-')}=1" for rule in rules if rules[rule])
    address = f"#seed=5{flags}&moves={','.join(map(str, game.moves))}"
    assert FaceDownBoard.parse(address) == game.board == pickle.loads(pickle.dumps(game)).board
    assert any(move.source == "foundation" for move in game.moves) == rules["take_back"]


def test_a_rescue_is_played_only_under_its_rule():
    lost = Game(TRAP, take_back=True).play("2-f")
    move = hint(lost).move
    assert (move, lost.play(move).board) == (Move("foundation", 1, 2), TRAP)
    for without in (lost.board, Game(TRAP).play("2-f")):
        with pytest.raises(InputError, match="take_back=True"):
            without.play(move)


def test_only_a_game_from_a_seed_knows_what_turns_up():
    game = Game(1, face_down=True)
    assert str(deal(1)) not in repr(game)
    assert str(game.play("7-2x5").moves[0]) == "7-2x5=T"
    for typed in (game.board, Game(game.board)):
        with pytest.raises(InputError, match="say which"):
            typed.play(Move(7, 5, 2))
    assert Game(game.board).play("7-2x5=K").board.columns[6][-1] == 13
    with pytest.raises(InputError, match="every card face up"):
        solve(game.board)


def test_the_rules_of_a_game_are_not_overridden():
    with pytest.raises(InputError, match="its own rules"):
        hint(Game(1), face_down=True)
