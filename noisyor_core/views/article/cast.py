"""The networks that the article's text and figures are about. All their numbers are made up."""

from collections.abc import Sequence

from noisyor_core.model.examples import example
from noisyor_core.model.network import Network

DISEASES = example("diseases")


def wired(outputs: Sequence[str], *children: Sequence[str]) -> Network:
    """An input for each list of children, with the diseases' weight and bias."""
    eta = [[DISEASES.weights[0] if output in own else 1 for output in outputs] for own in children]
    return Network(eta, DISEASES.p_off, outputs=outputs)


def _by_initials(outputs: str, *children: str) -> Network:
    names = {name[0]: name for name in ("Fever", "Aches", "Cough", "Rash", "Sneezing")}
    return wired(outputs, *children).replace(outputs=map(names.__getitem__, outputs))


_THREE = ("Fever", "Cough", "Rash")

TRIANGLE, STAR = (
    example(name).replace(outputs=_THREE, p_off=DISEASES.p_off) for name in ("triangle", "star")
)

SHOP = wired(
    ["Cheese", "Eggs", "Flour", "Lettuce", "Pasta", "Sugar", "Olives"],
    ["Eggs", "Flour", "Sugar"],
    ["Cheese", "Eggs", "Pasta"],
    ["Cheese", "Lettuce", "Olives"],
).replace(inputs=["Cake", "Carbonara", "Salad"])
SHOPPERS = 4000

CROWDED = _by_initials("FACRS", "FR", "FA", "FA", "FAC", "AC", "CRS", "RS")
"""Fan-in 4. Its second and third inputs are a block whose name takes three outputs."""

NESTED = _by_initials("FCR", "FC", "FC", "FCR", "R")


def sharing(parents: int) -> Network:
    """Fever and Cough have two parents each, and this many in common."""
    own = 2 - parents
    both = ["Fever", "Cough"]
    names = [
        *["Measles", "Malaria"][:own],
        *["Flu", "Pneumonia"][:parents],
        *["Cold", "Asthma"][:own],
    ]
    return wired(both, *[both[:1]] * own, *[both] * parents, *[both[1:]] * own).replace(
        inputs=names
    )


def twins(first: float, second: float) -> tuple[Network, Network]:
    """Mirror images, which are different networks unless the two weights are equal."""
    left, right = (
        Network([[a, 1], [b, a], [1, b]], outputs=_THREE[:2])
        for a, b in ((first, second), (second, first))
    )
    return left, right
