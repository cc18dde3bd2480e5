"""What `find` has found, for people."""

import shlex
import subprocess
import sys
from itertools import chain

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
    return "\n".join(map(wrapped, [*lines, f"{tally(hunt)}."]))


def tally(hunt: Hunt) -> str:
    return f"{counted(len(hunt.deals), 'deal')} found among {counted(hunt.tried, 'seed')} tried"


def going_on(hunt: Hunt, options: dict[str, str]) -> str:
    """The command is not wrapped, so that it can be copied."""
    if hunt.next_seed is None:
        return "No seeds are left."
    words = chain(*(options | {"--from": str(hunt.next_seed)}).items())
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"Go on with: {join(['yukon-solve', 'find', *words])}"
