"""Made-up tables to try, each of which ends differently."""

from functools import cache

import numpy as np

from noisyor_core.formats.table import dump_table
from noisyor_core.model.examples import example
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import sample

# Flu, a cold, hay fever, a stomach bug and measles: Pr[on], and the chance of giving each symptom.
_ILLNESSES = [
    (0.15, {"Fever": 0.85, "Aches": 0.8, "Cough": 0.6, "Tiredness": 0.5}),
    (0.3, {"Runny nose": 0.85, "Sore throat": 0.65, "Sneezing": 0.55, "Cough": 0.4}),
    (0.2, {"Sneezing": 0.9, "Itchy eyes": 0.75, "Runny nose": 0.5}),
    (0.1, {"Nausea": 0.9, "Cramps": 0.7, "Tiredness": 0.45, "Fever": 0.3}),
    (0.04, {"Rash": 0.9, "Fever": 0.8, "Itchy eyes": 0.5, "Cough": 0.5}),
]


@cache
def made_up_tables() -> dict[str, bytes]:
    """The content of each one's file, by its title."""
    symptoms = [*dict.fromkeys(name for _, gives in _ILLNESSES for name in gives)]
    eta = [[1 - gives.get(name, 0) for name in symptoms] for _, gives in _ILLNESSES]
    clinic = Network(eta, [1 - on for on, _ in _ILLNESSES], leak=0.01, outputs=symptoms)
    patients, alike = sample(clinic, 4000, seed=1), example("diseases")
    # No noisy-OR lets one output keep another off.
    treated = np.column_stack([patients, ~patients[:, 0] & (np.arange(4000) % 2 == 0)])
    return {
        "Symptoms of 4,000 patients": dump_table(patients, symptoms),
        "Only 150 of them": dump_table(patients[:150], symptoms),
        "A column that does not belong": dump_table(treated, [*symptoms, "Went to work"]),
        "Causes all alike, as in the paper": dump_table(sample(alike, 4000, seed=1), alike.outputs),
    }
