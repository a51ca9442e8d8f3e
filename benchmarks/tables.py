"""Write and read tables of draws, against pandas: CPU time and peak memory.

Reading is timed at its quickest of several turns, against a pandas that is told the columns, their
type and their spelling. Each peak of memory has a process of its own, with its libraries.
"""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measuring import Cost, alone, peak_megabytes, timed
from benchmarks.report import duration, row, size, table, times
from noisyor_core.formats.table import read_table, write_table

SHAPES = (600, 5), (3_000, 30), (2_000, 1_000), (50_000, 1_000)
Shape = tuple[int, int]

# How each form is made from a frame of 0 and 1, and what pandas is told of it.
FORMS: dict[str, tuple[Callable[[pd.DataFrame], pd.DataFrame], dict[str, Any]]] = {
    "0/1": (lambda frame: frame, {}),
    "0.0/1.0": (lambda frame: frame.astype(np.float32), {}),
    "0/1 with ids": (lambda frame: frame.reset_index(names="id"), {}),
    "yes/no": (
        lambda frame: frame.apply(lambda bits: pd.Categorical.from_codes(bits, ["no", "yes"])),
        {"dtype": bool, "true_values": ["yes"], "false_values": ["no"]},
    ),
    "0/1 with blanks": (
        lambda frame: frame.astype("Int8").mask((frame == 0) & (frame.cumsum() % 10 == 0)),
        {"dtype": np.float32},
    ),
    "0/1 with age and site": (
        lambda frame: frame.assign(age=18 + frame.index * 7 % 72, site="North"),
        {},
    ),
    "0/1 with a quoted comma": (lambda frame: frame.assign(site="Leeds, North"), {}),
}


def frame_of(shape: Shape) -> pd.DataFrame:
    draws = np.random.default_rng(0).integers(0, 2, shape, dtype=np.uint8)
    return pd.DataFrame(draws, copy=False).add_prefix("Y")


def cost_of(work: Callable[[], object], shape: Shape) -> Cost:
    turns = min(30, 1 + 5_000_000 // math.prod(shape))
    return Cost(min(timed(work, process_time)[1] for _ in range(turns)), peak_megabytes())


def write(path: Path, shape: Shape, form: str, is_ours: bool) -> Cost:
    frame = FORMS[form][0](frame_of(shape))
    if not is_ours:
        return cost_of(lambda: frame.to_csv(path, index=False), shape)
    draws = np.ascontiguousarray(frame, dtype=bool)
    with path.open("wb") as file:
        return cost_of(lambda: write_table(draws, list(frame), file), shape)


def read(path: Path, shape: Shape, form: str, is_ours: bool) -> Cost:
    if not is_ours:
        told = {"usecols": [f"Y{j}" for j in range(shape[1])], "dtype": np.uint8} | FORMS[form][1]
        return cost_of(lambda: pd.read_csv(path, **told).to_numpy(), shape)
    cost = cost_of(lambda: read_table(path), shape)
    if not np.array_equal(read_table(path).draws, frame_of(shape)):
        raise SystemExit("The table did not read back.")
    return cost


def save(path: Path, shape: Shape, form: str) -> None:
    FORMS[form][0](frame_of(shape)).to_csv(path, index=False)


def compare(job: Callable[..., Cost], path: Path, shape: Shape, form: str) -> None:
    ours, theirs = (alone(job, path, shape, form, is_ours) for is_ours in (True, False))
    cells = (f"{duration(cost.seconds)}, {size(cost.megabytes)}" for cost in (ours, theirs))
    title = f"{job.__name__.capitalize()} {form}"
    row(title, "{:,} × {:,}".format(*shape), *cells, times(ours.seconds / theirs.seconds))


def main(shapes: Iterable[Shape] = SHAPES) -> None:
    table("Tables", "", "Rows × outputs", "Ours", "pandas", "Ratio of CPU time")
    with TemporaryDirectory() as folder:
        path = Path(folder, "draws.csv")
        for shape in shapes:
            compare(write, path, shape, "0/1")
            for form in FORMS:
                alone(save, path, shape, form)
                compare(read, path, shape, form)


if __name__ == "__main__":
    main()
