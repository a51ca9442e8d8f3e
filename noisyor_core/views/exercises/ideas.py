"""Quizzes on explaining away, twins and bad biases. Their networks are fixed, as few networks show
these things. The engine marks every answer."""

from itertools import pairwise
from math import log

import numpy as np

from noisyor_core.analysis.identity import telling_subset
from noisyor_core.analysis.pairs import pair_curve, subsets_up_to
from noisyor_core.analysis.rows import rows_curve
from noisyor_core.analysis.wording import TWINS, about_rows, tie_in_words
from noisyor_core.certify.summary import output_set
from noisyor_core.model.distribution import q
from noisyor_core.model.equivalence import equivalent
from noisyor_core.model.examples import example
from noisyor_core.model.inference.case import infer_case
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import exact, written
from noisyor_core.model.structure import Structure
from noisyor_core.views.exercises.lesson import guess_picture, picture, table
from noisyor_core.views.exercises.quiz import Choice, Json, Option, Quiz

_BIASES = (0.05, 0.25, 0.5, 0.75)
_NEWS = [
    (None, "Fever", True, "Flu is one of the two things that can cause it."),
    ("Fever", "Rash", True, "Only Measles gives a rash, and Measles explains the fever away."),
    (
        None,
        "Rash",
        True,
        "With no symptom seen that both could cause, Measles says nothing of Flu.",
    ),
    ("Fever", "Rash", False, "Measles is now less likely, and something must explain the fever."),
    ("Fever", "Sneezing", True, "Neither of its causes could explain the fever."),
    ("Cough", "Sneezing", True, "Cold is now likelier, and it explains the cough away."),
]
"""A symptom that is known, then another and whether it is there, and why Flu moves as it does."""


def away_quiz() -> Quiz:
    return Quiz([_away(*each) for each in _NEWS])


def _away(known: str | None, news: str, is_on: bool, why: str) -> Choice:
    network, given = example("diseases"), {known: True} if known else {}
    seen = given | {news: is_on}
    before, after = (infer_case(network, each).inputs for each in (given, seen))
    lit = [network.outputs.index(name) for name in seen if seen[name]]
    card = picture("Diseases, and the symptoms that each may cause", network, lit=lit)
    for node in card["outputs"]:
        node["letter"] = {True: "✓", False: "✕", None: ""}[seen.get(node["name"])]
    change = round(after["Flu"] - before["Flu"], 9)
    chances = ([name, f"{before[name]:.0%}", f"{after[name]:.0%}"] for name in before)
    patient = f"A patient has {known}, so" if known else "Before anything is seen,"
    return Choice(
        f"{patient} the chance of Flu is {before['Flu']:.0%}. Now you find "
        f"{'' if is_on else 'no '}{news}. What happens to the chance of Flu?",
        [card],
        [
            Option("It rises", change > 0),
            Option("It stays", not change),
            Option("It falls", change < 0),
        ],
        "Diseases strike independently. But a symptom that is there needs a cause, so its possible "
        "causes compete to explain it.",
        f"The chance of Flu is now {after['Flu']:.0%}. {why}",
        marked_cards=[card, table(["Chance of", "Before", "After"], chances)],
    )


def twins_quiz() -> Quiz:
    chain, twins, tie = (example(name) for name in ("chain", "twins", "broken-tie"))
    swapped = tie.replace(eta=tie.eta[:, [1, 0, 2]])
    pairs = [
        (example("triangle"), example("star")),
        (twins, twins.replace(eta=twins.eta[:, ::-1])),
        (chain, chain.replace(eta=chain.eta[:, ::-1])),
        (tie.subnetwork([0, 1]), swapped.subnetwork([0, 1])),
        (tie, swapped),
    ]
    return Quiz([_twins(*pair) for pair in pairs])


