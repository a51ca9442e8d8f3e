"""Write and read tables of draws, against pandas: CPU time and peak memory.

Each measurement has a process of its own, so a peak belongs to one job. It includes the
interpreter and the libraries, and for writing the table itself.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from benchmarks.measuring import Cost, alone, peak_megabytes, timed
from benchmarks.report import duration, row, size, table, times
from noisyor_core.formats.table import read_table, write_table
from noisyor_core.model.sampling import Bits

OUTPUTS = 1000
ROWS = (2_000, 50_000)
NAMES = [f"Y{j + 1}" for j in range(OUTPUTS)]


def draws_of(rows: int) -> Bits:
    return np.random.default_rng(0).integers(0, 2, (rows, OUTPUTS), dtype=bool)


def cost_of(work: Callable[[], object]) -> Cost:
    return Cost(timed(work, process_time)[1], peak_megabytes())


def write_ours(path: Path, rows: int) -> Cost:
    draws = draws_of(rows)
    with path.open("wb") as file:
        return cost_of(lambda: write_table(draws, NAMES, file))


def write_pandas(path: Path, rows: int) -> Cost:
    import pandas as pd

    frame = pd.DataFrame(draws_of(rows).view(np.uint8), columns=NAMES, copy=False)
    return cost_of(lambda: frame.to_csv(path, index=False))


def read_ours(path: Path, rows: int) -> Cost:
    import pandas  # noqa: F401  Neither side is timed loading it.

    return cost_of(lambda: check(read_table(path).draws, rows))


def read_pandas(path: Path, rows: int) -> Cost:
    import pandas as pd

    # Told the columns and the smallest type, which is pandas at its fastest and leanest.
    told = {"usecols": NAMES, "dtype": np.uint8}
    if b"yes" in path.open("rb").read(1 << 14):
        told |= {"dtype": bool, "true_values": ["yes"], "false_values": ["no"]}
    return cost_of(lambda: check(pd.read_csv(path, **told).to_numpy(), rows))


def check(draws: Bits, rows: int) -> None:
    if len(draws) != rows or not np.array_equal(draws[:100], draws_of(100)):
        raise SystemExit("The table did not read back.")


def rewrite(path: Path, change: Callable[[int, str], str]) -> Path:
    copy = path.with_name("changed.csv")
    with path.open() as lines, copy.open("w") as file:
        file.writelines(change(number, line) for number, line in enumerate(lines))
    return copy


def with_ids(number: int, line: str) -> str:
    return f"{number or 'id'},{line}"


def with_decimals(number: int, line: str) -> str:
    return line.replace("0", "0.0").replace("1", "1.0") if number else line


def with_words(number: int, line: str) -> str:
    return line.replace("0", "no").replace("1", "yes") if number else line


def compare(title: str, path: Path, rows: int, *jobs: Callable[[Path, int], Cost]) -> None:
    theirs, ours = (alone(job, path, rows) for job in jobs)
    cells = (f"{duration(cost.seconds)}, {size(cost.megabytes)}" for cost in (ours, theirs))
    row(title, f"{rows:,}", *cells, times(ours.seconds / theirs.seconds))


def main() -> None:
    table(f"Tables of {OUTPUTS:,} outputs", "", "Rows", "Ours", "pandas", "Ratio of CPU time")
    with TemporaryDirectory() as folder:
        path = Path(folder, "draws.csv")
        for rows in ROWS:
            compare("Write", path, rows, write_pandas, write_ours)
            compare("Read 0/1", path, rows, read_pandas, read_ours)
            compare("Read 0/1 with ids", rewrite(path, with_ids), rows, read_pandas, read_ours)
            compare("Read 0.0/1.0", rewrite(path, with_decimals), rows, read_pandas, read_ours)
            compare("Read yes/no", rewrite(path, with_words), rows, read_pandas, read_ours)


if __name__ == "__main__":
    main()
