"""Markdown tables, printed a row at a time, and the cells that hold a target."""


def table(title: str, *heads: str) -> None:
    print(f"\n### {title}\n")
    row(*heads)
    row(*["---"] * len(heads))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def duration(seconds: float) -> str:
    """
    >>> duration(0.00123), duration(0.25), duration(12.34)
    ('1.2 ms', '250 ms', '12.3 s')
    """
    return f"{_rounded(1000 * seconds)} ms" if seconds < 1 else f"{seconds:.3g} s"


def size(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB"


def times(ratio: float) -> str:
    return f"{_rounded(ratio)}×"


def judged(figure: str, target: str, is_met: bool) -> str:
    return f"{figure} ({target}: {'met' if is_met else '**missed**'})"


def at_most(ratio: float, limit: float) -> str:
    """
    >>> at_most(1.26, 2), at_most(2.4, 2)
    ('1.3× (≤ 2×: met)', '2.4× (≤ 2×: **missed**)')
    """
    return judged(times(ratio), f"≤ {times(limit)}", ratio <= limit)


def at_least(ratio: float, limit: float) -> str:
    return judged(times(ratio), f"≥ {times(limit)}", ratio >= limit)


def within(seconds: float, limit: float) -> str:
    return judged(duration(seconds), f"≤ {duration(limit)}", seconds <= limit)


def mostly(count: int, runs: int, least: float) -> str:
    """
    >>> mostly(97, 100, 0.9), rarely(3, 100, 0.02)
    ('97.0% (≥ 90%: met)', '3 of 100 (≤ 2%: **missed**)')
    """
    return judged(f"{count / runs:.1%}", f"≥ {least:.0%}", count / runs >= least)


def rarely(count: int, runs: int, most: float) -> str:
    return judged(f"{count} of {runs:,}", f"≤ {most:.0%}", count / runs <= most)


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"
