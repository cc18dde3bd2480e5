import json
import sys
from contextlib import ExitStack

import click

from benchmarks import alone, house, side_by_side
from benchmarks.agree import agree
from benchmarks.contenders import Contender, earlier_commit
from benchmarks.measuring import ROOT, Setup
from yukon_solver.engine.engine import ALL_PARTS, prepare
from yukon_solver.limits import processors
from yukon_solver.notation.numbers import read_range

SECTIONS = {
    section.__name__: section
    for section in (*side_by_side.SECTIONS, *alone.SECTIONS, *house.SECTIONS)
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--against", metavar="COMMIT", help="Run this earlier commit alongside.")
@click.option("--seeds", default="3001-3200", help="The deals to find par for.")
@click.option("--threads", type=click.IntRange(1), default=processors)
@click.option("--size", type=click.FloatRange(0, 1), default=1.0, help="Shrink the workloads.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def main(
    sections: tuple[str, ...],
    against: str | None,
    seeds: str,
    threads: int,
    size: float,
    as_json: bool,
) -> None:
    """Measure the engine beside an earlier commit and a SAT solver. By default, it all.

    `python -m benchmarks agree` checks answers instead of timing them.
    """
    prepare(ALL_PARTS)
    first, last = read_range(seeds)
    with ExitStack() as stack:
        contenders = [stack.enter_context(Contender("this tree", ROOT))]
        contenders += [stack.enter_context(earlier_commit(against))] if against else []
        setup = Setup(contenders, range(first, last + 1), threads, size)
        report: dict[str, list[dict[str, object]]] = {}
        for name in sections or SECTIONS:
            click.echo(SECTIONS[name].__doc__, err=as_json)
            for finding in SECTIONS[name](setup):
                click.echo(f"  {finding.text}", err=as_json)
                report.setdefault(name, []).append(finding.figures)
    if as_json:
        click.echo(json.dumps(report))


if sys.argv[1:2] == ["agree"]:
    agree(sys.argv[2:], "python -m benchmarks agree")
else:
    main()
