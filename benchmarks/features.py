"""Each feature in Python and as a command, on a small and a large input.

Python's time is that of the first call in a new interpreter, once the function is imported. The
command's is from start to exit, and its baseline is an interpreter that only imports NumPy.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import noisyor_core
from benchmarks.measuring import Cost, alone, command_cost, peak_megabytes, timed
from benchmarks.report import duration, row, size, table, times
from benchmarks.sizes import DEFAULT, TENFOLD, described
from noisyor_core.formats.exports import FORMATS
from noisyor_core.formats.scenario import Scenario
from noisyor_core.formats.table import dump_table

NOISYOR = (sys.executable, "-m", "noisyor_core")
NUMPY_IMPORT = (sys.executable, "-c", "import numpy")


class Feature(NamedTuple):
    """A function and a command share their name and their options. A .json path is a network."""

    title: str
    name: str
    files: list[Path]
    options: dict[str, Any]

    def command(self) -> list[object]:
        flags = (f"--{name.replace('_', '-')}={value}" for name, value in self.options.items())
        return [*NOISYOR, self.name, *self.files, *flags]

    def python_cost(self) -> Cost:
        function = getattr(noisyor_core, self.name)
        options = {name: _loaded(value) for name, value in self.options.items()}
        files = [*map(_loaded, self.files)]
        _, seconds = timed(lambda: function(*files, **options))
        return Cost(seconds, peak_megabytes())


def _loaded(value: object) -> object:
    is_network = isinstance(value, Path) and value.suffix == ".json"
    return noisyor_core.load_network(str(value)) if is_network else value


def features(scenario: Scenario, folder: Path) -> Iterator[Feature]:
    network, rows = scenario.network, scenario.rows
    told = {"fan_in": network.fan_in, "eta": network.weights[0], "p_off": network.p_off}
    shape = {"inputs": network.n_inputs, "outputs": network.n_outputs}
    file, other, draws = (folder / name for name in ("network.json", "other.json", "draws.csv"))
    noisyor_core.save_network(network, file)
    noisyor_core.save_network(network.replace(eta=network.eta[:, ::-1]), other)
    draws.write_bytes(dump_table(noisyor_core.sample(network, rows, seed=0), network.outputs))

    yield Feature("random", "random", [], shape | told)
    yield Feature("sample", "sample", [file], {"rows": rows})
    yield Feature("learn, exact oracle", "learn", [], {"target": file})
    yield Feature("learn, told the class", "learn", [draws], told)
    yield Feature("learn, told nothing", "learn", [draws], {})
    yield Feature("learn, free numbers", "learn", [draws], {"model": "free"})
    few = folder / "few.csv"  # a large network's rows are sampled, at about a millisecond each
    few.write_bytes(dump_table(noisyor_core.sample(network, 2000, seed=0), network.outputs))
    yield Feature("infer, 2,000 rows", "infer", [file, few], {})
    yield Feature("score, 2,000 rows", "score", [file, few], {})
    yield Feature("compare", "compare", [file, other], {})
    yield Feature("gap of the network", "gap", [], {"network": file})
    yield Feature("sweep of 10 runs", "sweep", [], {"network": file, "rows": rows, "runs": 10})
    for to in FORMATS:
        yield Feature(f"export to {to}", "export", [file], {"to": to})


def main() -> None:
    numpy = command_cost(*NUMPY_IMPORT, repeats=5)
    baseline = f"÷ NumPy's import ({duration(numpy.seconds)}, {size(numpy.megabytes)})"
    for scenario in DEFAULT, TENFOLD:
        title = f"Python and the command: {described(scenario)}"
        table(title, "", "Python", "Peak", "Command", "Peak", baseline)
        with TemporaryDirectory() as folder:
            for feature in features(scenario, Path(folder)):
                python = alone(feature.python_cost)
                command = command_cost(*feature.command(), repeats=1)
                row(
                    feature.title,
                    *(duration(python.seconds), size(python.megabytes)),
                    *(duration(command.seconds), size(command.megabytes)),
                    times(command.seconds / numpy.seconds),
                )


if __name__ == "__main__":
    main()
