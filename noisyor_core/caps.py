"""Every cap on the work of the paper's learner and of what we add to it."""

from dataclasses import dataclass


@dataclass
class Caps:
    """What a cap cuts short is refused or left in doubt; estimation then tries fewer settings."""

    # Past these a run is refused.
    candidates: int = 500_000  # in one round of SEQs
    round_cells: int = 2**25  # candidates × subsets, in one round
    run_cells: int = 10**9  # the same over a run's distinct rounds
    unaided_decisions: int = 400_000  # unaided, every block is asked about for every output
    simple_outputs_on_draws: int = 16  # an SEQ on n outputs has 2^n patterns to count
    simple_outputs_exactly: int = 400  # each SEQ holds all the network so far: n³ work

    # Ties. Whatever is dropped is a doubt.
    branches: int = 16  # tied wirings carried to the next output
    offshoots: int = 128  # tied wirings of one output; the bad biases of fan-in 4 leave 99
    short_run: int = 16  # outputs up to which every branch is kept, whatever the doubts
    doubts_an_output: int = 4  # with more, a long run keeps one branch
    tie_subsets: int = 1_000  # searched for the one that separates two branches best
    tie_outputs: int = 10  # compared at once, when the last branches are set side by side

    # Screening. Whatever is passed over is a doubt.
    screened_blocks: int = 20_000  # asked about in a run; it binds on wide, short tables
    doubts: int = 500  # a run with more is past certifying, and goes on in haste
    in_haste: int = 64  # earlier outputs followed up, and weakly linked ones rewired

    # Rewiring. Neighbours may undo each other's changes.
    sweeps: int = 6
    retries: int = 1_000
    neighbours: int = 9
    offered_inputs: int = 8  # no more than the neighbours, so that each feeds one of them
    profiles: int = 8
    rewiring_cells: int = 2**19
    sweep_cells: int = 2**28

    # The test of fit.
    bad_pairs: int = 2_000  # the worst ones, which are weighed and reported
    refuted_sets: int = 3  # failing sets on which the whole class is tried
    survivors: int = 200  # where more networks fit such a set, the class is not refuted
    refuting_cells: int = 2**21

    # Estimation.
    starts: int = 8
    outputs_over_starts: int = 200  # a wide table is slow to learn, and guesses better
    refits: int = 3  # turns of learning a graph and fitting its numbers, from one start
    trial_doubts: int = 120  # over all trials; so many show that rows are what is lacking
    windows: int = 128


CAPS = Caps()
