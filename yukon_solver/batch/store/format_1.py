"""Runs of format 1, which has no checksum and no moves, and a row for every listed board."""

import sqlite3

from yukon_solver.batch import spans
from yukon_solver.batch.spans import Span
from yukon_solver.batch.store.run import Run, answer_of, key_of
from yukon_solver.batch.store.tables import DamageError, Tables
from yukon_solver.batch.tasks import Answer
from yukon_solver.deck import MAX_SEED, from_one_line
from yukon_solver.game.board import Board
from yukon_solver.game.result import Verdict
from yukon_solver.players import Player

COLUMNS = {
    "kind": "optimal",
    "players": "name wins",
    "spans": "state first last",
    "boards": "position board",
    "answers": "deal verdict tableau_moves lower_bound nodes seconds time_limit megabytes",
}


def check(connection: sqlite3.Connection) -> None:
    """Raise unless the tables agree with one another. Damage to a lone number cannot be seen."""
    for table, columns in COLUMNS.items():
        names = connection.execute("SELECT name FROM pragma_table_info(?)", (table,))
        _require([name for (name,) in names] == columns.split(), "its tables")
    ((optimal,),) = connection.execute("SELECT * FROM kind")
    states = {state for (state,) in connection.execute("SELECT state FROM spans")}
    requested, finished = (_spans(connection, "spans", it) for it in ("requested", "finished"))
    _require(optimal in (0, 1) and states <= {"requested", "finished"}, "its options")
    _require(not spans.subtract(finished, requested), "its ranges")
    listed = {board for (board,) in connection.execute("SELECT board FROM boards")}
    _require(all(str(Board(from_one_line(board))) == board for board in listed), "its boards")

    seeds = boards = 0
    for row in connection.execute("SELECT * FROM answers"):
        answer = answer_of(row)
        _require(key_of(answer.deal) == row[0] and _is_sound(answer, optimal), "its answers")
        if isinstance(answer.deal, int):
            _require(spans.contains(finished, answer.deal), "its answers")
            seeds += 1
        else:
            _require(answer.deal in listed, "its answers")
            boards += 1
    _require(not optimal or seeds == spans.size(finished), "its answers")
    for name, wins in connection.execute("SELECT * FROM players"):
        is_count = type(wins) is int and 0 <= wins <= spans.size(finished) + boards
        _require(is_count and name in list(Player), "its players")


def migrated(connection: sqlite3.Connection) -> Tables:
    """The same run in format 2, within one open transaction."""
    if not connection.in_transaction:
        connection.execute("BEGIN")
    for table in COLUMNS:
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    tables = Tables.created(connection)
    for table in ("kind", "players"):
        for row in connection.execute(f"SELECT * FROM old_{table}").fetchall():
            tables.insert(table, *row)
    run = Run(tables)
    sql = "SELECT board, deal FROM old_boards LEFT JOIN old_answers ON deal = board"
    listed = connection.execute(f"{sql} ORDER BY position").fetchall()
    run.request(_spans(connection, "old_spans", "requested"), [board for board, _ in listed])
    answered = spans.of(position for position, (_, deal) in enumerate(listed) if deal)
    run.finish(_spans(connection, "old_spans", "finished"), answered)
    run.add(map(answer_of, connection.execute("SELECT * FROM old_answers")))
    run.write_spans()
    for table in COLUMNS:
        connection.execute(f"DROP TABLE old_{table}")
    return tables


def _spans(connection: sqlite3.Connection, table: str, state: str) -> list[Span]:
    sql = f"SELECT first, last FROM {table} WHERE state = ? ORDER BY first"
    found = [(int(first), int(last)) for first, last in connection.execute(sql, (state,))]
    _require(all(0 <= first <= last <= MAX_SEED for first, last in found), "its ranges")
    _require(found == spans.union(found), "its ranges")
    return found


def _is_sound(answer: Answer, optimal: bool) -> bool:
    length, bound = answer.tableau_moves, answer.lower_bound
    if optimal and not (type(answer.nodes) is int and type(answer.seconds) is float):
        return False
    if optimal and answer.verdict is Verdict.WINNABLE:
        return type(length) is int and type(bound) is int and 0 <= bound <= length
    return length is None and bound in (None, 0)


def _require(condition: object, what: str) -> None:
    if not condition:
        raise DamageError(f"{what} make no sense")
