"""CSV files that are filled a row at a time, so that long work resumes where it stopped."""

import csv
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from yukon_solver.limits import processors

Row = dict[str, object]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def fill(path: Path, key: str, numbers: Iterable[int], work: Callable[[int], Row]) -> None:
    """Add a row for each number that the column `key` does not have yet."""
    done = {int(row[key]) for row in rows_of(path)} if path.exists() else set()
    wanted = [number for number in numbers if number not in done]
    with ThreadPoolExecutor(processors()) as pool:
        rows = pool.map(lambda number: {key: number, **work(number)}, wanted)
        for row in tqdm(rows, path.name, len(wanted)):
            is_new = not path.exists()
            with path.open("a", newline="") as file:
                writer = csv.DictWriter(file, row, lineterminator="\n")
                if is_new:
                    writer.writeheader()
                writer.writerow(row)
