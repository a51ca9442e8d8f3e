"""New causes from the pairs that a network leaves unexplained.

Scaled to unit noise, the unexplained links are nearly a sum of non-negative parts v·vᵀ, one a
missing cause. Pairs give a good first wiring, but no bias; the likelihood settles both.
"""

import numpy as np

from noisyor_core.free.numbers import Numbers
from noisyor_core.free.pairs import cosines, links, predicted_pairs
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Floats

_BACKFITS = 5
_ECHO = 0.65
_LEFT_OVER = 0.2  # a smaller share of a pair's link is the error of the parts already taken
_STRONGEST = 0.7  # the chance that a newborn's strongest edge fires


def with_newborn(rows: Rows, numbers: Numbers, z: Floats, bar: float, most: int) -> Numbers:
    """Add up to `most` causes, each seeded at a pair whose residual `z` is above `bar`."""
    if z.max() <= bar:
        return numbers
    predicted, q = predicted_pairs(numbers), numbers.q
    noise = np.sqrt((1 - q) / q / np.sqrt(rows.total)) * rows.total / (rows.times_known + 1)
    excess = (links(rows.pairs + predicted) - links(predicted)) / np.outer(noise, noise)
    u = _Parts(excess, rows.total).taken(z, bar, most) * noise
    top = u.max(axis=1, keepdims=True)
    on = np.clip(top**2 / (_STRONGEST**2 + top**2), 2 / (rows.total + 4), 0.5)
    fires = np.minimum(u / (np.sqrt(on * (1 - on)) + u * on), 0.85)  # EM is slow to leave 1
    p_off = np.append(numbers.p_off, 1 - on)
    return numbers.with_causes(p_off, np.vstack([numbers.eta, 1 - fires]))


class _Parts:
    def __init__(self, excess: Floats, n_rows: float) -> None:
        np.fill_diagonal(excess, 0)
        self._excess, self._n_rows = excess, n_rows
        self._child_z = np.sqrt(2 * np.log(len(excess))) + 0.3

    def taken(self, z: Floats, bar: float, most: int) -> Floats:
        """Take parts out one by one, and refit them all whenever their number has doubled."""
        seeds = np.flatnonzero(np.triu((z > bar) & (self._excess > 0), 1))
        z, at_first = z.take(seeds), self._excess.take(seeds)
        parts: list[Floats] = []
        while len(seeds) and len(parts) < most:
            share = np.minimum(self._excess.take(seeds) / at_first, 1)
            left = np.where(share > _LEFT_OVER, share * z, 0)
            if left[best := left.argmax()] <= bar:
                break
            z[best] = 0
            parts.append(self._seeded(list(divmod(seeds[best], len(self._excess)))))
            for part in parts if len(parts).bit_count() == 1 else [parts[-1]] * 2:
                self._refit(part)
        for _ in range(_BACKFITS if parts else 0):
            parts = self._without_echoes(parts)
            for part in parts:
                self._refit(part)
        return np.array(parts).reshape(-1, len(self._excess))

    def _without_echoes(self, parts: list[Floats]) -> list[Floats]:
        """A part that is much like an earlier one only makes up for it, and is folded into it."""
        alike = np.triu(cosines(np.array(parts)) > _ECHO, 1)
        is_echo = np.zeros(len(parts), dtype=bool)
        for first, echo in np.argwhere(alike):
            if not is_echo[[first, echo]].any():
                is_echo[echo] = True
                self._shift(parts[first], 1)
                self._shift(parts[echo], 1)
                parts[first] = np.hypot(parts[first], parts[echo])
                self._shift(parts[first], -1)
        return [parts[i] for i in np.flatnonzero(~is_echo)]

    def _seeded(self, pair: list[int]) -> Floats:
        top, shared = self._excess[pair[0], pair[1]], self._excess[pair].min(axis=0)
        part = np.where(shared > max(self._child_z, top / 3), np.minimum(shared, top), 0)
        part[pair] = top
        part /= np.sqrt(top)
        self._shift(part, -1)
        return part

    def _refit(self, part: Floats) -> None:
        """One step of least squares, in place. A part never falls below two children."""
        children = np.flatnonzero(part)
        weight = part @ part - part**2 + 1e-12
        best = part + part[children] @ self._excess[children] / weight
        # Children go together, so their links with any other output err together.
        is_child = best * np.sqrt(weight / (1 + weight / np.sqrt(self._n_rows))) > self._child_z
        if is_child.sum() > 1:
            self._shift(part, 1)
            halfway = np.where(part > 0, (best + part) / 2, best)  # a whole step would swing
            part[:] = np.where(is_child, halfway, 0)
            self._shift(part, -1)

    def _shift(self, part: Floats, sign: int) -> None:
        children = np.flatnonzero(part)
        self._excess[np.ix_(children, children)] += sign * np.outer(part[children], part[children])
        self._excess[children, children] = 0
