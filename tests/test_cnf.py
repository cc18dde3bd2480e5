"""The formula against the plain rules, in both directions, and against the engine."""

import ast
import functools
import random
from pathlib import Path

import pytest
from pysat.solvers import Solver

from tests.support import LOST_DEAL, SLOWLY_LOST, cases, random_board
from yukon_solver import Board, cnf, deal, solve
from yukon_solver.errors import IllegalMoveError
from yukon_solver.game import rules
from yukon_solver.game.board import positions
from yukon_solver.game.lines import Piles


def named(board):
    """The columns, with the formula's numbers for bases and cards."""
    cards = iter(range(7, 99))
    return Piles([[k, *(next(cards) for _ in column)] for k, column in enumerate(board.columns)])


def meanings(board, moves, formula):
    """The true variables of a win, by what the formula's heading says that they mean."""
    piles, on, gone, lifted, true = named(board), dict(formula.start), [], [], set()

    def record(t):
        true.update(("on", t, card, spot) for card, spot in on.items())
        true.update(("gone", t, card) for card in gone)
        for spot in formula.rank:
            base = spot
            while base in on:
                base = on[base]
            true.add(("column", t, spot, base))

    for move in moves:
        card, landing = piles.play(move)
        if landing is None:
            gone.append(card)
        else:
            record(len(lifted))
            true.add(("lifts", len(lifted), card))
            on[card] = landing
            lifted.append(card)
    for t in range(len(lifted), formula.budget + 1):
        record(t)
    true.update(("before", c, d) for n, c in enumerate(gone) for d in gone[n + 1 :])
    true.update(("moved", card) for card in lifted)
    for card in formula.cards:
        true.update(("at_least", card, n) for n in range(sum(it <= card for it in set(lifted)) + 1))
    return true


def random_win(board, rng):
    """Some random moves that keep the win, and then any win."""
    moves = []
    for _ in range(rng.randint(0, 12)):
        move = rng.choice(board.legal_moves() or [None])
        if move and solve(board.play(move), quick=True).verdict == "winnable":
            board, moves = board.play(move), [*moves, move]
    return [*moves, *solve(board, quick=True).moves]


@pytest.mark.slow
def test_no_real_win_is_ruled_out():
    rng, shifts, wins = random.Random(1), 0, 0
    boards = [random_board(rng, rng.randint(1, 22), rng.randint(2, 7)) for _ in range(150)]
    for board in [*boards, deal(1), deal(2), deal(3)]:
        if solve(board, quick=True).verdict != "winnable":
            continue
        moves = random_win(board, rng)
        formula = cnf.Formula(board.columns, sum(it.cost for it in moves) + rng.choice([0, 0, 2]))
        clauses, true = cnf.clauses(formula), meanings(board, moves, formula)
        literals = {n if name in true else -n for name, n in formula.numbers.items()}
        assert not any(literals.isdisjoint(clause) for clause in clauses), (board, moves)
        shifts += any(map(rules.changes_nothing, positions(board, moves), moves))
        wins += 1
    assert wins > 100
    assert shifts > 10  # wins that move a bottom King


def model_of(formula, seed=0):
    """The true variables of a model, which the seed varies; None if there is none."""
    rng = random.Random(seed)
    with Solver("cadical195", bootstrap_with=cnf.clauses(formula)) as solver:
        solver.set_phases([rng.choice([n, -n]) for n in formula.numbers.values()])
        if not solver.solve():
            return None
        true = set(solver.get_model())
    return {name for name, number in formula.numbers.items() if number in true}


def decoded(board, formula, true):
    def cards_before(c):
        return sum((("before", min(c, d), max(c, d)) in true) == (d < c) for d in others(c))

    def others(c):
        return (d for d in formula.cards if d != c)

    piles, waiting, moves = named(board), sorted(formula.cards, key=cards_before), []
    for t in formula.moves:
        while waiting and ("gone", t, waiting[0]) in true:
            moves.append(piles.make(waiting.pop(0), None))
        for card in (card for card in formula.cards if ("lifts", t, card) in true):
            (spot,) = (spot for spot in formula.spots[card] if ("on", t + 1, card, spot) in true)
            moves.append(piles.make(card, spot))
    return moves + [piles.make(card, None) for card in waiting]


@functools.cache
def small_positions():
    rng = random.Random(2)
    boards = [random_board(rng, rng.randint(4, 12), rng.randint(1, 4)) for _ in range(120)]
    return [(board, solve(board).tableau_moves) for board in boards]


