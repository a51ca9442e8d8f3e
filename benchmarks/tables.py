"""Write and read tables of draws, against pandas: CPU time and peak memory.

Each measurement has a process of its own, so a peak belongs to one job. It includes the
interpreter and the libraries, and for writing the table itself.
"""

import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from noisyor_core.formats.table import read_table, write_table
from noisyor_core.model.sampling import Bits

OUTPUTS = 1000
ROWS = (10_000, 100_000)
NAMES = [f"Y{j + 1}" for j in range(OUTPUTS)]


def draws_of(rows: int) -> Bits:
    return np.random.default_rng(0).integers(0, 2, (rows, OUTPUTS), dtype=bool)


def write_ours(path: Path, rows: int) -> float:
    draws, start = draws_of(rows), process_time()
    with path.open("wb") as file:
        write_table(draws, NAMES, file)
    return process_time() - start


def write_pandas(path: Path, rows: int) -> float:
    import pandas as pd

    draws, start = draws_of(rows), process_time()
    pd.DataFrame(draws.view(np.uint8), columns=NAMES, copy=False).to_csv(path, index=False)
    return process_time() - start


def read_ours(path: Path, rows: int) -> float:
    start = process_time()
    return checked(read_table(path).draws, start, rows)


def read_pandas(path: Path, rows: int) -> float:
    import pandas as pd

    start = process_time()
    # Told the columns and the smallest type, which is pandas at its fastest and leanest.
    frame = pd.read_csv(path, usecols=NAMES, dtype=np.uint8)
    return checked(frame.to_numpy().view(bool), start, rows)


def checked(draws: Bits, start: float, rows: int) -> float:
    """The time since `start`, once a sample shows that the right table was read."""
    seconds = process_time() - start
    if len(draws) != rows or not np.array_equal(draws[:100], draws_of(100)):
        raise SystemExit("The table did not read back.")
    return seconds


def rewrite(path: Path, change: Callable[[int, str], str]) -> Path:
    copy = path.with_name("changed.csv")
    with path.open() as lines, copy.open("w") as file:
        file.writelines(change(number, line) for number, line in enumerate(lines))
    return copy


def with_ids(number: int, line: str) -> str:
    return f"{number or 'id'},{line}"


def with_decimals(number: int, line: str) -> str:
    return line.replace(",", ".0,") if number else line


def with_peak(job: Callable[[Path, int], float], path: Path, rows: int) -> tuple[float, float]:
    seconds = job(path, rows)
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def compare(title: str, path: Path, rows: int, *jobs: Callable[[Path, int], float]) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        theirs, ours = [pool.submit(with_peak, job, path, rows).result() for job in jobs]
    print(
        f"| {title} | {rows:,} | {ours[0]:.2f} | {theirs[0]:.2f} | {ours[0] / theirs[0]:.3f} "
        f"| {ours[1]:.0f} | {theirs[1]:.0f} |",
        flush=True,
    )


def main() -> None:
    print(f"| {OUTPUTS:,} outputs | Rows | Ours, s | pandas, s | Ratio | Ours, MB | pandas, MB |")
    print("|---" * 7 + "|")
    with TemporaryDirectory() as folder:
        path = Path(folder, "draws.csv")
        for rows in ROWS:
            compare("Write", path, rows, write_pandas, write_ours)
            compare("Read 0/1", path, rows, read_pandas, read_ours)
            compare("Read 0/1 with ids", rewrite(path, with_ids), rows, read_pandas, read_ours)
            compare("Read 0.0/1.0", rewrite(path, with_decimals), rows, read_pandas, read_ours)


if __name__ == "__main__":
    main()
