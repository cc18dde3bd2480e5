"""Whatever a hint or a printed solution says is checked against the plain rules or the solver."""

import functools
import re
from collections import Counter
from itertools import islice

import click
import pytest

from tests.support import careless_game, cases
from yukon_solver import Board, deal, hint, solve
from yukon_solver.game.board import Place, play_all, positions
from yukon_solver.game.lines import Line, eager, piles_of
from yukon_solver.game.purposes import purpose_of
from yukon_solver.render.coaching import hint_text
from yukon_solver.words import card_name, remarks

ONCE_MISLEADING = [
    "K/9/KQT/K//56QJJT987/",
    "///KQ/KQJTT98765J/KQ/",
    "//JK4QTKQ98//K/Q37567/JT98",
    "K8765T9QJ////K//",
    "KQJT98//K///KQ54376/",
    "/KQJT5JT9678///KTQJ/KQ9/",
    "/KQ//KQJT8T9//KQJ7/",
]


@functools.cache
def hints():
    boards = [it for seed in range(50) for it in islice(careless_game(seed), 12, 90, 9)]
    boards += [Board.parse(row["last_winnable"]) for row in cases("lost_games")]
    boards += [*map(Board.parse, ONCE_MISLEADING), *positions(deal(1), solve(1, jobs=1).moves[:20])]
    found = [hint(board, time_limit=600, jobs=1) for board in boards]
    return [it for it in found if it.move]


def plays(board):
    return [move for move in board.legal_moves() if move.target == "foundation"]


@pytest.mark.slow
def test_a_hold_is_given_exactly_when_the_play_loses_or_wastes():
    costs = Counter()
    for advice in hints():
        board, expected = advice.position.board, {}
        for move in plays(board):
            par = solve(board.play(move), jobs=1).tableau_moves
            if par != advice.position.tableau_moves:
                expected[move.source] = "loses" if par is None else par - solve(board).tableau_moves
        assert {hold.column: hold.cost for hold in advice.holds} == expected, board
        assert len(advice.held_back) == len(expected)
        assert not advice.doubtful
        costs.update(expected.values())
    assert len(hints()) > 300
    assert min(costs["loses"], costs[1]) > 20


def check_purpose(board, purpose, piles, moves):
    """`moves` start with the one whose purpose it is. Cards keep the names that they start with."""
    source = piles.columns[moves[0].source - 1]
    beneath = source[-moves[0].count - 1]
    columns = {name: n for n, column in enumerate(piles.columns) for name in column}
    first, *later = [piles.play(move) for move in moves]
    cards = purpose.cards
    if purpose.kind in ("finish", "plays"):
        assert [first, *later] == [(card, None) for card in cards]
        assert (purpose.kind == "finish") == (len(cards) == board.cards_left)
    elif purpose.kind == "frees":
        assert cards[0] == beneath
        assert later == [(card, None) for card in cards]
    elif purpose.kind == "uncovers":
        assert later[-1] == (beneath, None) == (*cards, None)
    elif purpose.kind == "landing":
        assert later[-1] == (cards[1], beneath) == cards[::-1]
    elif purpose.kind == "empties":
        assert later[-1] == (*cards, beneath) == (*cards, Place(purpose.column, 0))
    else:
        assert purpose.kind == "parts"
        assert later[-1] == cards[::-1]
        assert columns[cards[0]] == columns[cards[1]]


def test_every_purpose_comes_true_and_keeps_par():
    kinds = Counter()
    for advice in hints():
        board, purpose = advice.position.board, advice.purpose
        moves = [advice.move, *purpose.moves]
        check_purpose(board, purpose, piles_of(board), moves)
        if then := purpose.then:
            piles = piles_of(board)
            for move in moves[:-1]:
                piles.play(move)
            check_purpose(board, then, piles, [moves[-1], *then.moves])
            moves += then.moves
        rest = solve(play_all(board, moves), jobs=1).tableau_moves
        assert rest + sum(move.cost for move in moves) == advice.position.tableau_moves
        kinds[purpose.kind] += 1
    assert kinds.keys() >= {"finish", "plays", "frees", "landing", "empties"}


def test_the_purposes_in_wins_that_are_not_the_shortest():
    kinds = set()
    for seed in range(20):
        board = deal(seed)
        line = Line(board, eager(board, solve(board, quick=True).moves))
        for move in line.moves:
            purpose = purpose_of(line, board)
            if purpose.kind != "builds":
                check_purpose(board, purpose, piles_of(board), [move, *purpose.moves])
            kinds.add(purpose.kind)
            board = board.play(move)
            line.advance()
    assert kinds >= {"uncovers", "parts"}


def test_any_win_moves_one_of_the_cards_that_must_move():
    cores = [it for it in hints() if it.purpose.must_move]
    for advice in cores:
        board = advice.position.board
        for win in (advice.position, solve(board, quick=True)):
            lifted = {card for card, onto in map(piles_of(board).play, win.moves) if onto}
            assert not lifted.isdisjoint(advice.purpose.must_move)
    assert len(cores) > 20


def test_the_plan_uses_a_held_card_as_it_says():
    for advice in hints():
        board = advice.position.board
        steps = list(map(piles_of(board).play, advice.position.moves))
        for hold in advice.holds:
            top, need = board.top_of(hold.column), hold.need
            assert advice.move not in plays(board) or advice.move.source != hold.column
            use = steps.index((need.by, top if need.is_landing else None))
            assert use < steps.index((top, None))


def test_a_card_that_is_named_by_its_column_is_the_only_one_there():
    for advice in hints():
        text, columns = " ".join([advice.reason, *advice.held_back]), advice.position.board.columns
        for name, number in re.findall(r"the (\w+) in column (\d)", text):
            assert list(map(card_name, columns[int(number) - 1])).count(name) == 1


def test_the_moves_in_a_hint_are_read_by_after(cli):
    board = "KQJT9/KQJ/////"
    moves = (
        click.unstyle(hint_text(hint(Board.parse(board))))
        .partition("to the foundations")[2]
        .split("]")[0]
    )
    assert cli("deal", "--position", board, "--after", moves, "--json").json["board"] == "//////"


def test_a_cost_that_is_left_open_is_not_called_a_hold():
    found = (hint(it.position.board, time_limit=600, node_limit=2000, jobs=1) for it in hints())
    advice = next(it for it in found if it.doubtful)
    assert not {hold.column for hold in advice.holds} & set(advice.doubtful)
    assert "left open whether" in " ".join(hint_text(advice).split())


@pytest.mark.parametrize("seed", range(2, 12))
def test_a_solution_marks_every_card_that_it_leaves_down(cli, verify, seed):
    result = solve(seed, jobs=1)
    boards, notes = list(positions(deal(seed), result.moves)), remarks(result)
    assert len(notes) == result.tableau_moves
    for number, remark in notes.items():
        board = boards[number - 1]
        assert [card.column for card in remark.left_down] == [it.source for it in plays(board)]
    assert verify(str(deal(seed)), cli("--seed", seed).out).code == 0
