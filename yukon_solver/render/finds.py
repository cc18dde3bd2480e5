"""What `find` has found, for people."""

from yukon_solver.batch.finding import Candidate, Hunt
from yukon_solver.render.paragraphs import wrapped
from yukon_solver.words.phrases import between, counted


def found_line(found: Candidate) -> str:
    facts, result = [], found.result
    if result and result.tableau_moves is not None:
        facts.append(f"par {between(result.lower_bound or 0, result.tableau_moves)}")
    if found.risk is not None:
        facts.append(f"risk {found.risk:.1%}")
    return f"Seed {found.seed}: {', '.join(facts)}"


def hunt_text(hunt: Hunt) -> str:
    seeds = ", ".join(map(str, hunt.undecided))
    lines = [f"Left open by the limits, so these may fit too: {seeds}."] if seeds else []
    return "\n".join(map(wrapped, [*lines, f"{tally(hunt)}. {going_on(hunt)}"]))


def tally(hunt: Hunt) -> str:
    return f"{counted(len(hunt.deals), 'deal')} found among {counted(hunt.tried, 'seed')} tried"


def going_on(hunt: Hunt) -> str:
    if hunt.next_seed is None:
        return "No seeds are left."
    return f"Go on with --from {hunt.next_seed}."