def _twins(first: Network, second: Network) -> Choice:
    telling = telling_subset(Structure.of(first.eta), Structure.of(second.eta))
    is_same = equivalent(first, second)
    reason = f"Every row of the table matches, yet no renaming makes one the other. {TWINS}"
    if is_same:
        reason = "Renaming the inputs makes one the other, so it is one network drawn twice."
    elif telling:
        reason = f"The lists differ on {output_set(telling, first.outputs)}, and so do the draws."
    rows = (
        [output_set(subset, first.outputs), _products(first, subset), _products(second, subset)]
        for subset in subsets_up_to(first.n_outputs, range(first.n_outputs))
    )
    return Choice(
        "Can draws tell these two apart? How often some outputs are all off depends on one number "
        "for each input: the chance that all its edges to them fail. The table lists those.",
        [*_pair("First", first, "Second", second), table(["Outputs", "First", "Second"], rows)],
        [
            Option("Yes, at almost every bias", bool(telling)),
            Option("No: they are twins, wired differently", not telling and not is_same),
            Option("There is nothing to tell: the wiring is the same", is_same),
        ],
        "An input gives the chance a factor p + (1 − p) × its number, and the factors can come in "
        "any order. If the lists match in every row, try to pair off the inputs edge for edge.",
        reason,
    )


def _products(network: Network, subset: tuple[int, ...]) -> str:
    products = np.sort(network.eta[:, subset].prod(axis=1))
    return ", ".join(str(exact(each)) for each in products.tolist() if each != 1)


def _pair(title: str, first: Network, other_title: str, second: Network) -> list[Json]:
    return [
        guess_picture(each, tuple(map(tuple, network.eta.tolist())), network.outputs)
        for each, network in [(title, first), (other_title, second)]
    ]


def bias_quiz() -> Quiz:
    triangle, star, bad = example("triangle"), example("star"), example("bad-bias").common_p_off
    cards, needed = _pair("The triangle", triangle, "The star", star), rows_curve(triangle)
    everything = output_set(range(3), triangle.outputs)

    def where_is_bad(eta: float, opening: str) -> Choice:
        pair = [each.replace(eta=np.where(each.eta == 1, 1, eta)) for each in (triangle, star)]
        [tied] = pair_curve(pair[0], pair[1], [(0, 1, 2)]).bad or ()
        rows = (
            [f"p = {p}", *(f"{q(each.replace(p_off=p), range(3)):.4f}" for each in pair)]
            for p in _BIASES
        )
        return Choice(
            f"{opening} At a bad bias p, the chance that an input is off, they agree on all three "
            "outputs too. Where must there be one?",
            [*cards, table(["Chance that all three are off", "Triangle", "Star"], rows)],
            [Option(f"Between {a} and {b}", a < tied < b) for a, b in pairwise(_BIASES)],
            "Both chances change smoothly with p. Look at which of the two is the larger.",
            "One chance overtakes the other there, so on the way they are equal. "
            f"{tie_in_words(everything, tied)} Which biases are bad depends on the weights.",
        )

    def on_rows(sentence: str, options: dict[str, bool], biases: list[float], why: str) -> Choice:
        rows = ([f"p = {p:.3f}", about_rows(needed.at(p))] for p in biases)
        marked = [*cards, table(["Bias", "To be right 9 times in 10"], rows)]
        hint = f"They differ in one chance, and that difference crosses 0 at p = {written(bad)}."
        return Choice(
            sentence, cards, [*map(Option, options, options.values())], hint, why, None, marked
        )

    near, spread = [bad + 0.02, bad + 0.01], [0.15, 0.75, 0.99]
    growth, cheapest = np.divide(*needed(np.array(near[::-1]))), needed(np.array(spread)).argmin()
    times = min((1, 2, 4), key=lambda each: abs(log(growth / each)))
    agree = "Every edge fails with chance η = 0.25. These two agree on each output and each pair."
    questions = [
        where_is_bad(0.25, agree),
        on_rows(
            f"At 0.02 from its bad bias of {written(bad)}, learning the triangle takes "
            f"{about_rows(needed.at(near[0]))}. How many does it take at half that distance?",
            {
                "As many": times == 1,
                "About twice as many": times == 2,
                "About four times": times == 4,
            },
            near,
            f"It takes {growth:.1f} times as many. The difference shrinks with the distance, and "
            "chance errors shrink only with the square root of the rows.",
        ),
        on_rows(
            "No bias here is bad. At which is the triangle learned from the fewest rows?",
            {f"p = {p}": bool(n == cheapest) for n, p in enumerate(spread)},
            spread,
            "Near the bad bias the two are nearly alike, and near 1 most rows show nothing at all.",
        ),
        where_is_bad(0.5, "Now η = 0.5, and they still agree on each output and each pair."),
    ]
    return Quiz(questions)
