"""The soak, `python -m benchmarks agree`: seeded trials on all processors, until one disagrees."""

import json
import time
from collections import Counter
from itertools import chain, count
from multiprocessing import get_context
from pathlib import Path

import click
from tqdm import tqdm

from benchmarks.judge import judge_links
from benchmarks.trials import DisagreementError, try_position
from yukon_solver.engine.engine import Part, prepare
from yukon_solver.engine.jit import loader
from yukon_solver.limits import processors

TRIALS_PER_JOB = 50  # handed out at a time


@click.command()
@click.option("--minutes", type=click.FloatRange(0), default=60.0, help="For how long, in all.")
@click.option("--from", "first", type=click.IntRange(0), default=1, help="The first trial.")
@click.option("--jobs", type=click.IntRange(1), default=processors, help="Processes to run.")
@click.option("--resume", type=click.Path(path_type=Path), help="Keep the progress in this file.")
def agree(minutes: float, first: int, jobs: int, resume: Path | None) -> None:
    """Solve positions in many ways that must agree, and judge the cores that are learned."""
    prepare(Part.SOLVING)
    loader.load([judge_links])
    saved = json.loads(resume.read_text()) if resume and resume.exists() else {}
    first, done = saved.get("first", first), Counter(saved.get("done", {}))
    began, batch = time.monotonic() - done["seconds"], TRIALS_PER_JOB * jobs
    bar = tqdm(total=round(60 * minutes), initial=done["seconds"], unit="s", disable=None)
    with bar, get_context("spawn").Pool(jobs) as pool:
        starts = count(first + done["positions"], batch)
        results = (pool.imap(try_position, range(start, start + batch)) for start in starts)
        try:
            for checked in chain.from_iterable(results):
                done.update(checked)
                done["seconds"] = round(time.monotonic() - began)
                bar.update(min(done["seconds"], bar.total) - bar.n)
                if resume:
                    draft = resume.with_suffix(".draft")
                    draft.write_text(json.dumps({"first": first, "done": done}))
                    draft.replace(resume)
                if done["seconds"] >= 60 * minutes:
                    break
        except DisagreementError as error:
            raise click.ClickException(f"{error}\n--from repeats a trial.") from None
    click.echo("No disagreement: " + ", ".join(f"{n:,} {what}" for what, n in done.items()))
