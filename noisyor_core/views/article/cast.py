"""The networks that the article's text and figures are about. All their numbers are made up."""

from collections.abc import Sequence

from noisyor_core.model.examples import example
from noisyor_core.model.network import Network


def wired(outputs: Sequence[str], *children: Sequence[str], p_off: float = 0.7) -> Network:
    """An input for each list of children, with the weight 1/4 on every edge."""
    eta = [[0.25 if output in own else 1 for output in outputs] for own in children]
    return Network(eta, p_off, outputs=outputs)


DISEASES = example("diseases")
TRIANGLE, STAR = (example(name).replace(outputs="ABC") for name in ("triangle", "star"))

SHOP = wired(
    ["Cheese", "Eggs", "Flour", "Lettuce", "Pasta", "Sugar", "Olives"],
    ["Eggs", "Flour", "Sugar"],
    ["Cheese", "Eggs", "Pasta"],
    ["Cheese", "Lettuce", "Olives"],
).replace(inputs=["Cake", "Carbonara", "Salad"])
SHOPPERS = 4000

CROWDED = wired("ABCDE", "AD", "AB", "AB", "ABC", "BC", "CDE", "DE")
"""Fan-in 4. Its second and third inputs are a block whose name takes three outputs."""

NESTED = wired("ABC", "AB", "AB", "ABC", "C")


def sharing(parents: int) -> Network:
    """Fever and Cough have two parents each, and this many in common."""
    own = 2 - parents
    both = ["Fever", "Cough"]
    return wired(both, *[both[:1]] * own, *[both] * parents, *[both[1:]] * own)


def twins(first: float, second: float) -> tuple[Network, Network]:
    """Mirror images, which are different networks unless the two weights are equal."""
    left, right = (
        Network([[a, 1], [b, a], [1, b]], outputs="AB")
        for a, b in ((first, second), (second, first))
    )
    return left, right
