"""Whether two networks have the same polynomials, decided in fractions without listing subsets.

Write [x] for "one factor with product x". Inclusion and exclusion over the subsets of S turn Q_S
into the sum, over inputs, of ∏ ([η_ij] − [1]) for j in S, to which only the inputs that feed all
of S contribute. Two networks have the same polynomials exactly when these sums agree for every S.
"""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from fractions import Fraction

from noisyor_core.limits import refuse_above
from noisyor_core.model.numbers import exact
from noisyor_core.model.structure import Edges, Structure

MAX_STEPS = 2_000_000

Terms = frozenset[tuple[tuple[int, Fraction], int]]
"""((row, product), coefficient) for one set of outputs."""


def telling_subset(ours: Structure, theirs: Structure) -> tuple[int, ...] | None:
    """A smallest set of outputs on which Q_Y differs; None if there is none."""
    counts = ours.surplus(theirs)
    rows = list(counts)
    start: Terms = frozenset(((r, Fraction(1)), counts[row]) for r, row in enumerate(rows))
    queue: deque[tuple[tuple[int, ...], Terms]] = deque([((), start)])
    seen, steps = set(), 0
    while queue:
        subset, terms = queue.popleft()
        products = defaultdict(list)
        for (r, product), coefficient in terms:
            products[r].append((product, coefficient))
        for j, column in _next_outputs(rows, sorted(products), subset[-1] if subset else -1):
            grown: Counter[tuple[int, Fraction]] = Counter()
            totals: Counter[Fraction] = Counter()
            for r, weight in column:
                ratio = exact(weight) / exact(ours.absent)
                for product, coefficient in products[r]:
                    for key, change in ((product * ratio, coefficient), (product, -coefficient)):
                        grown[r, key] += change
                        totals[key] += change
            if any(totals.values()):
                return (*subset, j)
            steps += len(grown)
            state = (j, frozenset(term for term in grown.items() if term[1]))
            if state not in seen:
                seen.add(state)
                queue.append(((*subset, j), state[1]))
        what = "steps so far to compare the polynomials"
        refuse_above(MAX_STEPS, steps, what, "Compare the networks on fewer outputs.")
    return None


def _next_outputs(
    rows: Sequence[Edges], alive: Sequence[int], last: int
) -> Iterator[tuple[int, Edges]]:
    """Later outputs that these rows feed, and how. Of those fed alike, the first stands for all."""
    columns = defaultdict(list)
    for r in alive:
        for j, weight in rows[r][bisect_right(rows[r], last, key=lambda edge: edge[0]) :]:
            columns[j].append((r, weight))
    first = {tuple(columns[j]): j for j in sorted(columns, reverse=True)}
    return iter(sorted((j, column) for column, j in first.items()))
