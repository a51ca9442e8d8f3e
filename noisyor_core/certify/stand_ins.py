"""Inputs that may only imitate numbers which the paper's classes lack.

Identical inputs are nearly one that is on more often. An input with one child is exactly a leak.
"""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from noisyor_core.certify.findings import Findings
from noisyor_core.certify.verdict import Verdict
from noisyor_core.model.distribution import silence
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import some_of
from noisyor_core.model.structure import Edges, Structure


def identical_inputs(findings: Findings) -> list[str]:
    """The causes that have a copy."""
    rows = [row.tobytes() for row in findings.network.eta[: len(findings.causes)]]
    copies = Counter(rows)
    return [cause.name for cause, row in zip(findings.causes, rows, strict=True) if copies[row] > 1]


def wary_of_stand_ins(findings: Findings, absent: float) -> Findings:
    """Findings from an estimated p or η, which are never certified if they have stand-ins."""
    doubts = []
    if copies := identical_inputs(findings):
        doubts.append(f"identical inputs ({some_of(copies)}) may be one cause with its own bias")
    if findings.lone_inputs:
        doubts.append(f"an input with one child ({some_of(findings.lone_inputs)}) may be a leak")
    if not doubts:
        return findings
    sentence = f"With p or η estimated, {' and '.join(doubts)}, so this graph is never certified."
    if findings.verdict is not Verdict.CERTIFIED:
        return replace(findings, explanation=f"{findings.explanation} {sentence}")
    rival = without_stand_ins(findings.network, absent)
    return replace(findings, verdict=Verdict.AMBIGUOUS, explanation=sentence, rival=rival)


def without_stand_ins(network: Network, absent: float = 1.0) -> Network:
    """Inputs with one child become leaks, and identical ones become one that is on more often."""
    copies: defaultdict[Edges, list[int]] = defaultdict(list)
    no_leak, p_off = 1 - network.leaks, network.common_p_off
    for i, edges in enumerate(Structure.of(network.eta, absent).children):
        if len(edges) == 1:
            no_leak[edges[0][0]] *= silence(np.array(edges[0][1]), p_off)
        else:
            copies[edges].append(i)
    kept = [alike[0] for alike in copies.values()]
    biases = [p_off ** len(alike) for alike in copies.values()]
    names = [network.inputs[i] for i in kept]
    return Network(network.eta[kept], biases, 1 - no_leak, names, network.outputs)
