"""`noisyor compare` in Python."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from noisyor_core.analysis.pairs import pair_gap, subsets_to_try
from noisyor_core.analysis.two_biases import GRID, TwoBiases
from noisyor_core.analysis.wording import TWINS
from noisyor_core.errors import InputError
from noisyor_core.model.equivalence import in_output_order, renaming
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.numbers import counted, written

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True)
class Comparison:
    """How two networks differ. `print` gives it in words."""

    equivalent: bool
    same_polynomials: bool
    gap: float
    """The pair gap: the largest difference in Q_Y over subsets Y."""
    subset: list[str]
    """The outputs on which the gap is reached; none if it is 0."""
    p_off: float | None
    """The one bias of both; None if each kept its own biases and leaks."""
    subsets_up_to: int | None = None
    """If subsets were too many, the size up to which all were tried: the gap may be larger."""
    renaming: dict[str, str] | None = None
    """For equivalent networks, the second's name for each input of the first that has an edge."""
    networks: tuple[Network, ...] = field(default=(), repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def figure(self) -> "Figure":
        """The difference between their polynomials against p, magnified at a crossing."""
        from noisyor_core.views.gaps.frames import figure_of
        from noisyor_core.views.gaps.pair import pair_view

        return figure_of(pair_view(self.networks[0], self.networks[1]))

    def bias_map(self, first: Iterable[str] | None = None, second: Iterable[str] = ()) -> "BiasMap":
        """The gap when these inputs of the two have the bias p₁, and all others have p₂.

        By default the group is the first network's first input.
        """
        ours, theirs = self.networks
        named = ours.inputs[:1] if first is None else first, second
        one, other = ([each] if isinstance(each, str) else list(each) for each in named)
        found = TwoBiases(ours, theirs, (one, other))
        return BiasMap(GRID, found.gaps, found.vanishing, found)

    def _repr_html_(self) -> str:
        from noisyor_core.views.diagram import diagram_view
        from noisyor_core.views.gaps.pair import pair_view
        from noisyor_core.views.notebook import card

        try:
            view = pair_view(self.networks[0], self.networks[1])
        except InputError:  # their polynomials are too long to draw
            view = diagram_view(self.networks[0])
        return card(" ".join(line for line in self._lines() if line[0] != " "), view)

    def _lines(self) -> Iterator[str]:
        if self.renaming is not None:
            yield "Equivalent: the same network up to renaming inputs."
            yield from (f"  {ours} → {theirs}" for ours, theirs in self.renaming.items())
        elif self.same_polynomials:
            yield TWINS
        else:
            yield "Different: not equivalent, and their polynomials differ."
        at = "With their own biases and leaks"
        if self.p_off is not None:
            at = f"At p = Pr[input is off] = {written(self.p_off)}"
        if self.gap:
            subset = ", ".join(self.subset)
            yield f"{at} the pair gap is {self.gap:.6g}, on the outputs {{{subset}}}."
        elif not self.same_polynomials:
            yield f"{at} the pair gap is 0: tell them apart at another bias."
        elif self.p_off is None:
            yield f"{at} the pair gap is 0."
        if self.subsets_up_to:
            yield (
                "They differ on too many outputs to try every subset. This gap is over the subsets "
                f"of at most {counted(self.subsets_up_to, 'output')} and a smallest one whose "
                "polynomials differ, so the true gap may be larger."
            )


@dataclass(frozen=True, eq=False)
class BiasMap:
    """The pair gap over the biases of two groups of inputs."""

    biases: Floats = field(repr=False)
    gaps: Floats = field(repr=False)
    """With p₁ across and p₂ down, each over `biases`."""
    vanishing: Floats
    """Points (p₁, p₂) at which the gap is 0."""
    _found: TwoBiases = field(repr=False)

    def __str__(self) -> str:
        from noisyor_core.views.gaps.maps import two_bias_words

        return two_bias_words(self._found)

    def figure(self) -> "Figure":
        from noisyor_core.views.gaps.maps import two_bias_map

        return two_bias_map(self._found).update_layout(template="plotly_white")

    def _repr_html_(self) -> str:
        from noisyor_core.views.gaps.maps import two_bias_view
        from noisyor_core.views.notebook import card

        return card(str(self), two_bias_view(self._found))


def compare(first: Network, second: Network) -> Comparison:
    """Whether they are equivalent, twins or different. Outputs are matched by name.

    The gap is at the first one's bias and leak. But if either has a bias for each input or a leak
    for each output, both keep their own.

    >>> from noisyor_core import example
    >>> found = compare(example("triangle"), example("star"))
    >>> found.same_polynomials, round(found.gap * 65536), found.subset
    (False, 1701, ['Y1', 'Y2', 'Y3'])
    """
    second, p_off = in_output_order(first, second), None
    if first.is_tied and second.is_tied:
        p_off = first.common_p_off
        second = second.replace(p_off=p_off, leak=first.common_leak)
    pairs, tried = renaming(first, second), subsets_to_try(first, second)
    names = {first.inputs[ours]: second.inputs[theirs] for ours, theirs in (pairs or {}).items()}
    if tried.telling is None and p_off is not None:
        tried = replace(tried, subsets=(), up_to=None)
    gap, subset = pair_gap(first, second, tried.subsets)
    return Comparison(
        equivalent=pairs is not None,
        same_polynomials=tried.telling is None,
        gap=gap,
        subset=[first.outputs[j] for j in subset],
        p_off=p_off,
        subsets_up_to=tried.up_to,
        renaming=None if pairs is None else names,
        networks=(first, second),
    )
