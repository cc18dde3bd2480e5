"""CSV files that are filled a row at a time, so that long work resumes where it stopped."""

import csv
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from yukon_solver.limits import processors

T = TypeVar("T")
Row = dict[str, object]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def fill(path: Path, key: str, items: Iterable[T], work: Callable[[T], Row]) -> None:
    """Add a row for each item that the column `key` does not have yet."""
    done = {row[key] for row in rows_of(path)} if path.exists() else set()
    wanted = [item for item in items if str(item) not in done]
    with ThreadPoolExecutor(processors()) as pool:
        rows = pool.map(lambda item: {key: item, **work(item)}, wanted)
        for row in tqdm(rows, path.name, len(wanted)):
            is_new = not path.exists()
            with path.open("a", newline="") as file:
                writer = csv.DictWriter(file, row, lineterminator="\n")
                if is_new:
                    writer.writeheader()
                writer.writerow(row)