def faults():
    """Where the formula disagrees with the engine, or has a model that is no win."""
    for seed, (board, par) in enumerate(small_positions()):
        for budget in (4,) if par is None else range(max(par - 1, 0), par + 2):
            formula = cnf.Formula(board.columns, budget)
            true = model_of(formula, seed)
            if (true is not None) != (par is not None and budget >= par):
                yield board
            elif true is not None:
                try:
                    moves = decoded(board, formula, true)
                    rules.check_win(board, moves)
                except (IllegalMoveError, ValueError):
                    yield board
                else:
                    yield from [board] * (sum(move.cost for move in moves) > budget)


@pytest.mark.slow
def test_every_model_is_a_win_and_there_is_one_just_from_par_on():
    assert {par for _, par in small_positions()} >= {None, 0, 1, 2, 3, 4}
    assert not list(faults())


@pytest.mark.parametrize("rule", cnf.RULES[:-1], ids=lambda rule: rule.__name__)
def test_no_rule_can_be_spared(rule, monkeypatch):
    """The last one is implied, and would hide the loss of some others."""
    monkeypatch.setattr(cnf, "RULES", [it for it in cnf.RULES[:-1] if it is not rule])
    assert any(faults())


def test_the_count_of_moved_cards_needs_no_search():
    formula = cnf.Formula(deal(1).columns, 3)
    clauses = list(cnf.no_more_cards_move_than_there_are_moves(formula))
    with Solver("minisat22", bootstrap_with=clauses) as solver:
        moved = [formula.var("moved", card) for card in (8, 20, 30, 58)]
        assert solver.propagate(moved[:3])[0]
        assert not solver.propagate(moved)[0]


def is_satisfiable(board, budget):
    return model_of(cnf.Formula(board.columns, budget)) is not None


@pytest.mark.slow
def test_known_pars_and_easy_deals():
    rows = [row for row in cases("positions")[::12] + cases("tricky") if row["par"].isdigit()]
    known = [(Board.parse(row["board"]), int(row["par"])) for row in rows if int(row["par"]) < 7]
    for board, par in known + [(deal(n), solve(n).tableau_moves) for n in (1144, 983, 999)]:
        assert is_satisfiable(board, par), board
        assert not par or not is_satisfiable(board, par - 1), board


def test_the_encoder_imports_nothing_of_ours():
    tree = ast.parse(Path(cnf.__file__).read_text())
    imports = [it for it in ast.walk(tree) if isinstance(it, ast.Import | ast.ImportFrom)]
    assert {it.module for it in imports} == {"collections.abc", "itertools"}


@pytest.mark.parametrize(("within", "answer"), [((), False), (("--within", 3), True)])
def test_the_command_writes_dimacs(cli, within, answer):
    done = cli("cnf", "--position", "9QKT/J/////", *within)
    lines = done.out.splitlines()
    comment = " ".join(line[2:] for line in lines if line.startswith("c"))
    (_, _, variables, count), *rows = [line.split() for line in lines if line[0] != "c"]
    clauses = [[int(it) for it in row[:-1]] for row in rows]
    assert {row[-1] for row in rows} == {"0"}
    assert (max(max(map(abs, it)) for it in clauses), len(rows)) == (int(variables), int(count))
    assert Solver("cadical195", bootstrap_with=clauses).solve() == answer
    assert "9QKT/J/////" in comment
    assert f"at most {3 if within else 2} tableau moves" in comment
    if not within:
        win = comment.partition("moves, for verify: ")[2].split()
        assert (
            cli("deal", "--position", "9QKT/J/////", "--after", " ".join(win), "--json").json[
                "board"
            ]
            == "//////"
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--seed 1 --within 101", "from 0 to 100"),
        ("--seed 1 --within -1", "from 0 to 100"),
        ("--position KQJ//////", "par is 0"),
        (f"--position {LOST_DEAL}", "checks par, not"),
    ],
)
def test_a_question_that_makes_no_formula_is_refused(refused, arguments, message):
    assert message in refused("cnf", *arguments.split())


def test_no_win_within_the_limits_gives_no_formula(cli):
    done = cli("cnf", "--position", SLOWLY_LOST, "--node-limit", 1)
    assert (done.code, done.out) == (3, "")
    assert "--within" in done.err
