"""Does one task, on a thread or on a cluster's worker."""

from yukon_solver.batch.model import Answer, Outcome, Task, packed_moves
from yukon_solver.engine.bulk import chunks
from yukon_solver.engine.crew import Crew
from yukon_solver.engine.door import Engine, Part, prepare
from yukon_solver.game.result import Result
from yukon_solver.limits import Clock, Stop

TURN_SECONDS = 0.5  # after that, a task hands in what it has and leaves the rest to others


def perform(task: Task, stop: Stop | None = None, crew: Crew | None = None) -> Outcome:
    if not prepare(Part.SOLVING | Part.BULK, stop) or (stop and stop.is_set()):
        return Outcome(0)
    deals, limits, quick = task.deals, task.limits.shared_by(task.sharers), not task.kind.optimal
    answers: list[Answer] = []
    done, starved, turn = len(deals), False, Clock(TURN_SECONDS, stop)
    for index in chunks.stuck_deals(deals) if quick else range(len(deals)):
        if answers and turn.expired:
            done = index
            break
        engine = Engine(limits, stop, crew=crew)
        result = engine.solve(chunks.board_of(deals[index]), quick=quick)
        starved = task.sharers > 1 and bool(engine.watched and engine.watched.out_of_memory)
        if starved or engine.stop.is_set():
            done = index
            break
        answers.append(_answer(task, index, result))
    players = () if task.retry else task.kind.players
    wins = {player: sum(chunks.player_wins(deals[:done], player)) for player in players if done}
    return Outcome(done, answers, wins, next_needs_all_memory=starved)


def _answer(task: Task, index: int, result: Result) -> Answer:
    limits = task.limits
    answer = Answer(task.deals[index], result.verdict)._replace(
        time_limit=limits.seconds, megabytes=limits.megabytes, node_limit=limits.nodes
    )
    if not task.kind.optimal:
        return answer
    return answer._replace(
        tableau_moves=result.tableau_moves,
        lower_bound=result.lower_bound,
        nodes=result.nodes,
        seconds=result.seconds,
        moves=packed_moves(result.moves),
    )
