"""The free learner on published tables, against a Chow–Liu tree and StepMix's latent classes.

FOLDER holds unif/ and img/ (draws.txt, weights.txt) of Buhai et al. 2020, and real/ with
20news_w100.csv, groceries.csv, nltcs.train.data, nltcs.test.data, ecpe-data.csv and
ecpe-qmatrix.csv. They are others' work, and are not part of this project.
"""

from functools import partial
from pathlib import Path
from time import process_time

import click
import numpy as np
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree

from benchmarks.free_networks import n_exact, table_of
from benchmarks.measuring import timed
from benchmarks.report import duration, judged, row, table
from noisyor_core import score
from noisyor_core.formats.table import read_table
from noisyor_core.free.discovery import find_causes
from noisyor_core.free.rows import Rows
from noisyor_core.model.sampling import Bits
from noisyor_core.model.table import Table

_MOST_ON = 12


def pictures(folder: Path) -> None:
    table("Published benchmarks", "Table", "Exact causes", "Found", "Time")
    for name in "unif", "img":
        draws, true = (np.loadtxt(folder / name / file) for file in ("draws.txt", "weights.txt"))
        found, seconds = timed(partial(find_causes, table_of(draws > 0)), process_time)
        exact = n_exact(true < 1, found.network.eta < 1)
        is_met = exact == len(found.causes) == len(true)
        row(name, judged(str(exact), "all 8", is_met), len(found.causes), duration(seconds))


def held_out(folder: Path) -> None:
    heads = "Table", "Causes", "Time", "Free learner", "Chow–Liu tree", "StepMix"
    table("Mean log-likelihood of a held-out row", *heads)
    real = folder / "real"
    splits = {
        "20news": _split(read_table(real / "20news_w100.csv").draws),
        "groceries": _split(read_table(real / "groceries.csv", layout="baskets").draws),
        "NLTCS": [read_table(real / f"nltcs.{part}.data").draws for part in ("train", "test")],
    }
    for name, (train, test) in splits.items():
        found, seconds = timed(partial(find_causes, table_of(train)), process_time)
        own = score(found.network, test).log_likelihood
        peers = (peer(train, test) for peer in (chow_liu, latent_classes))
        cells = (f"{peer:.3f} ({'behind' if own > peer else 'ahead'})" for peer in peers)
        row(name, len(found.causes), duration(seconds), f"{own:.3f}", *cells)


def _split(draws: Bits) -> list[Bits]:
    """The last three rows of every ten are held out, if few enough cells are on to be exact."""
    is_held = np.arange(len(draws)) % 10 >= 7
    return [draws[~is_held], draws[is_held & (draws.sum(axis=1) <= _MOST_ON)]]


def chow_liu(train: Bits, test: Bits) -> float:
    joint = Rows.of(train).pairs + 0.5
    joint /= joint.sum(axis=(0, 1))
    first, second = joint.sum(axis=1, keepdims=True), joint.sum(axis=0, keepdims=True)
    information = (joint * np.log(joint / first / second)).sum(axis=(0, 1))
    order, parents = breadth_first_order(minimum_spanning_tree(1 - information), 0, directed=False)
    y, children = test.astype(int), order[1:]
    given = (joint / first)[y[:, parents[children]], y[:, children], parents[children], children]
    return float((np.log(first[y[:, 0], 0, 0, 0]) + np.log(given).sum(axis=1)).mean())


def latent_classes(train: Bits, test: Bits) -> float:
    """With the number of classes that BIC prefers."""
    from stepmix.stepmix import StepMix

    quiet = {"measurement": "binary", "random_state": 0, "verbose": 0, "progress_bar": 0}
    y = train.astype(float)
    models = (StepMix(n_components=n, abs_tol=1e-5, **quiet).fit(y) for n in (2, 4, 8, 12, 16))
    return float(min(models, key=lambda model: model.bic(y)).score(test.astype(float)))


def topics(folder: Path) -> None:
    news = read_table(folder / "real" / "20news_w100.csv")
    found, seconds = timed(lambda: find_causes(news), process_time)
    title = f"20news, all rows: the first of {len(found.causes)} causes, in {duration(seconds)}"
    table(title, "Support", "Strongest words")
    for cause in found.causes[:10]:
        row(cause.support, ", ".join(edge.output for edge in cause.edges[:5]))


def skills(folder: Path) -> None:
    """A missing skill causes wrong answers, so 0 is on."""
    answers = read_table(folder / "real" / "ecpe-data.csv")
    needs = np.loadtxt(folder / "real" / "ecpe-qmatrix.csv", delimiter=",", skiprows=1)
    found = find_causes(Table(~answers.draws, answers.outputs))
    heads = (f"Skill {n + 1} ({items:.0f} items)" for n, items in enumerate(needs.sum(axis=0)))
    table("ECPE: correlation of edge strengths with the experts' skills", "Cause", "Items", *heads)
    for cause, eta in zip(found.causes, found.network.eta, strict=True):
        correlations = (f"{np.corrcoef(1 - eta, skill)[0, 1]:+.2f}" for skill in needs.T)
        row(f"{cause.name}, {cause.support}", len(cause.edges), *correlations)
    print(f"\nAs published, it is told to flip 0 and 1: {find_causes(answers).flip_fits_better}.")


PARTS = {"pictures": pictures, "held-out": held_out, "topics": topics, "skills": skills}


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(folder: Path, parts: tuple[str, ...]) -> None:
    for part in parts or PARTS:
        PARTS[part](folder)


if __name__ == "__main__":
    main()
