"""The bench command."""

from dataclasses import asdict

import click

from yukon_solver.batch.benchmark import run_benchmark
from yukon_solver.cli.exits import Exit
from yukon_solver.cli.interrupts import stop_on_interrupt
from yukon_solver.cli.options import json_option
from yukon_solver.cli.output import show, show_json


@click.command("bench")
@json_option
def bench_command(as_json: bool) -> Exit:
    """Time a fixed workload on one thread."""
    with stop_on_interrupt() as stop:
        stages = run_benchmark(stop)
    if stop.is_set():
        raise KeyboardInterrupt
    verdicts, par, _ = stages
    nodes = sum(stage.nodes for stage in stages)
    if as_json:
        rates = {
            "deals_per_second": verdicts.deals / verdicts.seconds,
            "nodes_per_second": par.nodes / par.seconds,
        }
        show_json({"nodes": nodes, **rates, "stages": [asdict(stage) for stage in stages]})
        return Exit.ANSWERED
    for stage in stages:
        rate = f"{stage.nodes / stage.seconds:>12,.0f} nodes/s" if stage.nodes else ""
        deals = f"{stage.deals:>10,} in {stage.seconds:.2f} s"
        show(f"{stage.name:<9}{deals} {stage.deals / stage.seconds:>14,.1f} deals/s{rate}")
    show(f"Node total: {nodes}")
    return Exit.ANSWERED
